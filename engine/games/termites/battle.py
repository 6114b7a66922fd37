"""Who throws when, and what a throw kills."""

from typing import NamedTuple

from engine.games.termites.colony import CHAMBERS, SOLDIER, WORKER, Caste, Colony, added, joined

BROOD, QUEEN = 2, 3
"""With the two castes, what may be killed. The queen also throws."""
OWN_SOLDIERS, OWN_WORKERS, ENEMY_SOLDIERS, ENEMY_WORKERS, ASSAULT, STRIKE_BACK = STAGES = range(6)
"""The order within a chamber. "Own" is the seat whose turn it is."""
THROWERS = (SOLDIER, WORKER, SOLDIER, WORKER, SOLDIER, QUEEN)
ASSAULT_PARTY = 5
"""The soldiers that it takes to threaten a queen."""


class Fight(NamedTuple):
    """The throw that is due."""

    chamber: int
    stage: int
    throws: int
    """How many this stage has left, that one included."""

    @property
    def by_enemy(self) -> bool:
        return self.stage in (ENEMY_SOLDIERS, ENEMY_WORKERS, STRIKE_BACK)


def victim(thrower: int, face: str, chamber: int, friends: Colony, foes: Colony) -> int | None:
    """What one die of a worker, soldier or queen kills."""
    soldiers, workers = foes.adults[SOLDIER][chamber], foes.adults[WORKER][chamber]
    if thrower == QUEEN:
        return None if face not in "23" else SOLDIER if soldiers else WORKER if workers else None
    if face != "3":
        return WORKER if face == "2" and thrower == SOLDIER and workers else None
    if soldiers and (thrower == SOLDIER or friends.adults[WORKER][chamber] >= 3):
        return SOLDIER
    if workers and (thrower == SOLDIER or chamber not in friends.nest):
        return WORKER
    return BROOD if chamber == foes.royal and foes.brood else None


def bereft(colony: Colony, killed: int | None, chamber: int) -> Colony:
    """The colony less one adult, or one of its brood."""
    if killed is None:
        return colony
    if killed != BROOD:
        return colony._replace(adults=joined(colony.adults, killed, chamber, -1))
    for caste in (SOLDIER, WORKER):
        if colony.larvae[caste]:
            return colony._replace(larvae=added(colony.larvae, caste, -1))
    return colony._replace(eggs=colony.eggs - 1)


def first_fight(own: Colony, enemy: Colony, start: int = 0) -> Fight | None:
    """The first throw in that chamber or a later one."""
    for chamber in CHAMBERS[start:]:
        meet = own.adults_in(chamber) and (enemy.adults_in(chamber) or chamber == enemy.royal)
        if meet and (fight := _open_stage(own, enemy, chamber, OWN_SOLDIERS)):
            return fight
    return None


def next_fight(own: Colony, enemy: Colony, last: Fight) -> Fight | None:
    """The throw that follows `last`, given the colonies as that one left them."""
    if last.throws > 1 and (last.stage >= ASSAULT or _throws(own, enemy, last.chamber, last.stage)):
        return Fight(last.chamber, last.stage, last.throws - 1)
    return _open_stage(own, enemy, last.chamber, last.stage + 1) or first_fight(own, enemy, last.chamber + 1)


def _open_stage(own: Colony, enemy: Colony, chamber: int, start: int) -> Fight | None:
    for stage in STAGES[start:]:
        if throws := _throws(own, enemy, chamber, stage):
            return Fight(chamber, stage, throws)
    return None


def _throws(own: Colony, enemy: Colony, chamber: int, stage: int) -> int:
    """How many throw in a stage that opens now."""
    if stage < ASSAULT:
        caste: Caste = THROWERS[stage]
        friends, foes = (own, enemy) if stage < ENEMY_SOLDIERS else (enemy, own)
        # Whatever can be killed at all can be killed by a 3.
        return 0 if victim(caste, "3", chamber, friends, foes) is None else friends.adults[caste][chamber]
    if chamber != enemy.royal:
        return 0
    soldiers = own.adults[SOLDIER][chamber]
    if stage == ASSAULT:
        return soldiers if soldiers >= ASSAULT_PARTY else 0
    return 1 if soldiers >= ASSAULT_PARTY else own.adults_in(chamber)

"""The ways to share eggs between the larva rooms, in the order in which Next steps through them."""

from engine.games.termites.colony import CASTE_NAMES, SOLDIER, WORKER
from engine.games.termites.rules import EGGS
from engine.terms import Choice

MOST_STEPS = 8
"""A bigger pile of eggs is split in eighths, so that Next soon comes round."""
WIDTH = 21


def counted(count: int, thing: str) -> str:
    return f"{count} {thing}{'' if count == 1 else 's'}"


def splits(eggs: int, last: tuple[int, ...]) -> list[Choice]:
    """Those that use every egg, from the one nearest in proportion to `last`, and then one egg alone."""
    if not eggs:
        return []
    nearest = round(eggs * last[SOLDIER] / sum(last))
    shares = sorted({nearest, *(eggs * step // MOST_STEPS for step in range(MOST_STEPS + 1))})
    start = shares.index(nearest)
    choices = [_split(eggs - soldiers, soldiers) for soldiers in shares[start:] + shares[:start]]
    if eggs > 1:
        choices += [Choice(f"1 {name} only", (egg,)) for name, egg in zip(CASTE_NAMES, EGGS, strict=True)]
    return choices


def _split(workers: int, soldiers: int) -> Choice:
    parts = zip((workers, soldiers), CASTE_NAMES, strict=True)
    label = ", ".join(counted(count, name) for count, name in parts if count)
    if len(label) > WIDTH:
        label = f"{workers} work., {soldiers} sold."
    return Choice(label, (EGGS[WORKER],) * workers + (EGGS[SOLDIER],) * soldiers)

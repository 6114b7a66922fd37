"""Damages 10,000 frames between the real firmware and the real link, and counts the false readings."""

import random
import sys
from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise

from hw_config.load import load_board
from hw_config.maps import OFF
from hw_config.reading import OCCUPIED
from hw_config.sensor import Lost
from simulators.board import SimulatedBoard
from simulators.cable import Noise
from simulators.lockstep import Lockstep

COLOURS = ((0, 100, 15), (100, 0, 0), (25, 25, 25))
HEALING_MS = 6000


@dataclass
class Tally:
    damage: Counter[str] = field(default_factory=Counter)
    readings: int = 0
    losses: int = 0
    false_readings: int = 0
    """A board that never stood so, or that is older than the last one told."""
    hidden_changes: int = 0
    """A reading that skips a change, with no loss told before it."""
    false_lights: int = 0
    unhealed: int = 0


def measure(frames: int, seed: int, rate: float = 0.2) -> Tally:
    chance, tally = random.Random(seed), Tally()
    profile = load_board("switches-12")
    assert profile.leds
    board = profile.model_copy(update={"leds": profile.leds.model_copy(update={"brightness": 1})})
    world = SimulatedBoard(board, seed=seed)
    both = Lockstep(world, world.sensor())
    both.sensor.open(0)
    both.run(0)
    noises = Noise(rate, seed), Noise(rate, seed + 1)
    boards, pictures = [0], {(OFF,) * 144}
    told, lost, times = 0, False, [0]

    def run(milliseconds: int) -> None:
        nonlocal told, lost
        for news in both.run(milliseconds):
            times.append(news.ms)
            if isinstance(news, Lost):
                tally.losses, lost = tally.losses + 1, True
                continue
            tally.readings += 1
            mask = news.reading.mask(OCCUPIED)  # type: ignore[union-attr]
            if mask not in boards[told:]:
                tally.false_readings += 1
                continue
            at = boards.index(mask, told)
            tally.hidden_changes += at > told + 1 and not lost
            told, lost = at, False

    while tally.damage.total() < frames:
        world.cable.to_host, world.cable.to_board = noises
        for _ in range(50):
            # No board comes twice, so that each reading names its own moment.
            while boards[-1] ^ 1 << (square := chance.randrange(144)) in boards[-100:]:
                pass
            (world.lift if square in world.matrix.pieces else world.put)(square, both.now)
            boards.append(boards[-1] ^ 1 << square)
            lit = {square: chance.choice(COLOURS) for square in chance.sample(range(144), 8)}
            picture = tuple(lit.get(square, OFF) for square in range(144))
            pictures.add(picture)
            both.sensor.show(picture)
            run(chance.randint(20, 600))
            tally.false_lights += tuple(world.colours()) not in pictures
        world.add_noise(0)
        run(HEALING_MS)
        tally.unhealed += lost or boards[told] != boards[-1] or tuple(world.colours()) != picture
        tally.damage = noises[0].done + noises[1].done
    tally.false_readings += sum(later < earlier for earlier, later in pairwise(times))
    both.sensor.close()
    world.close()
    return tally


def main() -> None:
    tally = measure(10_000, seed=1)
    kinds = ", ".join(f"{count} {kind}" for kind, count in sorted(tally.damage.items()))
    print(f"{tally.damage.total()} damaged frames: {kinds}")
    print(f"{tally.readings} readings, {tally.losses} losses told")
    faults = {name: getattr(tally, name) for name in ("false_readings", "hidden_changes", "false_lights", "unhealed")}
    print(", ".join(f"{name.replace('_', ' ')}: {count}" for name, count in faults.items()))
    sys.exit(any(faults.values()))


if __name__ == "__main__":
    main()

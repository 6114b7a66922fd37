import cv2
import numpy as np
import pytest

from simulators.dice import IVORY, DiceTable, Pose, draw_dice


def blank():
    return np.full((120, 160, 3), 200, np.uint8)


@pytest.mark.parametrize("pips", range(1, 7))
def test_from_overhead_a_die_shows_its_pips_around_its_place(pips):
    image = blank()
    draw_dice(image, [(Pose(pips, 70, 60, 60, turn=0.4, lean=(0, 0)), IVORY)])
    count, _, _, centres = cv2.connectedComponentsWithStats((image[..., 1] < 70).astype(np.uint8))
    assert count - 1 == pips
    assert centres[1:].mean(0) == pytest.approx((70, 60), abs=1)


def test_a_die_out_of_view_draws_nothing():
    image = blank()
    draw_dice(image, [(Pose(1, x, y, 30), IVORY) for x, y in ((-200, 60), (80, 400))])
    assert (image == blank()).all()


def test_a_throw_ends_as_asked_and_a_seed_repeats_it():
    tables = [DiceTable(blank(), size=20, seed=3, frame_ms=100) for _ in range(2)]
    first, second = (list(table.throw([2, 5], [(40, 30), (110, 40)])) for table in tables)
    assert [(pose.pips, pose.x, pose.y) for pose in tables[0].dice] == [(2, 40, 30), (5, 110, 40)]
    assert [ms for _, ms in first] == list(range(100, 1200, 100))
    assert np.array_equal([frame for frame, _ in first], [frame for frame, _ in second])

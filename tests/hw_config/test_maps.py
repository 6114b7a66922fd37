import pytest

from hw_config.board import Leds


@pytest.mark.parametrize(
    ("layout", "far_row_first"),
    [
        ({}, [[6, 7, 8], [5, 4, 3], [0, 1, 2]]),
        ({"serpentine": False}, [[6, 7, 8], [3, 4, 5], [0, 1, 2]]),
        ({"first": "far-right"}, [[2, 1, 0], [3, 4, 5], [8, 7, 6]]),
        ({"first": "near-right", "along": "files"}, [[8, 3, 2], [7, 4, 1], [6, 5, 0]]),
        ({"skip_first": 1, "skip_between": 1, "skip_at_turns": 2}, [[15, 17, 19], [12, 10, 8], [1, 3, 5]]),
        ({"numbers": [[1, 2, 3], [9, 8, 7], [4, 5, 6]]}, [[1, 2, 3], [9, 8, 7], [4, 5, 6]]),
    ],
)
def test_where_the_leds_lie(layout, far_row_first):
    assert list(Leds(**layout).places(3)) == [led for row in reversed(far_row_first) for led in row]

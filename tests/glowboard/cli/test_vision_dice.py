import cv2
import numpy as np
import PIL.Image
import pytest

from simulators.dice import IVORY, Pose, draw_dice
from tests.support import glowboard, json_lines


@pytest.fixture
def photo(tmp_path):
    image = np.full((200, 300, 3), (60, 110, 40), np.uint8)
    draw_dice(image, [(Pose(face, x, 90, 36, 0.5, (0, 0.7)), IVORY) for face, x in ((6, 80), (3, 200))])
    cv2.imwrite(str(tmp_path / "throw.png"), image)
    return tmp_path / "throw.png"


def test_each_photo_gets_a_line_with_its_dice_rising(photo, tmp_path):
    bare = tmp_path / "bare.png"
    PIL.Image.new("L", (80, 60), 128).save(bare)
    result = glowboard("vision", "dice", photo, bare, "--json")
    assert result.exit_code == 0
    assert json_lines(result) == [{"file": str(photo), "dice": [3, 6]}, {"file": str(bare), "dice": []}]
    assert glowboard("vision", "dice", photo, bare).stdout == f"{photo}: 3 6\n{bare}: no dice\n"


def test_a_broken_file_is_named_and_the_rest_are_read(photo, tmp_path):
    broken = tmp_path / "broken.jpg"
    broken.write_text("no picture")
    result = glowboard("vision", "dice", broken, photo, "--json")
    first, second = json_lines(result)
    assert result.exit_code == 1
    assert "broken.jpg: is not a picture" in result.stderr
    assert (set(first), second["dice"]) == ({"file", "error"}, [3, 6])


def test_the_drawing_marks_the_dice_alone(photo, tmp_path):
    assert glowboard("vision", "dice", photo, "--draw", tmp_path / "seen.png").exit_code == 0
    marked = (cv2.imread(str(tmp_path / "seen.png")) != cv2.imread(str(photo))).any(2)
    assert marked[:, 40:140].any()
    assert marked[:, 160:260].any()
    assert not marked[140:].any()


def test_a_drawing_never_replaces_the_photo_or_stands_for_several(photo, tmp_path):
    before = photo.read_bytes()
    assert glowboard("vision", "dice", photo, "--draw", photo).exit_code == 2
    assert glowboard("vision", "dice", photo, photo, "--draw", tmp_path / "seen.png").exit_code == 2
    assert photo.read_bytes() == before

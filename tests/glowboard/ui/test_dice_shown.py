"""A roll is something to watch: it tumbles, lands, and shows which dice are spent."""

import pytest

from glowboard.scene.tumble import FRAME_SECONDS, FRAMES, Tumble
from glowboard.ui.panel.device_thread import DeviceThread
from glowboard.ui.panel.faces import DiceDisplay
from glowboard.ui.panel.pixels import page_picture
from glowboard.ui.panel.screen import pages
from glowboard.ui.terminal.drawing import draw
from tests.glowboard.tables import TARGETS, Sitting


def scene_after(spec, actions, **settings):
    return Sitting(spec, actions, **settings).controller.draw()._replace(first_revision=0)


class Lamps(DiceDisplay):
    def __init__(self):
        super().__init__(2)
        self.lit = []

    def light(self, faces):
        self.lit.append("".join(faces))

    def close(self):
        pass


def test_a_new_roll_tumbles_through_other_faces_and_lands():
    tumble, rolled = Tumble(), scene_after("jousting", "roll:3,5")
    tumble.frame(scene_after("jousting", ""), 0)
    frames = [tumble.frame(rolled, 10 + FRAME_SECONDS * (at + 0.1 * bool(at))) for at in range(FRAMES + 1)]
    assert len({scene.dice for scene, _ in frames}) == FRAMES + 1
    assert all(0 < wait <= FRAME_SECONDS and scene.dice[0] != "3" for scene, wait in frames[:-1])
    assert frames[-1] == (rolled, None)


@pytest.mark.parametrize(
    ("before", "settings"),
    [(None, {}), ("roll:3,5 a1-a4", {}), ("", {"show_roll_ms": 0})],
)
def test_dice_that_were_lying_there_or_are_not_to_wait_do_not_tumble(before, settings):
    tumble, rolled = Tumble(), scene_after("jousting", "roll:3,5", **settings)
    if before is not None:
        tumble.frame(scene_after("jousting", before), 0)
    assert tumble.frame(rolled, 1) == (rolled, None)


def test_a_device_is_not_done_until_its_dice_have_landed():
    thread = DeviceThread(lamps := Lamps())
    for actions in ("", "roll:3,5"):
        thread.show(scene_after("jousting", actions))
        assert thread.wait(60)
    thread.close()
    assert lamps.lit[-1] == "35" and lamps.lit[1] != "35"


@pytest.mark.parametrize(
    ("spec", "actions", "shown"),
    [
        ("jousting", "roll:3,5", "35"),
        ("jousting", "roll:3,5 a1-a6", "3-"),
        ("jousting", "roll:2,2 a1-a3", "-2"),
        ("jousting", "roll:3,5 a1-a6 b1-b4", "--"),
        ("ants", "roll:2 a1-a2", "2"),
        ("ants", "roll:1 a1-a2", "-"),
        ("night-bombing targets=8", f"{TARGETS} roll:4,4", "44"),
    ],
)
def test_a_die_that_has_been_played_is_spent(spec, actions, shown):
    (lamps := Lamps()).play(scene_after(spec, actions), 0)
    assert lamps.lit == [shown]


def test_the_display_and_the_terminal_show_which_die_is_spent():
    half = scene_after("jousting", "roll:3,5 a1-a6")
    assert "Dice: [3] (5)" in str(draw(half))
    picture = page_picture(pages(half)[0])
    assert [bool(picture.getpixel((left + 5, 14))) for left in (0, 18)] == [True, False]


def test_night_bombing_shows_its_victory_and_oops_piles():
    scene = scene_after("night-bombing targets=8", f"{TARGETS} roll:3,5 bomb:c5 roll:1,1 bomb:h8 roll:3,5 bomb:e3")
    assert scene.position.piles == ({"victory": 1, "oops": 1}, {"victory": 0, "oops": 1})
    assert "Seat 2  -0.5 (victory 0, oops 1)" in str(draw(scene))
    assert "victory 1" in " ".join(row.text for page in pages(scene) for row in page.rows)

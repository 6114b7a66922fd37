import numpy as np
import pytest

from hw_config.reading import Reading
from simulators.camera import Arm, BoardLook, Figure, Shadow, SimulatedCamera, Viewpoint, pieces_from_rows
from simulators.camera_light import HarshLight
from vision.errors import VisionError
from vision.following import BoardGrid, Follower
from vision.squares.network import shipped

START = Reading.from_rows(["b" * 8] * 2 + ["." * 8] * 4 + ["w" * 8] * 2)
E2, E3, E4 = 12, 20, 28


def changed(position, **cells):
    letters = list(position.cells)
    for name, letter in cells.items():
        letters[(int(name[1]) - 1) * 8 + ord(name[0]) - ord("a")] = letter
    return Reading(8, "".join(letters))


MOVED = changed(START, e2=".", e4="w")


class Rig:
    """A follower at ten frames a second that has been shown the starting position."""

    def __init__(self, look=None, shape="pawn", colours=None, by_hand=False, start=START, near="bottom"):
        self.camera = SimulatedCamera(8, Viewpoint(tilt=25, fill=0.7, resolution=(640, 480)), look)
        self.looks = 0
        self.follower = Follower(BoardGrid(8, near, corners=self.camera.corners if by_hand else None), self)
        self.ms, self.shape, self.colours = 0, shape, colours
        self.follower.expect(start)
        self.first = self.show(start, 4)[-1]
        self.follower.confirm(start)

    def look(self, *arguments, **named):
        self.looks += 1
        return shipped().look(*arguments, **named)

    def show(self, position, frames=1, told=True, extra=None, light=None, **scene):
        pieces, readings = pieces_from_rows(position.rows(), self.shape, self.colours) | (extra or {}), []
        for _ in range(frames):
            self.ms += 100
            lit = scene.get("leds", ()) if told else ()
            image = self.camera.render(pieces, **scene)
            image = light.over(image, self.camera.corners, 8) if light else image
            readings.append(self.follower.see(image, self.ms, lit))
        return readings


def never_wrong(readings, *positions):
    """Every letter that was given is that of one of the positions."""
    return all(
        cell == "?" or any(cell == it.cells[square] or (cell == "x" and it.cells[square] != ".") for it in positions)
        for reading in readings
        for square, cell in enumerate(reading.cells)
    )


def test_a_move_is_read_once_it_has_come_to_rest():
    rig = Rig()
    assert rig.first == START
    readings = rig.show(MOVED, 6)
    assert readings[0].cells[E2] == readings[0].cells[E4] == "?"
    assert readings[-1] == MOVED


def test_a_still_board_is_hardly_looked_at():
    rig = Rig()
    rig.looks = 0
    assert set(rig.show(START, 40)) == {START}
    assert rig.looks <= 3


@pytest.mark.parametrize(("skin", "side"), [((230, 185, 160), "south"), ((95, 60, 45), "west")])
def test_an_arm_hides_squares_however_long_it_stays(skin, side):
    rig, readings = Rig(), []
    for step in range(4):
        readings += rig.show(START, arms=[Arm((1.5 + step, 1 + step), side, skin=skin, sleeve=(30, 30, 35))])
    readings += rig.show(START, 25, arms=[Arm((4.5, 4), side, skin=skin, sleeve=(30, 30, 35))])
    assert readings[-1].cells.count("?") >= 5
    readings += rig.show(START, 6)
    assert never_wrong(readings, START)
    assert readings[-1] == START


def test_an_arm_on_its_way_in_is_not_looked_at():
    rig = Rig()
    rig.looks = 0
    readings = [rig.show(START, arms=[Arm((4, step / 2), sleeve=(30, 30, 35))])[0] for step in range(9)]
    assert (rig.looks, never_wrong(readings, START)) == (0, True)


def test_a_piece_under_the_fingers_is_not_yet_set_down():
    rig = Rig()
    assert {each.cells[E4] for each in rig.show(MOVED, 10, arms=[Arm((4.5, 2.2), height=1)])} == {"?"}


@pytest.mark.long
@pytest.mark.parametrize(
    ("tip", "side", "skin"),
    [((0.6, 3.5), "west", (230, 185, 160)), ((6.5, 4.5), "east", (200, 140, 110)), ((7.4, 2.5), "east", (95, 60, 45))],
)
def test_a_fingertip_that_rests_on_a_square_is_no_piece_and_hides_none_that_comes(tip, side, skin):
    rig = Rig(shape="disc")
    assert never_wrong(rig.show(START, 12, arms=[Arm(tip, side, 0.2, skin, pointing=True)]), START)
    placed = changed(START, **{f"{'abcdefgh'[int(tip[0])]}{int(tip[1]) + 1}": "w"})
    assert rig.show(placed, 8)[-1] == placed


def test_a_piece_that_was_taught_but_never_seen_is_not_sure_to_be_there():
    rig, lacking = Rig(), changed(START, e2=".")
    rig.show(lacking, 4)
    rig.follower.teach(START)
    assert 0 < rig.show(changed(lacking, e4="w"), 4)[-1].odds_on(E2).piece <= 2


def test_a_square_that_has_not_changed_outvotes_a_network_that_wavers():
    rig = Rig()
    look = rig.look

    def wavering(*arguments, **named):
        sight = look(*arguments, **named)
        return sight._replace(occupied=np.where(np.isin(np.arange(64), (8, E2)), -2, sight.occupied))

    rig.look = wavering
    assert rig.show(MOVED, 6)[-1].cells == MOVED.cells


@pytest.mark.parametrize(
    "scenes",
    [
        [{"shadows": [Shadow((x, 3), 2.5, 0.55, 0.15)]} for x in (0, 1, 2, 3, *[4] * 7)],
        [{"shadows": [Shadow((4.5, 3.5), 0.9, 0.4)]}] * 7,
        [{"lamp": 1}] * 7,
        [{"exposure": 1 - step / 25} for step in range(16)] + [{"exposure": 0.4}] * 5,
        [{"exposure": 1.5}] * 7,
    ],
    ids=["a player's shadow", "a small shadow", "a lamp", "dusk", "glare"],
)
def test_light_makes_no_move_and_hides_none(scenes):
    rig = Rig()
    readings = [reading for scene in scenes for reading in rig.show(START, **scene)]
    assert never_wrong(readings, START)
    assert readings[-1] == START
    assert rig.show(MOVED, 6, **scenes[-1])[-1] == MOVED


@pytest.mark.parametrize(
    "light",
    [
        HarshLight("small shadow", 3.5 + 4.4j, 0.7, 1),
        HarshLight("glare", 2.5 + 6.3j, 1.2, 1),
        HarshLight("glare", 1.5 + 1.5j, 1.5, 1),
    ],
    ids=["a shadow like a piece", "glare on dark pieces", "glare on light pieces"],
)
def test_harsh_light_neither_adds_nor_removes_a_piece(light):
    rig = Rig(shape="disc")
    assert never_wrong(rig.show(START, 8, light=light), START)
    assert rig.show(MOVED, 6)[-1] == MOVED


def reach_over(rig, before, after, place):
    for position, away in (before, 1.2), (before, 0.4), (before, 0), (after, 0), (after, 0.8):
        rig.show(position, arms=[Arm((place[0], place[1] - away))])
    return rig.show(after, 6)[-1]


@pytest.mark.long
@pytest.mark.parametrize("shape", ["pawn", "coin"])
@pytest.mark.parametrize(
    "light",
    [
        HarshLight("small shadow", 2.5 + 3.5j, 0.45, 1, 0.05),
        HarshLight("small shadow", 3.5 + 3.5j, 0.45, 1, 0.05),
        HarshLight("small shadow", 0.5 + 4.5j, 0.36, 0.7, 0.05),
        HarshLight("sun", 3.5 + 3.5j, 0.3, 1, 0.05),
        HarshLight("glare", 3.5 + 3.5j, 0.3, 1),
    ],
    ids=["shadow on a light square", "shadow on a dark square", "shadow at the edge", "sun", "glare"],
)
def test_a_spot_as_large_as_a_piece_is_none_though_a_hand_passes_over_it(light, shape):
    rig = Rig(shape=shape)
    assert reach_over(rig, START, MOVED, (4.5, 3.5)).cells == MOVED.cells
    rig.follower.confirm(MOVED)
    assert never_wrong(rig.show(MOVED, 25, light=light), MOVED)
    for away in 1.5, 0.5, 0, 0.5:
        rig.show(MOVED, light=light, arms=[Arm((light.centre.real, light.centre.imag + 1 - away))])
    assert never_wrong(rig.show(MOVED, 8, light=light), MOVED)


@pytest.mark.long
@pytest.mark.parametrize(("square", "place"), [("d4", (3.5, 3.5)), ("a3", (0.5, 2.5))])
def test_a_flat_grey_piece_that_looks_like_a_shadow_is_believed_when_a_hand_brings_it(square, place):
    rig = Rig(BoardLook(light=(225,) * 3, dark=(130,) * 3), "coin", {"w": (245, 240, 225), "b": (60,) * 3})
    placed = changed(START, **{square: "b"})
    assert reach_over(rig, START, placed, place).cells == placed.cells


@pytest.mark.parametrize(("shape", "colour"), [("pawn", (0, 255, 60)), ("coin", (255,) * 3), ("coin", (255, 150, 0))])
def test_a_lit_target_is_not_taken_for_the_lifted_piece(shape, colour):
    rig, lifted = Rig(shape=shape), changed(START, e2=".")
    leds = dict.fromkeys((E2, E3, E4), colour)
    assert never_wrong(rig.show(lifted, 10, leds=leds)[3:], lifted)
    assert rig.show(MOVED, 8, leds=leds)[-1].cells[E4] in "wx"


@pytest.mark.parametrize("told", [True, False])
def test_a_move_is_read_while_its_squares_blink(told):
    rig, readings = Rig(), []
    for step in range(30):
        level = (60, 160, 255, 160)[step % 4]
        readings += rig.show(MOVED if step > 3 else START, told=told, leds=dict.fromkeys((E2, E4), (0, level, level)))
    assert never_wrong(readings, START, MOVED)
    # The move itself takes two frames to be seen at rest.
    assert [each.cells for each in readings[:4] + readings[6:]] == [START.cells] * 4 + [MOVED.cells] * 24
    assert {changed(each, e2="w", e4=".") for each in readings} == {START}


@pytest.mark.parametrize(
    "knock",
    [
        lambda camera: camera.nudge(0.15, -0.1),
        lambda camera: camera.nudge(0.5, 0.3, 8),
        lambda camera: camera.nudge(1, 0),
        lambda camera: camera.nudge(1, 1),
        lambda camera: camera.bump(25, -14, 3),
    ],
    ids=["a little", "and turned", "by a whole square", "by a diagonal", "the camera"],
)
def test_a_nudge_is_followed(knock):
    rig = Rig()
    knock(rig.camera)
    assert never_wrong(rig.show(START, 8), START)
    assert np.abs(rig.follower.placement.view.corners - rig.camera.corners).max() < 4
    assert rig.show(MOVED, 6)[-1] == MOVED


@pytest.mark.parametrize("near", ["left", "top", "right"])
def test_squares_keep_their_names_when_the_camera_goes_to_another_side(near):
    rig = Rig()
    rig.camera = SimulatedCamera(8, Viewpoint(tilt=25, near=near, fill=0.55, resolution=(640, 480)))
    assert rig.show(MOVED, 15)[-1] == MOVED
    assert np.abs(rig.follower.placement.view.corners - rig.camera.corners).max() < 4


def facing(near, colours=None, told="auto", start=START):
    camera = SimulatedCamera(8, Viewpoint(tilt=25, near=near, fill=0.7, resolution=(480, 400)))
    follower = Follower(BoardGrid(8, told))
    follower.expect(start)
    reading = follower.see(camera.render(pieces_from_rows(start.rows(), "disc", colours)), 0)
    return reading, np.abs(follower.placement.view.corners - camera.corners).max() < 4


@pytest.mark.parametrize("near", ["bottom", "left", "top", "right"])
def test_the_first_picture_shows_where_the_light_pieces_sit(near):
    assert facing(near) == (START, True)


@pytest.mark.parametrize("near", ["left", "top"])
def test_one_piece_a_side_is_enough_to_show_that(near):
    queens = changed(Reading(8, "." * 64), d1="w", e8="b")
    assert facing(near, start=queens) == (queens, True)


@pytest.mark.parametrize(
    "colours", [{"w": (60, 130, 70), "b": (200, 70, 60)}, {"w": (200, 70, 60), "b": (60, 130, 70)}]
)
def test_seat_1_is_at_the_bottom_where_neither_side_is_plainly_the_lighter(colours):
    assert facing("bottom", colours) == (START, True)


def test_a_given_edge_lets_seat_1_have_the_dark_pieces():
    assert facing("bottom", {"w": (20, 20, 25), "b": (240, 235, 220)}, told="bottom") == (START, True)


def test_the_next_game_may_be_set_up_the_other_way_round():
    rig, turned = Rig(near="auto"), Reading(8, START.cells[::-1])
    rig.show(turned, 6)
    rig.follower.expect(START)
    assert rig.show(turned, 3)[-1] == START
    assert rig.show(Reading(8, MOVED.cells[::-1]), 6)[-1] == MOVED


@pytest.mark.parametrize(
    "look",
    [BoardLook(light=(215, 195, 160), dark=(190, 168, 132)), BoardLook(light=(120, 80, 45), dark=(225, 200, 160))],
    ids=["paler", "turned a quarter"],
)
def test_a_calibration_that_does_not_fit_the_board_is_made_afresh(look):
    before, rig = Rig().follower.placement, Rig(look)
    rig.follower = Follower(BoardGrid(8))
    rig.follower.placement.resume(before.view.corners, before.view.shape, before.usual)
    assert rig.show(START, 3)[-1] == START


def test_a_board_with_no_chequer_is_followed_from_its_given_corners():
    rig = Rig(BoardLook(light=(200, 170, 120), dark=(200, 170, 120), seams=0.06), by_hand=True)
    assert rig.first == START
    rig.camera.nudge(0.2, 0.15)
    assert never_wrong(rig.show(START, 8), START)
    assert np.abs(rig.follower.placement.view.corners - rig.camera.corners).max() < 4


def test_darkness_reads_as_nothing_and_is_then_reported():
    rig = Rig()
    assert never_wrong(rig.show(START, 20, exposure=0.01), START)
    with pytest.raises(VisionError, match="out of sight"):
        rig.show(START, 40, exposure=0.01)
    for _ in range(15):
        try:
            reading = rig.show(MOVED)[0]
        except VisionError:
            reading = None
    assert reading == MOVED


def test_sides_that_look_the_same_read_as_pieces_of_no_side():
    rig = Rig(shape="coin", colours=dict.fromkeys("wb", (190, 190, 195)))
    assert rig.show(MOVED, 6)[-1].cells == MOVED.cells.replace("w", "x").replace("b", "x")


def test_on_a_bare_board_the_first_pieces_teach_the_sides():
    position = Reading(8, "." * 64)
    rig = Rig(shape="disc", colours={"w": (30, 40, 120), "b": (230, 200, 60)}, start=position)
    for square, side, expected in ((18, "w", "x"), (45, "b", "x"), (19, "w", "w"), (44, "b", "b")):
        position = Reading(8, position.cells[:square] + side + position.cells[square + 1 :])
        assert rig.show(position, 6)[-1].cells[square] == expected
        rig.follower.confirm(position)


def test_a_confirmation_that_comes_too_late_teaches_nothing():
    rig = Rig()
    rig.show(MOVED, 6)
    rig.follower.confirm(START)
    assert rig.show(MOVED, 25)[-1] == MOVED


def test_an_awaited_move_is_not_seen_before_it_is_made():
    rig = Rig()
    rig.follower.expect(MOVED)
    assert set(rig.show(START, 8)) == {START}


def test_another_set_is_learnt_at_the_next_set_up():
    rig = Rig()
    rig.shape, rig.colours = "disc", {"w": (20, 20, 25), "b": (240, 235, 220)}
    rig.follower.expect(START)
    assert rig.show(START, 10)[-1] == START
    assert rig.show(MOVED, 6, extra={40: Figure((240, 235, 220), "disc")})[-1] == changed(MOVED, a6="b")

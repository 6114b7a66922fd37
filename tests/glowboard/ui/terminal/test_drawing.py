import io

import pytest
from rich.cells import cell_len
from rich.console import Console

from engine import games
from engine.terms import Mark
from glowboard.scene.scene import Light
from glowboard.settings import Settings
from glowboard.ui.terminal.drawing import draw
from tests.glowboard.scenes import played, question, scene, words


def printed(view):
    console = Console(file=io.StringIO(), width=80, force_terminal=True, color_system="truecolor", no_color=False)
    console.print(draw(view))
    return console.file.getvalue()


def test_a_turn_of_ants_reads_without_colour():
    lights = {3: Light.LIFTED, 11: Light.MOVE}
    view = scene("ants", "roll:3", dice=("3",), lights=lights, last="rolled 3", notice="not there", countdown=2)
    lines = str(draw(view._replace(prompt=words("step"), clocks=(61, 5)))).splitlines()
    assert lines[0] == "Ants and the Cake: Ann to play"
    assert [line[:26].rstrip() for line in lines[5:10]] == [
        " 4  .  .  .  *  *  .  .  .",
        " 3  .  .  .  .  .  .  .  .",
        " 2  .  .  . (.) .  .  .  .",
        " 1  A  A  A ^A^ A  A  A  A",
        "    a  b  c  d  e  f  g  h",
    ]
    assert [line[30:] for line in lines[2:5]] == ["> A Ann  0  1:01", "  a Bob  0  0:05", "Dice: [3]  3 left"]
    assert "A ant" in lines[10]
    assert "(.) it may move here" in "".join(lines)
    assert lines[-4:] == ["Last: rolled 3", "! not there", "step (2 s)", "[Back] undo  [Next] hint  [OK] roll"]


def test_every_light_has_its_own_characters_and_every_mark_shows_under_a_piece():
    assert len({str(draw(scene(lights={0: light}))).splitlines()[8] for light in Light}) == len(Light)
    plain = str(draw(scene())).splitlines()[8]
    assert all(str(draw(scene(marks={0: mark}))).splitlines()[8] != plain for mark in Mark)


def test_more_than_two_sides_are_numbered():
    lines = str(draw(scene("battle-royal", options={"players": "4"}))).splitlines()
    assert lines[1].split()[:3] == ["8", "P2", "J2"]
    assert lines[8].split()[7:9] == ["J4", "P4"]


def test_counts_reserve_and_details():
    assert str(draw(scene("termites", "roll:1,2,3"))).splitlines()[8].split()[:2] == ["1", "3:"]
    bombing = str(draw(scene("night-bombing", "@e4")))
    assert "in hand: 15 target" in bombing
    assert "Bob sits north" in bombing


@pytest.mark.parametrize("selected", [0, 57, 99])
def test_a_long_question_shows_the_choices_round_the_selected_one(selected):
    text = str(draw(scene(question=question("how many?", [f"send {n}" for n in range(1, 101)], selected))))
    assert f"> {selected + 1}) send {selected + 1}" in text
    assert ("before)" in text, "more)" in text) == (selected > 0, selected < 99)


def test_the_palette_changes_the_colours_alone():
    view = scene(lights={20: Light.MOVE})
    other = view._replace(settings=Settings(palette="colour-blind"))
    assert printed(view) != printed(other)
    assert str(draw(view)) == str(draw(other))


def test_names_are_never_markup_or_escape_codes():
    name = "[red]:cat:\x1b[2J\x9b\u202e\n\ud800"
    view = scene(
        "night-bombing", names=(name, "B"), prompt=name, notice=name, last=name, question=question(name, [name])
    )
    text = printed(view)
    assert "[red]:cat:[2J" in text
    assert not any(code in text for code in ("\x1b[2J", "\x9b", "\u202e", "\ud800"))


CROWDED = {
    "night-bombing": {"players": "8"},
    "battle-royal": {"players": "4"},
    "pirates": dict.fromkeys(("terrain", "cards", "recruit", "duels"), "true"),
}


@pytest.mark.parametrize("game", games.names())
def test_a_busy_scene_fits_the_terminal_with_a_line_to_type_on(game):
    for view in played(game, CROWDED.get(game), actions=400, every=80):
        busy = view._replace(
            names=("李小龙" * 30,) * len(view.names),
            notice=words("why not " * 12),
            lights=dict(enumerate(Light)),
            question=question("which?", ["one of many choices"] * 30, 20),
            clocks=(3600,) * len(view.names),
        )
        lines = str(draw(busy)).splitlines()
        assert len(lines) < (24 if view.game.size == 8 else 30)
        assert max(map(cell_len, lines)) <= 80

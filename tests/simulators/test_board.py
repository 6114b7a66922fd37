import os

from tests.firmware_bridge.rig import Rig, board, lit, occupied


def seen(pieces, *faults, **options):
    with Rig(board(), pieces, **options) as rig:
        for fault, *where in faults:
            getattr(rig.board.matrix, fault)(*where)
        return occupied(rig.first + rig.run(50))[-1]


def test_without_diodes_three_corners_show_the_fourth():
    assert seen([0, 1, 8]) == {0, 1, 8}
    assert seen([0, 1, 8], diodes=False) == {0, 1, 8, 9}


def test_one_missing_diode_ghosts_only_the_corner_opposite():
    assert seen([0, 1, 8], ("bridge_diode", 0)) == {0, 1, 8, 9}
    assert seen([0, 1, 8], ("bridge_diode", 1)) == {0, 1, 8}


def test_faults():
    assert seen([0, 9, 10], ("cut_rank", 1)) == {0}
    assert seen([0, 9, 10], ("cut_file", 1)) == {0, 10}
    assert seen([0, 9], ("kill", 9), ("stick", 63)) == {0, 63}
    assert seen([0, 9], ("reverse_diode", 9)) == {0}
    assert seen([0], ("short", 0, 1)) == {0, 8}


def test_a_weak_magnet_flickers():
    with Rig(board(), [5]) as rig:
        rig.board.matrix.weaken(5)
        assert occupied(rig.run(5000))[:4] == [set(), {5}, set(), {5}]


def test_a_miswired_board_reads_and_lights_wrongly():
    built = board(matrix={"files": list(range(15, 7, -1))}, leds={"serpentine": False, "colour_order": "rgb"})
    with Rig(built, [0], described=board(leds={"brightness": 1})) as rig:
        rig.sensor.show(lit({8: (255, 0, 0)}))
        assert occupied(rig.first) == [{7}]
        assert rig.board.colours() == lit({15: (0, 255, 0)})


def test_leds_at_the_corners_ring_a_square():
    with Rig(board(leds={"at": "corners", "brightness": 1})) as rig:
        rig.sensor.show(lit({0: (9, 0, 0)}))
        assert rig.board.colours() == lit({0: (9, 0, 0)})
        assert [led for led, colour in enumerate(rig.board.strip.leds()) if any(colour)] == [0, 1, 16, 17]


def test_the_same_seed_gives_the_same_news_through_noise():
    def news():
        with Rig(board()) as rig:
            rig.board.add_noise(0.2, seed=3)
            for square in range(64):
                rig.board.put(square, 200 * square)
            told = rig.run(20_000)
            return [each.ms for each in told], occupied(told)

    first = news()
    assert "lost" in first[1]
    assert news() == first


def test_closing_leaves_nothing_behind():
    with Rig(board()) as rig:
        pass
    assert not os.path.exists(os.path.dirname(rig.board.port))

from benchmarks.noise import measure
from firmware_bridge import protocol


def test_noise_gives_no_false_reading_and_heals():
    tally = measure(500, seed=5)
    assert tally.losses > 50
    assert (tally.false_readings, tally.hidden_changes, tally.false_lights, tally.unhealed) == (0, 0, 0, 0)


def test_without_the_checksum_it_would(monkeypatch):
    parse = protocol.parse

    def credulous(line, session):
        body = line.rstrip().rpartition(b"$")[2][:-9]
        return parse(protocol.frame(body, session), session) if body.startswith(b"R ") else parse(line, session)

    monkeypatch.setattr(protocol, "parse", credulous)
    assert measure(500, seed=5).false_readings > 0

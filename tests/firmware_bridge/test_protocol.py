from hypothesis import given
from hypothesis import strategies as st

from firmware_bridge import protocol
from firmware_bridge.protocol import Again, Hello, Report, frame, parse

SESSION = 0x2A5C01F3
REPORT = frame(b"R 1f 3e8 ffff00000000ffff", SESSION)


def test_frames_are_read_after_any_noise():
    assert parse(b"boot $text\xff" + REPORT, SESSION) == Report(True, 31, 1000, b"ffff00000000ffff")
    assert parse(frame(b"hello 2 0 more"), SESSION) == Hello(2, 0)
    assert parse(frame(b"A", SESSION), SESSION) == Again()


def test_a_frame_of_another_session_is_noise():
    assert parse(REPORT, SESSION + 1) is None


def test_every_flipped_bit_and_every_cut_is_noticed():
    line = REPORT.rstrip()
    for at in range(len(line)):
        assert parse(line[:at], SESSION) is None
        assert parse(line[at + 1 :], SESSION) is None
        for bit in range(8):
            assert parse(line[:at] + bytes([line[at] ^ 1 << bit]) + line[at + 1 :], SESSION) is None


@given(st.binary(max_size=300))
def test_random_bytes_are_no_frame(data):
    assert parse(data, SESSION) is None


@given(st.lists(st.sampled_from([b"R", b"B", b"A", b"hello", b"", b"1", b"-1", b"zz", b"\xff", b"-"]), max_size=6))
def test_nonsense_with_a_good_checksum_is_a_frame_or_nothing(fields):
    for session in (0, SESSION):
        assert isinstance(parse(frame(b" ".join(fields), session), SESSION), Hello | Report | Again | None)


@given(st.dictionaries(st.integers(0, 1023), st.integers(0, 40)), st.booleans())
def test_lights_frames_are_printable_and_fit_the_firmwares_line(colours, whole_strip):
    painted = {b"ffffff": list(range(1024))} if whole_strip else {}
    for led in sorted(colours):
        painted.setdefault(b"%06x" % colours[led], []).append(led)
    for line in protocol.lights(painted, clear=True):
        sent = frame(b"L ffff " + line, SESSION)
        assert len(sent) <= protocol.MAX_LINE
        assert sent[:-1].decode("ascii").isprintable()
        assert sent.count(b"$") == 1

"""`glowboard check --json` against the answers of an independent referee."""

import gzip
import json

import pytest

from tests.support import glowboard, json_lines, shared


def comparable(position):
    """Legal actions, and the pieces of one square, are in any order."""
    board = {square: sorted(pieces) for square, pieces in position["board"].items()}
    plain = {key: position[key] for key in ("ply", "action", "to_move", "score", "winners")}
    return plain | {"legal": sorted(position["legal"]), "board": board}


@pytest.mark.parametrize("record", shared("positions/*.glow"))
def test_every_position_agrees_with_the_referee(record):
    with gzip.open(record.with_suffix(".jsonl.gz"), "rt") as lines:
        wanted = [json.loads(line) for line in lines]
    result = glowboard("check", "--json", record)
    assert result.exit_code == 0, result.stderr
    for ours, theirs in zip(json_lines(result), wanted, strict=True):
        assert comparable(ours) == comparable(theirs)

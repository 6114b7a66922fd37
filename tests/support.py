"""What tests of every folder share."""

import json
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from glowboard.cli import main

ROOT = Path(__file__).resolve().parent.parent
SHARED = ROOT.parent / "shared"


def shared(pattern):
    """The matching files of the shared test data, as parameters; one skip where there are none."""
    found = [pytest.param(path, id=path.name) for path in sorted(SHARED.glob(pattern))]
    return found or [pytest.param(None, marks=pytest.mark.skip(reason=f"../shared/{pattern} is absent"))]


def shared_path(name):
    if not (SHARED / name).exists():
        pytest.skip(f"../shared/{name} is absent")
    return SHARED / name


def program(name):
    """The path of a system program; skips the test where it is not installed."""
    return shutil.which(name) or pytest.skip(f"needs the program {name} on PATH")


def glowboard(*arguments, stdin=None):
    """Runs a command in this process. An error that would be a traceback fails the test."""
    return CliRunner().invoke(main, [str(each) for each in arguments], input=stdin, catch_exceptions=False)


def json_lines(result):
    return [json.loads(line) for line in result.stdout.splitlines()]

"""What the commands share: game options, JSON lines, and messages on standard error."""

import json
from collections.abc import Mapping, Sequence

import click

from engine import games
from engine.errors import OptionError, UnknownGameError
from engine.game import Game

json_flag = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
game_options = click.option("-o", "--option", "options", multiple=True, metavar="NAME=VALUE", help="A game option.")


def named_game(name: str, options: Sequence[str]) -> Game:
    """The game of a command line. A wrong name or option is a wrong call."""
    given = {}
    for option in options:
        key, equals, value = option.partition("=")
        if not equals:
            raise click.UsageError(f"write the option {option!r} as name=value")
        given[key] = value
    try:
        return games.load(name, given)
    except (OptionError, UnknownGameError) as error:
        raise click.UsageError(str(error)) from error


def emit(line: Mapping[str, object]) -> None:
    click.echo(json.dumps(line))


def complain(message: object) -> None:
    click.echo(f"Error: {message}", err=True)

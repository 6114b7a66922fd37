"""The registry. Every module or folder here is a game, named as it is, and exports its class as `GAME`."""

import importlib
import pkgutil
from collections.abc import Mapping

from engine.errors import UnknownGameError
from engine.game import Game


def names() -> list[str]:
    return sorted(module.name.replace("_", "-") for module in pkgutil.iter_modules(__path__))


def game_class(name: str) -> type[Game]:
    """Imports only that game. Raises UnknownGameError."""
    wanted = "-".join(name.lower().replace("_", " ").split())
    if wanted not in names():
        raise UnknownGameError(f"there is no game {name[:40]!r}: the games are {', '.join(names())}")
    try:
        found: type[Game] = importlib.import_module(f"{__name__}.{wanted.replace('-', '_')}").GAME
    except ModuleNotFoundError as error:
        advice = f"install Glowboard with its extra: pip install '.[{wanted}]'"
        raise UnknownGameError(f"{wanted} needs the library {error.name}; {advice}") from error
    return found


def installed() -> list[type[Game]]:
    """Every game whose libraries are there."""
    found = []
    for name in names():
        try:
            found.append(game_class(name))
        except UnknownGameError:
            continue
    return found


def load(name: str, options: Mapping[str, str] | None = None) -> Game:
    return game_class(name)(options)

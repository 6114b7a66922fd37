"""Caches of moves and gestures that last for one game, so that a board that is never switched off does not grow."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])

_clears: list[Callable[[], None]] = []


def memo(most: int | None = None) -> Callable[[F], F]:
    """Like `lru_cache`, and emptied by `forget`. Callers may not rely on the identity of what is returned."""

    def remembering(function: F) -> F:
        cached = lru_cache(most)(function)
        _clears.append(cached.cache_clear)
        return cast(F, cached)

    return remembering


def forget() -> None:
    for clear in _clears:
        clear()

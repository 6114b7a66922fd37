"""Shares with their uncertainty."""

from math import sqrt

Z = 1.96


def wilson(hits: float, tries: int) -> tuple[float, float]:
    """The 95% Wilson interval."""
    middle = hits + Z * Z / 2
    half = Z * sqrt(hits * (tries - hits) / tries + Z * Z / 4)
    return max(0.0, (middle - half) / (tries + Z * Z)), min(1.0, (middle + half) / (tries + Z * Z))


def with_interval(hits: float, tries: int) -> str:
    """Such as "75% (53–89)"."""
    if not tries:
        return "–"
    low, high = wilson(hits, tries)
    return f"{hits / tries:.0%} ({100 * low:.0f}–{100 * high:.0f})"

"""The strokes that every figure is drawn with. A figure fills a square of 100 whose middle is 0,0, with y downwards."""

INK = "$ink"
PAPER = "$paper"
"""Stand for a seat's two colours until a figure is given to that seat."""

BLACK = "#1d1b22"
WHITE = "#fffdf7"
RED = "#dc3b30"
ORANGE = "#f0821e"
GOLD = "#f5bd1f"
GREEN = "#4aa542"
OLIVE = "#a3a032"
TEAL = "#17b3a0"
BLUE = "#3d97e0"
BROWN = "#b0622c"
WING = "#9cc4dc"
SKIN = "#f3cfa4"

ROUND = 'stroke-linecap="round" stroke-linejoin="round"'
FONT = 'font-family="Helvetica,Arial,sans-serif"'


def _paint(fill: str, edge: str | None, width: float) -> str:
    return f'fill="{fill}"' + (f' stroke="{edge}" stroke-width="{width:g}"' if edge else "")


def shape(path: str, fill: str = INK, edge: str | None = None, width: float = 2) -> str:
    return f'<path d="{path}Z" {_paint(fill, edge, width)}/>'


def line(path: str, width: float = 3, colour: str = INK) -> str:
    return f'<path d="{path}" {_paint("none", colour, width)}/>'


def oval(
    x: float, y: float, wide: float, tall: float, fill: str = INK, edge: str | None = None, width: float = 2
) -> str:
    return f'<ellipse cx="{x:g}" cy="{y:g}" rx="{wide:g}" ry="{tall:g}" {_paint(fill, edge, width)}/>'


def dot(x: float, y: float, radius: float, fill: str = INK, edge: str | None = None, width: float = 2) -> str:
    return f'<circle cx="{x:g}" cy="{y:g}" r="{radius:g}" {_paint(fill, edge, width)}/>'


def box(x: float, y: float, wide: float, tall: float, fill: str, corner: float = 0) -> str:
    rounded = f' rx="{corner:g}"' if corner else ""
    return f'<rect x="{x:g}" y="{y:g}" width="{wide:g}" height="{tall:g}"{rounded} fill="{fill}"/>'


def escape(text: str) -> str:
    import html  # Its table of entities would add half a megabyte to every game, drawn or not.

    return html.escape(text)


def words(
    x: float, y: float, text: str, size: float, fill: str = INK, anchor: str = "middle", bold: bool = True
) -> str:
    """`y` is the middle of the capitals."""
    style = f'{FONT} font-size="{size:g}" text-anchor="{anchor}"' + (' font-weight="bold"' if bold else "")
    return f'<text x="{x:g}" y="{y + size * 0.36:g}" {style} fill="{fill}">{escape(text)}</text>'


def moved(*parts: str, x: float = 0, y: float = 0, turn: float = 0, scale: float = 1) -> str:
    steps = [f"translate({x:g} {y:g})"] * bool(x or y) + [f"rotate({turn:g})"] * bool(turn)
    steps += [f"scale({scale:g})"] * (scale != 1)
    return f'<g transform="{" ".join(steps)}">{"".join(parts)}</g>' if steps else "".join(parts)


def both(*parts: str) -> str:
    """The right half of something, with its mirror image."""
    half = "".join(parts)
    return f'{half}<g transform="scale(-1 1)">{half}</g>'


def faded(opacity: float, *parts: str) -> str:
    return f'<g opacity="{opacity:g}">{"".join(parts)}</g>'


def dashed(pattern: str, *parts: str) -> str:
    return f'<g stroke-dasharray="{pattern}">{"".join(parts)}</g>'


def figure(*parts: str) -> str:
    return "".join(parts)


def document(title: str, view: str, body: str, size: str = "") -> str:
    """A whole SVG file, which is also fit to stand inside a page."""
    head = f'xmlns="http://www.w3.org/2000/svg" viewBox="{view}" {size}'.rstrip()
    return f'<svg {head} role="img" aria-label="{escape(title)}" {ROUND}>{body}</svg>'

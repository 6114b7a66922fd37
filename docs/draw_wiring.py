"""Draws the wiring diagrams of the build guides from the shipped profiles: `python docs/draw_wiring.py`."""

from collections.abc import Iterator
from html import escape
from pathlib import Path

from gpiozero.pins.mock import MockFactory

from engine.squares import FILES
from hw_config.board import I2C_PINS, Board, Leds, Matrix
from hw_config.load import load_board

FOLDER = Path(__file__).with_name("build")
PICO_HEADER = (
    "GP0 GP1 GND GP2 GP3 GP4 GP5 GND GP6 GP7 GP8 GP9 GND GP10 GP11 GP12 GP13 GND GP14 GP15 "
    "GP16 GP17 GND GP18 GP19 GP20 GP21 GND GP22 RUN GP26 GP27 AGND GP28 VREF 3V3 3V3_EN GND VSYS VBUS"
)
USB_MILLIAMPS = 400
INK, FAINT, RANK, FILE, DATA, POWER, PANEL = "#222", "#888", "#1259b5", "#b45309", "#15803d", "#c81e1e", "#7e22ce"

Use = tuple[str, str]  # what a pin is wired to, and the colour of that


def text(x: float, y: float, words: str, colour: str = INK, anchor: str = "start", size: int = 13) -> str:
    look = f'fill="{colour}" text-anchor="{anchor}" font-size="{size}"'
    return f'<text x="{x:g}" y="{y + 4:g}" {look}>{escape(words)}</text>'


def wire(colour: str, *points: tuple[float, float], width: float = 2) -> str:
    path = " ".join(f"{x:g},{y:g}" for x, y in points)
    return f'<polyline points="{path}" fill="none" stroke="{colour}" stroke-width="{width:g}"/>'


def box(x: float, y: float, width: float, height: float, fill: str = "#f3f4f6") -> str:
    return f'<rect x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}" rx="4" fill="{fill}" stroke="{FAINT}"/>'


def dot(x: float, y: float, colour: str, radius: float = 4) -> str:
    return f'<circle cx="{x:g}" cy="{y:g}" r="{radius:g}" fill="{colour}"/>'


def header(title: str, left: list[tuple[int, str]], right: list[tuple[int, str]], uses: dict[int, Use]) -> list[str]:
    """Two columns of (place, name), with what goes to each place."""
    parts = [text(270, 20, title, anchor="middle", size=15), box(165, 40, 210, 22 * len(left) + 12)]
    for pins, x, out in ((left, 175, -1), (right, 365, 1)):
        for row, (place, name) in enumerate(pins):
            y, (use, colour) = 57 + 22 * row, uses.get(place, ("", FAINT))
            inwards, outwards = ("start", "end")[::-out]
            parts += [dot(x, y, colour), text(x - 10 * out, y, f"{place} {name}", colour, inwards, 12)]
            if use:
                parts += [wire(colour, (x, y), (x + 25 * out, y)), text(x + 30 * out, y, use, colour, outwards)]
    return parts


def line_uses(matrix: Matrix) -> dict[int, Use]:
    ranks = {pin: (f"rank {rank + 1}", RANK) for rank, pin in enumerate(matrix.ranks)}
    return ranks | {pin: (f"file {FILES[file]}", FILE) for file, pin in enumerate(matrix.files)}


def pico(board: Board) -> list[str]:
    by_gp = line_uses(board.matrix) if board.matrix and board.sensor == "pico" else {}
    uses: dict[int, Use] = {}
    if board.leds:
        by_gp[board.leds.pin] = ("shifter 1A", DATA)
        uses[38] = ("strip and shifter GND", INK)
        if board.leds.max_milliamps <= USB_MILLIAMPS:
            uses[40] = ("strip and shifter 5 V", POWER)
    pins = list(enumerate(PICO_HEADER.split(), 1))
    uses |= {place: by_gp[gp] for place, name in pins for gp in by_gp if name == f"GP{gp}"}
    return header("Pico, from above, USB socket at the top", pins[:20], pins[:19:-1], uses)


def pi(board: Board) -> list[str]:
    by_gpio = line_uses(board.matrix) if board.matrix and board.sensor == "gpio" else {}
    uses: dict[int, Use] = {}
    if board.buttons:
        by_gpio |= {getattr(board.buttons, name.lower()): (f"{name} button", PANEL) for name in ("Back", "Next", "OK")}
        uses[39] = ("all three buttons", INK)
    if board.buzzer:
        by_gpio[board.buzzer.pin] = ("buzzer +", PANEL)
        uses[34] = ("buzzer −", INK)
    if board.display:
        data, clock = I2C_PINS[board.display.bus]
        by_gpio |= {data: ("display SDA", DATA), clock: ("display SCL", DATA)}
        uses |= {1: ("display VCC", POWER), 9: ("display GND", INK)}
    pins = sorted((place, pin.name) for place, pin in MockFactory().board_info.headers["J8"].pins.items())
    uses |= {place: by_gpio[gpio] for place, name in pins for gpio in by_gpio if name == f"GPIO{gpio}"}
    return header("Raspberry Pi, its 40-pin header", pins[::2], pins[1::2], uses)


def squares(board: Board) -> Iterator[str]:
    size, step = board.size, 400 // board.size
    prefix = "GP" if board.sensor == "pico" else "GPIO"

    def centre(square: int) -> tuple[float, float]:
        return 85 + step * (square % size + 0.5), 440 - step * (square // size + 0.5)

    yield text(285, 20, "The board, from above, as the first player sees it", anchor="middle", size=15)
    for square in range(size * size):
        x, y = centre(square)
        yield box(x - step / 2, y - step / 2, step, step, "#fff" if sum(divmod(square, size)) % 2 else "#e5e7eb")
    for line in range(size):
        x, y = centre(line * size + line)
        x, y = x + step / 4, y + step / 4
        yield text(76, y, f"{line + 1}", RANK, "end") + text(x, 456, FILES[line], FILE, "middle")
        if board.matrix:
            yield wire(RANK, (80, y), (85 + step * size, y), width=1)
            yield wire(FILE, (x, 440 - step * size), (x, 446), width=1)
            yield text(54, y, f"{prefix}{board.matrix.ranks[line]}", RANK, "end", 11)
            yield text(x, 472, f"{prefix}{board.matrix.files[line]}", FILE, "middle", 11)
    if board.leds:
        places = board.leds.places(size)
        path = [centre(square) for square in sorted(range(size * size), key=places.__getitem__)]
        yield wire(DATA, *path)
        yield from (dot(x, y, DATA) for x, y in path)
        for (x, y), label in ((path[0], "DIN"), (path[-1], "end")):
            yield text(x, y - 11, label, DATA, "middle", 11)


def one_square(matrix: Matrix) -> list[str]:
    band, other = (("rank", RANK), ("file", FILE))[:: 1 if matrix.cathodes == "ranks" else -1]
    return [
        text(285, 20, "Under each square", anchor="middle", size=15),
        text(110, 80, f"its {other[0]}'s wire", other[1], "end"),
        wire(other[1], (120, 50), (120, 110)),
        wire(INK, (120, 80), (185, 80), (235, 66)),
        wire(INK, (235, 80), (450, 80)),
        f'<polygon points="325,68 325,92 350,80" fill="{INK}"/>',
        wire(INK, (351, 67), (351, 93), width=3),
        wire(band[1], (450, 50), (450, 110)),
        dot(120, 80, other[1]) + dot(450, 80, band[1]),
        text(460, 80, f"its {band[0]}'s wire", band[1]),
        text(210, 108, "reed switch", anchor="middle"),
        text(340, 108, "diode", anchor="middle"),
        text(340, 126, f"band towards the {band[0]}", anchor="middle"),
    ]


def strip_feed(leds: Leds) -> list[str]:
    return [
        text(270, 20, "Feeding the strip", anchor="middle", size=15),
        text(105, 52, "Pico VBUS" if leds.max_milliamps <= USB_MILLIAMPS else "supply +5 V", POWER, "end"),
        text(105, 110, f"Pico GP{leds.pin}", DATA, "end"),
        text(105, 168, "Pico GND", INK, "end"),
        text(105, 184, "" if leds.max_milliamps <= USB_MILLIAMPS else "and supply −", INK, "end"),
        wire(POWER, (110, 52), (455, 52)) + wire(POWER, (200, 52), (200, 76)) + dot(200, 52, POWER),
        wire(INK, (110, 168), (455, 168)) + wire(INK, (200, 144), (200, 168)) + dot(200, 168, INK),
        wire(DATA, (110, 110), (455, 110)),
        box(135, 76, 130, 68) + text(200, 102, "74AHCT125", anchor="middle", size=12),
        text(200, 85, "14 VCC", POWER, "middle", 10) + text(200, 135, "7 GND, 1 OE", INK, "middle", 10),
        text(139, 116, "2 1A", DATA, size=10) + text(261, 116, "3 1Y", DATA, "end", 10),
        box(285, 101, 50, 18, "#fff") + text(310, 110, "330 Ω", anchor="middle", size=12),
        wire(POWER, (400, 52), (400, 76)) + wire(POWER, (388, 76), (412, 76), width=3) + dot(400, 52, POWER),
        wire(INK, (388, 84), (412, 84), width=3) + wire(INK, (400, 84), (400, 104)) + dot(400, 168, INK),
        wire(INK, (400, 116), (400, 168)) + text(384, 76, "470 µF +", anchor="end", size=12),
        box(455, 40, 70, 140) + text(500, 80, "strip", anchor="middle"),
        text(460, 52, "5V", POWER) + text(460, 110, "DIN", DATA) + text(460, 168, "GND"),
    ]


def diagram(board: Board) -> str:
    left: list[tuple[list[str], int]] = [([*squares(board)], 500)]
    left += [(one_square(board.matrix), 150)] if board.matrix else []
    left += [(strip_feed(board.leds), 200)] if board.leds else []
    right = [(pico(board), 510)] if board.has_pico else []
    right += [(pi(board), 510)] if any(board.pi_pins()) else []
    groups, height = [], 0
    for x, column in ((0, left), (570, right)):
        y = 0
        for parts, room in column:
            groups.append(f'<g transform="translate({x} {y})">\n' + "\n".join(parts) + "\n</g>\n")
            y += room
        height = max(height, y)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1130 {height}" font-family="sans-serif">\n'
        f'<rect width="100%" height="100%" fill="#fff"/>\n{"".join(groups)}</svg>\n'
    )


def diagrams() -> dict[Path, str]:
    boards = {name: load_board(name) for name in ("switches-8", "switches-12", "gpio")}
    boards["camera"] = load_board("camera").model_copy(update={"leds": Leds()})
    return {FOLDER / f"{name}.svg": diagram(board) for name, board in boards.items()}


def main() -> None:
    for path, drawing in diagrams().items():
        path.write_text(drawing, encoding="utf-8")


if __name__ == "__main__":
    main()

"""`glowboard vision dice`: the pips of the dice in photos."""

from pathlib import Path

import click

from glowboard.cli.common import complain, emit, json_flag
from glowboard.cli.vision_draw import check_drawing, draw_option, save_drawing


@click.command()
@click.argument("images", metavar="IMAGE...", nargs=-1, required=True)
@draw_option
@json_flag
def dice(images: tuple[str, ...], draw: Path | None, as_json: bool) -> None:
    """Read the top faces of the pipped dice in each photo."""
    check_drawing(draw, images, each=True)

    from vision.dice import read_dice
    from vision.dice.drawing import mark_dice
    from vision.errors import VisionError
    from vision.images import load_image

    failed = False
    for name in images:
        try:
            image = load_image(name)
        except VisionError as error:
            failed = True
            complain(error)
            if as_json:
                emit({"file": name, "error": str(error)})
            continue
        found = read_dice(image)
        pips = [die.pips for die in found]
        if as_json:
            emit({"file": name, "dice": pips})
        else:
            click.echo(f"{click.format_filename(name)}: {' '.join(map(str, pips)) or 'no dice'}")
        if draw:
            save_drawing(draw, mark_dice(image, found))
    if failed:
        raise SystemExit(1)

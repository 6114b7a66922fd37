"""`glowboard vision dice`: the pips of the dice in photos."""

from pathlib import Path

import click

from glowboard.cli.common import complain, emit, json_flag

_PICTURES = (".png", ".jpg", ".jpeg")


@click.command()
@click.argument("images", metavar="IMAGE...", nargs=-1, required=True)
@click.option("--draw", type=click.Path(path_type=Path), metavar="FILE", help="Save a picture of what was seen.")
@json_flag
def dice(images: tuple[str, ...], draw: Path | None, as_json: bool) -> None:
    """Read the top faces of the pipped dice in each photo."""
    if draw:
        _check_drawing(draw, images)

    import cv2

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
            draw.write_bytes(cv2.imencode(draw.suffix.lower(), mark_dice(image, found))[1].tobytes())
    if failed:
        raise SystemExit(1)


def _check_drawing(draw: Path, images: tuple[str, ...]) -> None:
    if len(images) > 1:
        raise click.UsageError("--draw saves one picture, so give it one image")
    if draw.suffix.lower() not in _PICTURES:
        raise click.UsageError(f"--draw needs a name that ends in {', '.join(_PICTURES)}")
    if draw.exists() and Path(images[0]).exists() and draw.samefile(images[0]):
        raise click.UsageError("--draw would overwrite the photo; give it another name")

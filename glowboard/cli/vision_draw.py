"""The `--draw` flag of the `vision` commands."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from vision.images import Image

_PICTURES = (".png", ".jpg", ".jpeg")

draw_option = click.option(
    "--draw", type=click.Path(path_type=Path), metavar="FILE", help="Save a picture of what was seen."
)


def check_drawing(draw: Path | None, inputs: Sequence[str], each: bool = False) -> None:
    """`each` says that every input would give a picture of its own."""
    if draw is None:
        return
    if each and len(inputs) > 1:
        raise click.UsageError("--draw saves one picture, so give it one image")
    if draw.suffix.lower() not in _PICTURES:
        raise click.UsageError(f"--draw needs a name that ends in {', '.join(_PICTURES)}")
    if draw.exists() and any(Path(name).exists() and draw.samefile(name) for name in inputs):
        raise click.UsageError("--draw would overwrite the photo; give it another name")


def save_drawing(draw: Path, picture: "Image") -> None:
    import cv2

    draw.write_bytes(cv2.imencode(draw.suffix.lower(), picture)[1].tobytes())

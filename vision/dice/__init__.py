"""Pipped dice: read from a photo, or watched for throws."""

from vision.dice.reader import Die, read_dice
from vision.dice.watcher import DiceWatcher

__all__ = ["DiceWatcher", "Die", "read_dice"]

"""Trains the two networks of `vision.dice`: `python -m training.dice --help`."""

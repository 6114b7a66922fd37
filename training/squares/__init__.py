"""Trains the network that reads squares: `python -m training.squares.train`."""

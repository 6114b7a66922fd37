"""Scripts that make the networks which ship in `vision`."""

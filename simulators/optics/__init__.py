"""What the simulated camera is made of: where it stands, the board that it sees, and the pieces."""

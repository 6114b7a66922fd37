"""The description of one physical board, and the reading that its sensor gives."""

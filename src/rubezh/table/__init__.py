"""The miniatures table: a position, and what the rules say of it."""

"""A game on the table, from set-up to victory. `game` is the way in."""

"""The hex campaign. `turn` resolves one turn, and `game` runs the war around it."""

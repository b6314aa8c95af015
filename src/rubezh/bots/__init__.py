"""Computer players, and self-play. A bot is handed a view, never the state."""

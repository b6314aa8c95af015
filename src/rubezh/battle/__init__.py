"""Armies, one battle between two of them, and its exact odds."""

"""The window that the players watch."""

"""Bringing characters in, by dialog, drop or paste, and sending them out."""

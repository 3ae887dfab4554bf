"""Stat blocks: characters as books and blogs print them."""

"""The manual, the shortcut sheet and About."""

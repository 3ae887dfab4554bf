"""Characters from and to other programs' files."""

"""The Character page, where a GM builds and edits one character."""

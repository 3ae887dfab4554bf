"""The error that a GM is meant to read."""


class SoakError(Exception):
    """Bad input or a failed file. The message is one plain sentence that names the cause."""

"""Standard input as lines of text, however the file behind it was saved."""

import io
import sys
from collections.abc import Iterator

from soak_desktop.text_encoding import UTF_8, decoded, encoding_of


def input_lines() -> Iterator[str]:
    """Each line that is not blank, as soon as it arrives."""
    if sys.stdin is None:
        return iter(())
    stream = sys.stdin.buffer
    start = stream.peek(2)[:2] if isinstance(stream, io.BufferedReader) else b""
    if encoding_of(start) == "utf-16":
        lines: Iterator[str] = io.TextIOWrapper(stream, "utf-16", "replace")
    else:
        lines = (decoded(part, UTF_8) for line in stream for part in line.splitlines())
    return (text for line in lines if (text := line.strip()))

"""Standard input as lines of text, however the file behind it was saved."""

import codecs
import io
import sys
from collections.abc import Iterator


def input_lines() -> Iterator[str]:
    """Each line that is not blank, as soon as it arrives."""
    if sys.stdin is None:
        return iter(())
    stream = sys.stdin.buffer
    start = stream.peek(2)[:2] if isinstance(stream, io.BufferedReader) else b""
    if start in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
        lines: Iterator[str] = io.TextIOWrapper(stream, "utf-16", "replace")
    else:
        lines = (_decoded(part) for line in stream for part in line.splitlines())
    return (text for line in lines if (text := line.strip()))


def _decoded(line: bytes) -> str:
    try:
        return line.decode("utf-8-sig")
    except UnicodeDecodeError:
        return line.decode("cp1252", "replace")

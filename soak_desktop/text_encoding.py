"""Telling how an editor saved a text file."""

import codecs

_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
UTF_8 = "utf-8-sig"
"""With or without a byte order mark."""


def encoding_of(data: bytes) -> str:
    """By its byte order mark, or else by the zeros that UTF-16 puts beside plain letters."""
    for bom, encoding in _BOMS:
        if data.startswith(bom):
            return encoding
    start = data[:200]
    if start.count(0) * 3 > len(start) or start[:2] in (b"{\0", b"\0{"):
        return "utf-16-le" if start[1::2].count(0) > start[::2].count(0) else "utf-16-be"
    return UTF_8


def decoded(data: bytes, encoding: str) -> str:
    """What does not fit the encoding is taken for Windows-1252."""
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        return data.removeprefix(codecs.BOM_UTF8).decode("cp1252", "replace")

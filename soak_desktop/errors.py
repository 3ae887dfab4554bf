"""The error that a GM is meant to read, and the decoder's errors in words that he can."""

_TERMS = {
    " | null`": "`",
    "`int`": "a whole number",
    "`float`": "a fraction",
    "`decimal`": "a number",
    "`str`": "text",
    "`bool`": "true or false",
    "`array`": "a list",
    "`object`": "a set of fields",
    "length >=": "length at least",
    "length <=": "length at most",
    ">=": "of at least",
    "<=": "of at most",
    " - at `$.": " at ",
    "`": "",
}


class SoakError(Exception):
    """Bad input or a failed file. The message is one plain sentence that names the cause."""


def reworded(message: Exception | str) -> str:
    """One of msgspec's messages as a clause, without its Python words."""
    text = str(message)
    for term, words in _TERMS.items():
        text = text.replace(term, words)
    return (text[:1].lower() + text[1:] if text[1:2].islower() else text).rstrip(".")[:200]

"""The two paper sizes, and which one is usual where the GM lives."""

import os

from msgspec import Struct
from PySide6.QtCore import QLocale
from PySide6.QtGui import QPageSize

DOTS_PER_INCH = 720
MARGIN = 400
FOOT = 200

_LETTER_LANDS = ("US", "CA", "MX", "PR", "PH", "CL", "CO", "VE", "CR", "GT", "NI", "PA", "SV", "BZ")


class Paper(Struct, frozen=True):
    name: str
    size: QPageSize.PageSizeId
    width: int
    height: int


PAPERS = {
    "a4": Paper("A4", QPageSize.PageSizeId.A4, 5950, 8420),
    "letter": Paper("Letter", QPageSize.PageSizeId.Letter, 6120, 7920),
}


def local_paper() -> str:
    # Qt does not read LC_PAPER.
    named = os.environ.get("LC_ALL") or os.environ.get("LC_PAPER") or os.environ.get("LANG")
    locale = QLocale(named) if named else QLocale.system()
    return "letter" if QLocale.territoryToCode(locale.territory()) in _LETTER_LANDS else "a4"

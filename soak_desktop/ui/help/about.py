"""Who made the rules that Soak applies, and on what terms it exists."""

from PySide6 import __version__ as qt_version
from PySide6.QtWidgets import QWidget

from soak_desktop import __version__
from soak_desktop.ui.help.side_window import SideWindow
from soak_desktop.ui.kit.buttons import button
from soak_desktop.ui.kit.icons import show_icon
from soak_desktop.ui.kit.layouts import STRETCH, column, row
from soak_desktop.ui.kit.panels import Card
from soak_desktop.ui.kit.text import caption, label

_CREDITS = (
    "Wound Absorption is by Christopher R. Rice (Ravens N' Pennies). Shrug It Off (Gaming Ballistic) and "
    "the Action Points of The Last Gasp (Pyramid 3/44) are by Douglas Cole."
)
_TERMS = (
    "GURPS is a trademark of Steve Jackson Games. Soak is a free, unofficial aid that they have not made "
    "or endorsed. It reprints none of the rules, so you need the books to play. Aids like this one are "
    "governed by the Steve Jackson Games Online Policy."
)


class About(SideWindow):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "About Soak", 520, 400)
        logo = label()
        show_icon(logo, "soak", size=56)
        name = column(
            STRETCH,
            label(f"Soak {__version__}", "title"),
            label("An offline character and combat tracker for GURPS 4e", tone="muted"),
            STRETCH,
            gap=2,
        )
        self.setLayout(
            column(
                row(logo, name, STRETCH, gap=14),
                Card("Credits", label(_CREDITS, wrap=True)),
                Card("Unofficial", label(_TERMS, wrap=True)),
                caption(f"Built with Qt for Python {qt_version}, used under the GNU LGPL version 3."),
                row(STRETCH, button("Close", self.close)),
                gap=12,
                margin=18,
            )
        )

"""Cards, banners, empty states and sections that fold away."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QLayout, QSizePolicy, QWidget

from soak_desktop.ui.kit.buttons import button, icon_button
from soak_desktop.ui.kit.colours import Tone
from soak_desktop.ui.kit.icons import show_icon
from soak_desktop.ui.kit.layouts import MARGIN, STRETCH, Part, column, holder, row
from soak_desktop.ui.kit.text import heading, label, set_tone
from soak_desktop.ui.kit.theme import px

_BANNER_ICONS: dict[Tone, str] = {"good": "check", "warn": "warning", "danger": "warning"}


class Card(QFrame):
    """A titled surface. Add more to `body`, and buttons beside the title to `header`."""

    def __init__(self, title: str = "", *parts: Part, margin: int = MARGIN) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.setAccessibleName(title)
        self.title = heading(title)
        self.title.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.header = row(self.title, STRETCH)
        self.body = column(*parts, margin=margin)
        if title:
            self.body.insertLayout(0, self.header)
        self.setLayout(self.body)


def divider(vertical: bool = False) -> QFrame:
    line = QFrame()
    line.setProperty("role", "divider")
    if vertical:
        line.setFixedWidth(1)
    else:
        line.setFixedHeight(1)
    return line


class Banner(QFrame):
    """A message that stands in the page instead of interrupting. Hidden while it has no text."""

    def __init__(self, *buttons: QWidget, closable: bool = False) -> None:
        super().__init__()
        self.setProperty("role", "banner")
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self._icon = label()
        self.message = label(wrap=True)
        self.message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        layout = row(self._icon, self.message, *buttons)
        layout.setContentsMargins(10, 6, 6, 6)
        layout.setStretch(1, 1)
        if closable:
            layout.addWidget(icon_button("close", "Dismiss", self.hide))
        self.setLayout(layout)
        self.hide()

    def say(self, text: str, tone: Tone = "accent") -> None:
        self.message.setText(text)
        self.setAccessibleName(text)
        if text:
            set_tone(self, tone)
            show_icon(self._icon, _BANNER_ICONS.get(tone, "info"), tone)
        self.setVisible(bool(text))


class EmptyState(QWidget):
    """What a place is for, and the first thing to do there."""

    def __init__(self, icon: str, title: str, text: str, *buttons: QWidget) -> None:
        super().__init__()
        picture = label()
        show_icon(picture, icon, "faint", 40)
        self.title = heading(title)
        self.text = label(text, tone="muted", wrap=True)
        self.title.setWordWrap(True)
        for each in (picture, self.title, self.text):
            each.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.text.setMaximumWidth(px(440))
        centred = row(STRETCH, self.text, STRETCH, gap=0)
        centred.setStretch(1, 100)
        choices = row(STRETCH, *buttons, STRETCH)
        choices.setContentsMargins(0, 6, 0, 0)
        self.setLayout(column(STRETCH, picture, self.title, centred, choices, STRETCH, margin=MARGIN))


class Collapsible(QWidget):
    toggled = Signal(bool)

    def __init__(self, title: str, content: QWidget | QLayout, opened: bool = False) -> None:
        super().__init__()
        self.content = holder(content) if isinstance(content, QLayout) else content
        self.header = button(title, lambda: self.set_open(self.content.isHidden()))
        self.header.setProperty("kind", "fold")
        self.setLayout(column(self.header, self.content, gap=4))
        self.set_open(opened)

    def set_open(self, opened: bool) -> None:
        self.content.setVisible(opened)
        show_icon(self.header, "chevron-down" if opened else "chevron-right")
        self.header.setAccessibleDescription("expanded" if opened else "collapsed")
        self.toggled.emit(opened)

"""Labels and tooltips. A name such as <b>Orc</b> is shown as typed, never read as markup."""

from typing import Literal

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from soak_desktop.ui.kit.colours import Tone

LabelRole = Literal["body", "strong", "caption", "section", "heading", "title", "figure", "mono", "chip"]


def label(text: str = "", role: LabelRole = "body", tone: Tone | None = None, wrap: bool = False) -> QLabel:
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text)
    made.setProperty("role", role)
    made.setProperty("tone", tone)
    made.setWordWrap(wrap)
    return made


def heading(text: str) -> QLabel:
    return label(text, "heading")


def caption(text: str = "", wrap: bool = True) -> QLabel:
    return label(text, "caption", wrap=wrap)


def chip(text: str, tone: Tone = "muted") -> QLabel:
    made = label(text, "chip", tone)
    made.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
    return made


def set_tone(widget: QWidget, tone: Tone | None) -> None:
    """Recolour a label, chip, card or banner; `danger` also marks a field whose text is wrong."""
    if widget.property("tone") != tone:
        widget.setProperty("tone", tone)
        if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
            widget.style().unpolish(widget)
            widget.style().polish(widget)
            widget.update()


def tip(text: str) -> str:
    """Plain text made safe for setToolTip or ToolTipRole, which guess whether they hold markup."""
    if not text:
        return ""
    escaped = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    spacing = "pre" if max(map(len, text.splitlines())) <= 80 else "pre-wrap"
    return f"<p style='white-space:{spacing}'>{escaped}</p>"


def literal(text: str) -> str:
    """Text for a button, check box, tab or menu item, where a lone & would vanish."""
    return text.replace("&", "&&")


def shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else f"{text[: longest - 1]}…"


class ElidedLabel(QLabel):
    """One line that ends in an ellipsis rather than widening the window."""

    def __init__(self, text: str = "", role: LabelRole = "body", tone: Tone | None = None) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText(text)
        self.setProperty("role", role)
        self.setProperty("tone", tone)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        area = self.contentsRect()
        shown = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, area.width())
        QPainter(self).drawText(area, self.alignment() | Qt.TextFlag.TextSingleLine, shown)

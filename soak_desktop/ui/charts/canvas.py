"""A painter with the few strokes that every chart needs: words, a legend and the box of hover values."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen

from soak_desktop.ui.kit.colours import Colours
from soak_desktop.ui.kit.theme import font, px

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter

Reading = tuple[QColor | None, str, str]
"""A swatch, a name and its value."""


def _sized(pixels: int, bold: bool) -> QFont:
    # In pixels, which a PDF scales along with the lines.
    made = QFont(font())
    made.setPixelSize(px(pixels))
    made.setBold(bold)
    return made


class Canvas:
    def __init__(self, painter: QPainter, colours: Colours) -> None:
        self.painter, self.colours = painter, colours
        self.small, self.strong, self.title = _sized(11, False), _sized(11, True), _sized(15, True)
        self.line = QFontMetricsF(self.small).height()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def width(self, text: str, face: QFont | None = None) -> float:
        return QFontMetricsF(face or self.small).horizontalAdvance(text) + 1

    def write(
        self,
        area: QRectF,
        text: str,
        align: Qt.AlignmentFlag = CENTRE,
        colour: QColor | None = None,
        face: QFont | None = None,
    ) -> None:
        face = face or self.small
        self.painter.setFont(face)
        self.painter.setPen(self.colours.muted if colour is None else colour)
        shown = QFontMetricsF(face).elidedText(text, Qt.TextElideMode.ElideRight, area.width() + 1)
        self.painter.drawText(area, align | Qt.TextFlag.TextSingleLine | Qt.TextFlag.TextDontClip, shown)

    def rule(self, start: QPointF, end: QPointF, colour: QColor) -> None:
        self.painter.setPen(QPen(colour, 1))
        self.painter.drawLine(start, end)

    def block(self, area: QRectF, colour: QColor, radius: float = 2) -> None:
        self.painter.setPen(Qt.PenStyle.NoPen)
        self.painter.setBrush(colour)
        self.painter.drawRoundedRect(area, radius, radius)

    def axis_labels(self, area: QRectF, plot: QRectF, x: str, y: str) -> None:
        self.write(QRectF(plot.left(), area.bottom() - self.line, plot.width(), self.line), x)
        self.painter.save()
        self.painter.translate(area.left(), plot.center().y())
        self.painter.rotate(-90)
        length = plot.height() + 3 * self.line
        self.write(QRectF(-length / 2, 0, length, self.line), y)
        self.painter.restore()

    def legend(self, area: QRectF, entries: Sequence[tuple[str, QPen]]) -> float:
        """Flow the entries from the top of the area, and return the height that they take."""
        x, y, sample = area.left(), area.top(), px(16)
        for name, pen in entries:
            width = min(self.width(name), area.width() - sample - 6)
            if x > area.left() and x + sample + 6 + width > area.right():
                x, y = area.left(), y + self.line + 2
            self.painter.setPen(pen)
            self.painter.drawLine(QPointF(x, y + self.line / 2), QPointF(x + sample, y + self.line / 2))
            self.write(QRectF(x + sample + 6, y, width, self.line), name, LEFT, self.colours.text)
            x += sample + 6 + width + px(14)
        return y + self.line - area.top()

    def readout(self, area: QRectF, beside: QPointF, heading: str, readings: Sequence[Reading]) -> None:
        pad, step, swatch = px(8), self.line + 2, px(8)
        widths = [
            self.width(name) + self.width(value, self.strong) + 3 * swatch for _, name, value in readings
        ]
        width = min(max([self.width(heading, self.strong), *widths]) + 2 * pad, area.width() - 2)
        box = QRectF(0, 0, width, step * (len(readings) + 1) + 2 * pad - 2)
        left = beside.x() + px(14) if beside.x() < area.center().x() else beside.x() - px(14) - width
        box.moveTo(
            max(area.left() + 1, min(left, area.right() - width - 1)),
            max(area.top() + 1, min(beside.y(), area.bottom() - box.height() - 1)),
        )
        self.painter.setPen(self.colours.outline)
        self.painter.setBrush(self.colours.raised)
        self.painter.drawRoundedRect(box, 5, 5)
        line = QRectF(box.left() + pad, box.top() + pad, width - 2 * pad, self.line)
        self.write(line, heading, LEFT, self.colours.text, self.strong)
        for colour, name, value in readings:
            line.translate(0, step)
            if colour is not None:
                self.block(QRectF(line.left(), line.center().y() - swatch / 2, swatch, swatch), colour)
            indent = 0 if colour is None else swatch + 5
            self.write(line.adjusted(indent, 0, -self.width(value, self.strong), 0), name, LEFT)
            self.write(line, value, RIGHT, self.colours.text, self.strong)

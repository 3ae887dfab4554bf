"""The injury for each total of 3d6, as bars. Choosing a bar chooses the example's roll."""

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from soak_desktop.rules.rolls import WAYS
from soak_desktop.ui.kit.text import tip
from soak_desktop.ui.kit.theme import colours, font, px

_TOTALS = tuple(WAYS)
_STEPS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Down: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_Up: 1}
_CENTERED = Qt.AlignmentFlag.AlignCenter
_MARGIN = 40


class RollStrip(QWidget):
    moved = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.total = 6
        self._results: dict[int, int] = {}
        self._unsoaked = 0
        self.setAccessibleName("The defender's roll")
        self.setToolTip(
            tip("Click a roll, or use the arrow keys. The dashed line is the injury with no soak.")
        )
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(px(360), px(84))

    def show_results(self, results: dict[int, int], unsoaked: int) -> None:
        self._results, self._unsoaked = results, unsoaked
        self.setAccessibleDescription(f"A roll of {self.total} leaves {results.get(self.total, 0)} injury")
        self.update()

    def place_of(self, total: int) -> QRectF:
        width = (self.width() - px(_MARGIN)) / len(_TOTALS)
        return QRectF(px(_MARGIN) + width * _TOTALS.index(total), 0, width, self.height())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._move_to(
            min(_TOTALS, key=lambda total: abs(self.place_of(total).center().x() - event.position().x()))
        )

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := next((step for key, step in _STEPS.items() if key == event.key()), 0):
            self._move_to(self.total + step)
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        ink, line = colours(), px(17)
        painter = QPainter(self)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setFont(font("small"))
        floor = self.height() - line
        scale = (floor - line - 2) / max(1, self._unsoaked, *self._results.values())
        painter.setPen(ink.muted)
        for top, title in ((0, "Injury"), (floor, "Roll")):
            painter.drawText(QRectF(0, top, px(_MARGIN), line), Qt.AlignmentFlag.AlignVCenter, title)
        for total, injury in self._results.items():
            place, chosen = self.place_of(total), total == self.total
            if chosen:
                painter.setPen(ink.accent if self.hasFocus() else Qt.PenStyle.NoPen)
                painter.setBrush(ink.selection)
                painter.drawRoundedRect(place.adjusted(0.5, 0.5, -0.5, -0.5), 4, 4)
            tone = (
                ink.soaked
                if injury < self._unsoaked
                else ink.danger
                if injury > self._unsoaked
                else ink.faint
            )
            height = max(injury * scale, 1)
            painter.fillRect(QRectF(place.left() + 5, floor - height, place.width() - 10, height), tone)
            painter.setPen(ink.text if chosen else ink.muted)
            if chosen or injury < 1000:
                painter.drawText(QRectF(place.center().x() - 40, 0, 80, line), _CENTERED, str(injury))
            painter.drawText(QRectF(place.left(), floor, place.width(), line), _CENTERED, str(total))
        level = round(floor - self._unsoaked * scale)
        painter.setPen(QPen(ink.muted, 1, Qt.PenStyle.DashLine))
        painter.drawLine(px(_MARGIN), level, self.width(), level)

    def _move_to(self, total: int) -> None:
        if total in _TOTALS and total != self.total:
            self.total = total
            self.moved.emit(total)

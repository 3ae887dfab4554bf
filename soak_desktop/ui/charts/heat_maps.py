"""Drawing a grid of gains and losses."""

from math import sqrt

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPen

from soak_desktop.rules.working import minus
from soak_desktop.ui.charts.canvas import RIGHT, Canvas
from soak_desktop.ui.charts.chart import HeatMap
from soak_desktop.ui.kit.colours import blend
from soak_desktop.ui.kit.theme import px

_DEEPEST = 0.55


def _signed(value: float, decimals: int) -> str:
    return minus(f"{value:+.{decimals}f}") if round(value, decimals) else "0"


class HeatMapDrawing:
    """A spot is the place of a cell, counting along each row in turn."""

    def __init__(self, heat: HeatMap) -> None:
        self._heat = heat
        self._frame = QRectF(0, 0, 1, 1)

    def spot_at(self, place: QPointF) -> int | None:
        spots = range(len(self._heat.rows) * len(self._heat.columns))
        return next((spot for spot in spots if self._box(spot).contains(place)), None)

    def moved(self, spot: int, across: int, down: int) -> int:
        rows, columns = len(self._heat.rows), len(self._heat.columns)
        row, column = divmod(spot, columns)
        return max(0, min(row + down, rows - 1)) * columns + max(0, min(column + across, columns - 1))

    def readings(self, spot: int) -> tuple[str, list[tuple[int | None, str, str]]]:
        heat = self._heat
        row, column = divmod(spot, len(heat.columns))
        cell = heat.cells[row][column]
        return f"{heat.y} {heat.rows[row]}, {heat.columns[column]}", [
            (None, cell.note, _signed(cell.value, 2))
        ]

    def _box(self, spot: int) -> QRectF:
        frame, heat = self._frame, self._heat
        row, column = divmod(spot, len(heat.columns))
        width, height = frame.width() / len(heat.columns), frame.height() / len(heat.rows)
        return QRectF(frame.left() + column * width, frame.top() + row * height, width, height)

    def paint(self, canvas: Canvas, area: QRectF, spot: int | None) -> None:
        heat, line, colours = self._heat, canvas.line, canvas.colours
        keys = [
            (text, QPen(blend(colours.surface, colour, _DEEPEST), px(8), c=Qt.PenCapStyle.FlatCap))
            for text, colour in ((f"+ {heat.good}", colours.good), (f"− {heat.bad}", colours.danger))
        ]
        top = canvas.legend(area, keys) + 8
        labels = max(canvas.width(row, canvas.strong) for row in heat.rows)
        frame = self._frame = area.adjusted(line + labels + 12, top, 0, -2 * line - 8)
        cells = [cell for row in heat.cells for cell in row]
        greatest = max(abs(cell.value) for cell in cells) or 1
        for at, cell in enumerate(cells):
            box, hue = self._box(at), colours.good if cell.value > 0 else colours.danger
            depth = _DEEPEST * sqrt(abs(cell.value) / greatest)
            canvas.block(box.adjusted(1, 1, -1, -1), blend(colours.surface, hue, depth), 3)
            text = _signed(cell.value, 1 if abs(cell.value) < 9.95 else 0)
            if canvas.width(text) <= box.width() and line <= box.height() + 2:
                canvas.write(box, text, colour=colours.text)
        for at, column in enumerate(heat.columns):
            canvas.write(
                QRectF(self._box(at).left() - 4, frame.bottom() + 4, self._box(at).width() + 8, line), column
            )
        for at, row in enumerate(heat.rows):
            box = self._box(at * len(heat.columns))
            label = QRectF(frame.left() - labels - 6, box.top(), labels, box.height())
            if at == heat.marked_row:
                canvas.write(label, row, RIGHT, colours.accent, canvas.strong)
                self._outline(canvas, QRectF(box.left(), box.top(), frame.width() - 1, box.height()), False)
            else:
                canvas.write(label, row, RIGHT)
        canvas.axis_labels(area, frame, heat.x, heat.y)
        if spot is not None:
            box = self._box(spot)
            self._outline(canvas, box.adjusted(1, 1, -1, -1), True)
            heading, values = self.readings(spot)
            above = box.center().y() > frame.center().y()
            beside = QPointF(box.center().x(), box.top() - 2 * line - px(22) if above else box.bottom() + 4)
            canvas.readout(area, beside, heading, [(None, name, text) for _, name, text in values])

    def _outline(self, canvas: Canvas, box: QRectF, hovered: bool) -> None:
        canvas.painter.setPen(QPen(canvas.colours.text if hovered else canvas.colours.accent, 1.5))
        canvas.painter.setBrush(Qt.BrushStyle.NoBrush)
        canvas.painter.drawRoundedRect(box, 3, 3)

"""Drawing lines and bars."""

from math import ceil, floor, log10

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPen, QPolygonF

from soak_desktop.rules.working import minus
from soak_desktop.ui.charts.canvas import RIGHT, Canvas, Reading
from soak_desktop.ui.charts.chart import Axis, Plot, Point, Series
from soak_desktop.ui.kit.theme import px

_MOST_MARKERS = 24


def ticks(low: float, high: float, room: int, whole: bool = False) -> list[float]:
    """About `room` round numbers, evenly spaced, from at or below low to at or above high."""
    rough = (high - low or 1) / max(room, 1)
    power = 10.0 ** floor(log10(rough))
    step = next(power * each for each in (1, 2, 5, 10) if power * each >= rough * 0.999)
    step = max(step, 1) if whole else step
    first = floor(low / step + 1e-9)
    return [round(each * step, 10) for each in range(first, max(ceil(high / step - 1e-9), first + 1) + 1)]


def _tick_text(axis: Axis, value: float) -> str:
    return f"{value * 100:g}%" if axis.percent else minus(f"{value:,.10g}")


class PlotDrawing:
    """A spot is the place of an x value among the plot's own."""

    def __init__(self, plot: Plot) -> None:
        self._plot, self._xs = plot, plot.xs or [0.0]
        self._frame = QRectF(0, 0, 1, 1)
        self._gap = min((b - a for a, b in zip(self._xs, self._xs[1:], strict=False)), default=1)
        edge = self._gap * 0.6 if plot.kind == "bars" or len(self._xs) == 1 else 0
        self._x_range = self._xs[0] - edge, self._xs[-1] + edge
        self._y_range = 0.0, 1.0

    def spot_at(self, place: QPointF) -> int | None:
        if not self._frame.adjusted(-8, -8, 8, 8).contains(place):
            return None
        return min(range(len(self._xs)), key=lambda at: abs(self._place(self._xs[at], 0).x() - place.x()))

    def moved(self, spot: int, across: int, down: int) -> int:
        return max(0, min(spot + across + down, len(self._xs) - 1))

    def readings(self, spot: int) -> tuple[str, list[tuple[int | None, str, str]]]:
        plot, x = self._plot, self._xs[spot]
        found = [(series, point) for series in plot.series for point in series.points if point.x == x]
        return f"{plot.x.label}: {plot.x.text(x)}", [
            (series.colour, f"{series.name} {point.note}".strip(), self._value(point))
            for series, point in found
        ]

    def _value(self, point: Point) -> str:
        text = self._plot.y.text
        return text(point.y) + (" ({} to {})".format(*map(text, point.interval)) if point.interval else "")

    def _place(self, x: float, y: float) -> QPointF:
        frame, (left, right), (bottom, top) = self._frame, self._x_range, self._y_range
        return QPointF(
            frame.left() + frame.width() * (x - left) / (right - left),
            frame.bottom() - frame.height() * (y - bottom) / (top - bottom),
        )

    def paint(self, canvas: Canvas, area: QRectF, spot: int | None) -> None:
        plot = self._plot
        legend = [(series.name, self._pen(canvas, series)) for series in plot.series]
        top = canvas.legend(area, legend) + canvas.line
        self._paint_axes(canvas, area.adjusted(0, top, 0, 0))
        if spot is not None:
            x = self._place(self._xs[spot], 0).x()
            canvas.rule(QPointF(x, self._frame.top()), QPointF(x, self._frame.bottom()), canvas.colours.faint)
        for place, series in enumerate(plot.series):
            if plot.kind == "bars":
                self._paint_bars(canvas, series, place)
            else:
                self._paint_line(canvas, series)
        if spot is not None:
            heading, values = self.readings(spot)
            rows: list[Reading] = [(canvas.colours.side(at or 0), name, text) for at, name, text in values]
            canvas.readout(area, QPointF(x, self._frame.top()), heading, rows)

    def _pen(self, canvas: Canvas, series: Series) -> QPen:
        pen = QPen(canvas.colours.side(series.colour), px(8) if self._plot.kind == "bars" else 2)
        pen.setCapStyle(Qt.PenCapStyle.FlatCap)
        pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
        if series.dashed:
            pen.setDashPattern([3, 2])
        return pen

    def _paint_axes(self, canvas: Canvas, area: QRectF) -> None:
        plot, line, colours = self._plot, canvas.line, canvas.colours
        ys = [0.0, *(point.y for series in plot.series for point in series.points)]
        y_ticks = ticks(min(ys), max(ys), max(2, int(area.height() / px(46))), plot.y.whole)
        self._y_range = y_ticks[0], y_ticks[-1]
        labels = max(canvas.width(_tick_text(plot.y, each)) for each in y_ticks)
        frame = self._frame = area.adjusted(line + labels + 12, 0, -px(14), -2 * line - 8)
        for value in y_ticks:
            y = round(self._place(0, value).y()) + 0.5
            canvas.rule(
                QPointF(frame.left(), y),
                QPointF(frame.right(), y),
                colours.border if value else colours.faint,
            )
            canvas.write(
                QRectF(frame.left() - labels - 6, y - line / 2, labels, line),
                _tick_text(plot.y, value),
                RIGHT,
            )
        low, high = self._x_range
        each = canvas.width(_tick_text(plot.x, round(high))) + px(26)
        for value in ticks(low, high, int(frame.width() / each), plot.x.whole):
            if low <= value <= high:
                x = self._place(value, 0).x()
                canvas.write(QRectF(x - each / 2, frame.bottom() + 4, each, line), _tick_text(plot.x, value))
        canvas.axis_labels(area, frame, plot.x.label, plot.y.label)

    def _paint_bars(self, canvas: Canvas, series: Series, place: int) -> None:
        count, colour = len(self._plot.series), canvas.colours.side(series.colour)
        slot = min((self._place(self._gap, 0).x() - self._place(0, 0).x()) * 0.8, px(80))
        width = slot / count
        for point in series.points:
            top, foot = self._place(point.x, point.y), self._place(point.x, 0)
            left = top.x() - slot / 2 + place * width
            bar = QRectF(left, top.y(), max(1.0, width - (width > 5)), foot.y() - top.y())
            canvas.block(bar, colour, min(2.0, width / 4))

    def _paint_line(self, canvas: Canvas, series: Series) -> None:
        painter, colour = canvas.painter, canvas.colours.side(series.colour)
        bounded = [(point.x, point.interval) for point in series.points if point.interval]
        if bounded:
            band = QColor(colour)
            band.setAlpha(45)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(band)
            edges = [(x, low) for x, (low, _) in bounded] + [(x, high) for x, (_, high) in reversed(bounded)]
            painter.drawPolygon(QPolygonF([self._place(x, min(y, self._y_range[1])) for x, y in edges]))
        places = [self._place(point.x, point.y) for point in series.points]
        painter.setPen(self._pen(canvas, series))
        painter.drawPolyline(QPolygonF(places))
        if len(places) <= _MOST_MARKERS:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(colour)
            for place in places:
                painter.drawEllipse(place, px(2.6), px(2.6))

"""Long work off the window's thread, with progress and Cancel."""

from collections.abc import Callable
from contextlib import suppress
from threading import Event, Thread
from time import monotonic
from typing import Any, TypeVar

from PySide6.QtCore import QCoreApplication, Signal
from PySide6.QtWidgets import QProgressBar, QWidget

from soak_desktop.errors import SoakError
from soak_desktop.ui.kit.buttons import button
from soak_desktop.ui.kit.layouts import row
from soak_desktop.ui.kit.text import label

Result = TypeVar("Result")

_SECONDS_BETWEEN_REPORTS = 0.05


class Cancelled(Exception):
    """Raised inside the work, by its next report, once it is no longer wanted."""


class Progress:
    """Handed to the work, which calls it now and then with how much is done, out of how much."""

    def __init__(self, show: Callable[["Progress", int, int], None]) -> None:
        self.cancelled = Event()
        self._show = show
        self._shown_at = 0.0

    def __call__(self, done: int, total: int) -> None:
        if self.cancelled.is_set():
            raise Cancelled
        if monotonic() - self._shown_at > _SECONDS_BETWEEN_REPORTS:
            self._shown_at = monotonic()
            self._show(self, done, total)


class JobBar(QWidget):
    """Runs one job at a time, and is seen only while it runs. The work must not touch Qt."""

    failed = Signal(str)
    running_changed = Signal(bool)

    _advanced = Signal(object, int, int)
    _ended = Signal(object, object, object)

    def __init__(self) -> None:
        super().__init__()
        self._progress: Progress | None = None
        self._label = label(tone="muted")
        self._bar = QProgressBar()
        self._bar.setTextVisible(False)
        self.cancel_button = button("Cancel", self.cancel)
        self.setLayout(row(self._label, self._bar, self.cancel_button))
        self.hide()
        self._advanced.connect(self._show_progress)
        self._ended.connect(self._finish)
        if (app := QCoreApplication.instance()) is not None:
            app.aboutToQuit.connect(self.cancel)

    @property
    def running(self) -> bool:
        return self._progress is not None

    def start(self, text: str, work: Callable[[Progress], Result], done: Callable[[Result], object]) -> None:
        """Replaces any running job. `done` is called on the window's thread, and never after Cancel."""
        self.cancel()
        progress = self._progress = Progress(self._advanced.emit)
        self.destroyed.connect(lambda: progress.cancelled.set())
        self._label.setText(text)
        self._bar.setAccessibleName(text)
        self._bar.setRange(0, 0)
        self.show()
        self.running_changed.emit(True)
        Thread(target=self._work, args=(progress, work, done), daemon=True).start()

    def cancel(self) -> None:
        if self._progress is not None:
            self._progress.cancelled.set()
            self._stop()

    def _work(self, progress: Progress, work: Callable[[Progress], Any], done: object) -> None:
        try:
            outcome = work(progress)
        except Exception as error:
            outcome = error
        if not progress.cancelled.is_set():
            with suppress(RuntimeError):  # The window closed just now.
                self._ended.emit(progress, done, _Outcome(outcome))

    def _show_progress(self, progress: Progress, done: int, total: int) -> None:
        if progress is self._progress:
            self._bar.setRange(0, total)
            self._bar.setValue(done)

    def _finish(self, progress: Progress, done: Callable[[Any], object], outcome: "_Outcome") -> None:
        if progress is not self._progress:
            return
        self._stop()
        if isinstance(outcome.value, SoakError):
            self.failed.emit(str(outcome.value))
        elif isinstance(outcome.value, Exception):
            raise outcome.value
        else:
            done(outcome.value)

    def _stop(self) -> None:
        self._progress = None
        self.hide()
        self.running_changed.emit(False)


class _Outcome:
    """Carries a result through a signal, which would otherwise turn tuples and dicts into Qt's own."""

    def __init__(self, value: object) -> None:
        self.value = value

"""What came of each file in an import."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QDialog, QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from soak_desktop.exchange.outcomes import Outcome, counted, summary
from soak_desktop.exchange.reading import shown
from soak_desktop.ui.desk import Desk
from soak_desktop.ui.exchange import findings
from soak_desktop.ui.kit.buttons import button
from soak_desktop.ui.kit.icons import icon
from soak_desktop.ui.kit.layouts import STRETCH, column, row
from soak_desktop.ui.kit.text import ElidedLabel, caption, tip
from soak_desktop.ui.kit.theme import colours, px, theme

_NAMED_OF_THOSE_PASSED_OVER = 3


class ReportDialog(QDialog):
    """Refusals come first, then the characters that need a look."""

    def __init__(
        self, parent: QWidget, desk: Desk, results: list[Outcome], passed_over: Sequence[Path]
    ) -> None:
        super().__init__(parent)
        self._desk = desk
        self._results = sorted(results, key=lambda each: (not each.error, not each.lines))
        self.setWindowTitle("Import report")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.files = self._list()
        self.details = findings.Findings("What came of the chosen file")
        self.open_button = button("Open character", self._open)
        self.copy_button = button("Copy report", self._copy, "quiet", "copy")
        close = button("Close", self.accept, "primary")
        close.setDefault(True)
        panes = row(self.files, self.details)
        panes.setStretch(0, 2)
        panes.setStretch(1, 3)
        self.heading = ElidedLabel(summary(results), "heading")
        self.note = caption(_note(results, passed_over))
        buttons = row(self.copy_button, STRETCH, self.open_button, close)
        layout = column(column(self.heading, self.note, gap=2), panes, buttons, gap=12, margin=16)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.files.setVisible(len(results) > 1)
        wanted = (px(940), px(560)) if len(results) > 1 else (px(600), px(480))
        self.resize(min(wanted[0], parent.width()), min(wanted[1], parent.height()))
        self.files.currentItemChanged.connect(self._show_details)
        self.files.itemDoubleClicked.connect(self._open)
        theme.changed.connect(self._show_details)
        desk.campaign_opened.connect(self.close)
        self.files.setCurrentIndex(self.files.model().index(0, 0))
        self.files.setFocus()

    def _list(self) -> QTreeWidget:
        files = QTreeWidget()
        files.setAccessibleName("Imported files")
        files.setHeaderLabels(["Character", "Result"])
        files.setRootIsDecorated(False)
        files.setUniformRowHeights(True)
        files.header().setStretchLastSection(False)
        files.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        files.setColumnWidth(1, px(150))
        marks = icon("close", "danger"), icon("warning", "warn"), icon("check", "good")
        for result in self._results:
            status = result.arrival.status.capitalize() if result.arrival else "Refused"
            notes = f", {counted(len(result.lines), 'note')}" if result.lines else ""
            item = QTreeWidgetItem(files, [result.name, status + notes])
            item.setIcon(0, marks[0 if result.error else 1 if result.lines else 2])
            item.setToolTip(0, tip(shown(result.path)))
        return files

    @property
    def _chosen(self) -> Outcome:
        return self._results[self.files.currentIndex().row()]

    def _show_details(self) -> None:
        result, shades = self._chosen, colours()
        if result.arrival:
            text = findings.described(result.arrival)
        else:
            text = findings.title(result.name) + findings.section("Refused", shades.danger)
            text += findings.paragraph(result.error)
        self.details.setHtml(text + findings.section("File", shades.muted) + findings.paragraph(result.file))
        self.open_button.setEnabled(result.arrival is not None)

    def _open(self) -> None:
        if arrival := self._chosen.arrival:
            self._desk.select(arrival.character.id)
            self._desk.show_page("character")
            if len(self._results) == 1:
                self.accept()

    def _copy(self) -> None:
        entries = (
            each.error or "\n  ".join((f"{each.name} ({each.file})", *each.lines)) for each in self._results
        )
        QGuiApplication.clipboard().setText("\n".join((summary(self._results), *entries)) + "\n")
        self._desk.notice("The report is on the clipboard.")


def _note(results: list[Outcome], passed_over: Sequence[Path]) -> str:
    sentences = []
    if any(each.arrival and each.arrival.warnings for each in results):
        sentences.append("What Soak could not use or had to estimate stays listed on each character's page.")
    if passed_over:
        names = ", ".join(map(shown, passed_over[:_NAMED_OF_THOSE_PASSED_OVER]))
        more = ", …" if len(passed_over) > _NAMED_OF_THOSE_PASSED_OVER else ""
        sentences.append(f"Passed over {counted(len(passed_over), 'file')} of other kinds ({names}{more}).")
    return " ".join(sentences) or "Edit, Undo takes the whole import back."

"""Every key, listed from the same declarations that make it work."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from soak_desktop.ui.help.side_window import SideWindow
from soak_desktop.ui.kit.action import Action
from soak_desktop.ui.kit.fields import search_box
from soak_desktop.ui.kit.layouts import MARGIN, column
from soak_desktop.ui.kit.theme import font, theme


class ShortcutSheet(SideWindow):
    def __init__(self, parent: QWidget, actions: Sequence[Action]) -> None:
        super().__init__(parent, "Keyboard shortcuts", 620, 640)
        self._declared = [action for action in actions if action.shortcut]
        self.search = search_box("Find an action or a key")
        self.tree = QTreeWidget()
        self.tree.setAccessibleName("Shortcuts")
        self.tree.setColumnCount(2)
        self.tree.setHeaderHidden(True)
        self.tree.setRootIsDecorated(False)
        self.tree.setItemsExpandable(False)
        self.tree.header().setStretchLastSection(False)
        self.tree.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.tree.header().setSectionResizeMode(1, QHeaderView.ResizeMode.ResizeToContents)
        self.setLayout(column(self.search, self.tree, margin=MARGIN))
        self.tree.ensurePolished()
        self.search.textChanged.connect(self._fill)
        theme.changed.connect(self._fill)
        self._fill()

    def _fill(self) -> None:
        self.tree.clear()
        words = self.search.text().casefold().split()
        groups: dict[str, QTreeWidgetItem] = {}
        for action in self._declared:
            text, keys = action.text.rstrip("…"), _spelled(action.shortcut)
            title = f"{action.page.title()} page" if action.page not in ("", "fight") else action.menu
            if all(word in f"{title} {text} {keys}".casefold() for word in words):
                if title not in groups:
                    groups[title] = QTreeWidgetItem(self.tree, [title])
                    groups[title].setFont(0, font("strong"))
                line = QTreeWidgetItem(groups[title], [text, keys])
                line.setFont(1, font("mono"))
                line.setTextAlignment(1, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        if not groups:
            QTreeWidgetItem(self.tree, ["No shortcut matches."]).setDisabled(True)
        self.tree.expandAll()


def _spelled(shortcut: str) -> str:
    """As this system writes keys. A description such as "Alt+letter" stays as it is."""
    native = QKeySequence.SequenceFormat.NativeText
    return " or ".join(QKeySequence(keys).toString(native) or keys for keys in shortcut.split(", "))

"""A window that can stay open beside the fight."""

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QDialog, QWidget

from soak_desktop.ui.kit.theme import px


class SideWindow(QDialog):
    def __init__(self, parent: QWidget, title: str, width: int, height: int) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.resize(QSize(px(width), px(height)).boundedTo(parent.screen().availableSize() * 0.92))

    def present(self) -> None:
        was_open = self.isVisible()
        self.show()
        if was_open:
            self.activateWindow()

"""Opening the player window, and running it from the GM's own screen."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from soak_desktop.ui.kit.action import Action

if TYPE_CHECKING:
    from soak_desktop.ui.players.screen import PlayerScreen
    from soak_desktop.ui.window import MainWindow

SCREEN_NAME = "player-screen"


def screen_of(window: "MainWindow") -> "PlayerScreen":
    from soak_desktop.ui.players.screen import PlayerScreen

    return window.findChild(PlayerScreen) or PlayerScreen(window)


def _is_open(window: "MainWindow") -> bool:
    return window.findChild(QObject, SCREEN_NAME) is not None and screen_of(window).board.isVisible()


ACTIONS = (
    Action(
        "View",
        "Player window",
        "F9",
        lambda window: screen_of(window).toggle(),
        name="player-window",
        section=1,
        checked=_is_open,
    ),
    Action(
        "View",
        "Player window on the full screen",
        "Shift+F9",
        lambda window: screen_of(window).toggle_full_screen(),
        name="player-full-screen",
        section=1,
        enabled=_is_open,
        checked=lambda window: _is_open(window) and screen_of(window).board.isFullScreen(),
    ),
    Action(
        "View",
        "Blank the player window",
        "Ctrl+F9",
        lambda window: screen_of(window).toggle_blank(),
        name="player-blank",
        section=1,
        enabled=_is_open,
        checked=lambda window: _is_open(window) and screen_of(window).blank,
    ),
)

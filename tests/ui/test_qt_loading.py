import subprocess
import sys

DESCRIBE_ENUMS = """
import enum, pickle
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtWidgets import QFrame, QStyle
from PySide6.support.signature import get_signature

for owner in (Qt, QEvent, QFrame, QStyle):
    for _, kind in sorted(vars(owner).items()):
        if isinstance(kind, enum.EnumType):
            print(kind, kind.__module__, kind.__qualname__, list(kind), sorted(vars(kind)))
            for name, member in kind.__members__.items():
                found = getattr(kind, name) is kind[name] is kind(member.value)
                print(name, repr(member), found, member in kind, getattr(member, "_sort_order_", None))
print(QEvent(QEvent.Type.Paint).type() is QEvent.Type.Paint, Qt.Key.Key_A + 1)
print(pickle.loads(pickle.dumps(Qt.CheckState.Checked)) is Qt.CheckState.Checked, QEvent.Type(1234))
print(type(Qt.Key.Key_A), Qt.Key.Key_A.__objclass__)
for mistake in (lambda: QPoint("a"), lambda: QPoint().setX(), lambda: QPoint().setX(y=1)):
    try:
        mistake()
    except (TypeError, AttributeError) as error:
        print(error)
print(QPoint.setX.__doc__, get_signature(QPoint.setX))
"""


def printed_by(program):
    return subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout


def test_the_short_cuts_leave_enums_and_error_messages_as_they_were():
    ordinary = printed_by(DESCRIBE_ENUMS)
    hastened = printed_by("from soak_desktop.ui.qt_loading import load_qt; load_qt()" + DESCRIBE_ENUMS)
    assert "Key_Escape" in ordinary
    assert hastened.splitlines() == ordinary.splitlines()

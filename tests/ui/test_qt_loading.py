import subprocess
import sys

import pytest

DESCRIBE_ENUMS = """
import enum, pickle
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtWidgets import QFrame, QStyle

for owner in (Qt, QEvent, QFrame, QStyle):
    for _, kind in sorted(vars(owner).items()):
        if isinstance(kind, enum.EnumType):
            print(kind, kind.__module__, kind.__qualname__, list(kind), sorted(vars(kind)))
            print([getattr(kind, mask, None) for mask in ("_flag_mask_", "_singles_mask_", "_all_bits_")])
            if issubclass(kind, enum.Flag):
                print([(repr(each | kind(1)), list(each), repr(~each)) for each in kind], repr(kind(0)))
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
"""
DESCRIBE_A_METHOD = """
from PySide6.QtCore import QPoint
from PySide6.support.signature import get_signature

print(QPoint.setX.__doc__, get_signature(QPoint.setX))
"""


def printed_by(program):
    return subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout


@pytest.mark.parametrize(
    ("program", "word"), [(DESCRIBE_ENUMS, "Key_Escape"), (DESCRIBE_A_METHOD, "int")], ids=["enums", "method"]
)
def test_the_short_cuts_leave_pyside_as_it_was(program, word):
    ordinary = printed_by(program)
    hastened = printed_by("from soak_desktop.ui.qt_loading import load_qt; load_qt()" + program)
    assert word in ordinary
    assert hastened.splitlines() == ordinary.splitlines()

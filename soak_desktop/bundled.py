"""Where the files that ship with Soak are."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel carries resources inside the package; a checkout has them beside it.
_ROOT = _PACKAGE / "resources" if (_PACKAGE / "resources").is_dir() else _PACKAGE.parent / "resources"


def resource(*parts: str) -> Path:
    return _ROOT.joinpath(*parts)

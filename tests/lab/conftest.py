import pytest

from soak_desktop.storage.demo import create_demo


@pytest.fixture
def demo(tmp_path):
    with create_demo(tmp_path / "demo") as campaign:
        yield campaign

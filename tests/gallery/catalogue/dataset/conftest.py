import pytest


@pytest.fixture(autouse=True)
def own_downloads(settings, tmp_path):
    settings.DOWNLOADS_DIR = tmp_path / "downloads"

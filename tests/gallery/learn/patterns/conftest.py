import pytest

from gallery.learn.patterns import counting


@pytest.fixture(autouse=True)
def own_counts(tmp_path, monkeypatch):
    """The censuses stay where they are kept between runs, and the book's counts start empty."""
    monkeypatch.setattr(counting, "_folder", lambda: tmp_path / "patterns")

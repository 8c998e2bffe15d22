import pytest

from gallery.hosting import static_files


@pytest.fixture
def collections(settings, tmp_path, monkeypatch):
    """Starts a site that has one script, and gives the list of the times that it was collected."""
    (tmp_path / "source").mkdir()
    (tmp_path / "source" / "play.js").write_text("one")
    settings.DATA_DIR, settings.STATIC_ROOT = tmp_path, tmp_path / "static"
    settings.STATICFILES_DIRS = [tmp_path / "source"]
    settings.STATICFILES_FINDERS = ["django.contrib.staticfiles.finders.FileSystemFinder"]
    settings.STORAGES = settings.STORAGES | {
        "staticfiles": {"BACKEND": "gallery.site.storage.StaticFilesStorage"}
    }
    calls, call_command = [], static_files.call_command
    monkeypatch.setattr(
        static_files, "call_command", lambda *a, **named: calls.append(call_command(*a, **named))
    )
    static_files.collect_if_changed()
    return calls


def test_a_later_start_collects_nothing(collections):
    static_files.collect_if_changed()
    assert len(collections) == 1


def test_an_edited_source_is_collected(collections, tmp_path):
    (tmp_path / "source" / "play.js").write_text("two")
    static_files.collect_if_changed()
    assert {each.read_text() for each in tmp_path.glob("static/play.*.js")} == {"one", "two"}


def test_a_file_that_has_gone_is_collected_again(collections, tmp_path):
    [hashed] = tmp_path.glob("static/play.*.js")
    hashed.unlink()
    static_files.collect_if_changed()
    assert hashed.read_text() == "one"

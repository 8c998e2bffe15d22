import pytest
from starlette.routing import Route, Router

from gallery.catalogue.dataset.downloads import ROUTE, downloads_of
from gallery.catalogue.dataset.refreshing import refresh
from gallery.catalogue.dataset.sending import send_file
from puzzles.models import Series
from tests.asgi import ask, run

pytestmark = pytest.mark.django_db(transaction=True)


def get(path, **headers):
    return run(ask(Router([Route(ROUTE + "/{name}", send_file)]), path, **headers))


@pytest.fixture
def download(mines):
    refresh()
    return downloads_of(mines)[0]


def test_a_file_comes_whole_and_can_be_resumed(download):
    data, whole = download.path.read_bytes(), get(download.file_url)
    assert (whole.status, whole.body, whole.headers["cache-control"]) == (200, data, "no-cache")
    rest = get(download.file_url, range="bytes=100-", if_range=whole.headers["etag"])
    assert (rest.status, rest.body) == (206, data[100:])
    assert get(download.file_url + ".sha256").body.decode().startswith(download.made.sha256)


def test_a_file_is_withdrawn_the_moment_that_its_series_changes(download):
    Series.objects.update(count=download.series.count - 1)
    assert (download.path.exists(), get(download.file_url).status) == (True, 404)


@pytest.mark.parametrize("name", ["other.gz", "..", "a\0.gz"], ids=ascii)
def test_nothing_else_is_sent(download, name):
    assert get(f"{ROUTE}/{name}").status == 404

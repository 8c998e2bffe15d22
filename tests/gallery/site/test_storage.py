import re
from urllib.parse import urljoin

import pytest
from django.core.cache import caches
from django.core.management import call_command

from gallery import settings as real
from gallery.play import offline
from tests.pictures import colour_pictures

MOST_BYTES = 100_000
FOR_COLOUR = 6_000
"""What a palette and notes may add to that."""


@pytest.fixture(autouse=True)
def names_forgotten():
    """A process remembers its static files' names, which here are not those of other tests."""

    def forget():
        caches["template_fragments"].clear()
        offline.files.cache_clear()
        offline.release.cache_clear()

    forget()
    yield
    forget()


@pytest.mark.slow
def test_a_puzzles_files_are_hashed_compressed_kept_for_ever_and_small(
    client, mines, nonograms, settings, tmp_path
):
    settings.STORAGES, settings.STATIC_ROOT = real.STORAGES, tmp_path
    settings.WHITENOISE_AUTOREFRESH = settings.WHITENOISE_USE_FINDERS = False
    call_command("collectstatic", interactive=False, verbosity=0)
    for series in (mines, nonograms, colour_pictures("Axe")):
        wanted = set(re.findall(r'"(/static/[^"#]+)', client.get(f"/{series.slug}/1/").text))
        sizes = {}
        while wanted:
            url = wanted.pop()
            response = client.get(url, headers={"Accept-Encoding": "gzip"})
            assert "immutable" in response["Cache-Control"], url
            sizes[url] = len(response.getvalue())
            if url.endswith(".js"):
                source = client.get(url).getvalue().decode()
                imports = re.findall(r'(?:from|import) "(\.[^"]+)"', source)
                wanted |= {urljoin(url, each) for each in imports} - sizes.keys()
        assert len(sizes) > 10
        assert sum(sizes.values()) < MOST_BYTES + FOR_COLOUR * series.game.is_in_colour

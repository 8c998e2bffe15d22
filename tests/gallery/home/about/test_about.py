import re
from urllib.parse import urlsplit

import pytest
from defusedxml import ElementTree

from gallery.editing.curation.models import Collection, Member
from gallery.home.about import sitemap
from puzzles.models import Curation
from tests.playing import PASSWORD, entry_of, win

pytestmark = pytest.mark.django_db


def mapped(client):
    root = ElementTree.fromstring(client.get("/sitemap.xml").content)
    return [urlsplit(place.text).path for place in root.findall(".//{*}loc")]


def may_crawl(client, url):
    """As RFC 9309 has it, with `*` and `$`, which Python's own parser does not know."""
    rules = re.findall(r"^Disallow: (\S+)$", client.get("/robots.txt").text, re.MULTILINE)
    patterns = (re.escape(rule).replace(r"\*", ".*").replace(r"\$", "$") for rule in rules)
    return not any(re.match(pattern, url) for pattern in patterns)


def test_each_page_of_the_sitemap_is_there_and_open_to_crawlers_and_is_canonical(
    client, mines, every_nonogram, monkeypatch
):
    monkeypatch.setattr(sitemap, "PUZZLES_A_SERIES", 2)
    Curation.objects.create(series=mines, number=1, hidden=True)
    Curation.objects.create(series=mines, number=900, featured=True)
    paths = mapped(client)
    assert {"/", "/learn/nonogram/glue/", "/minesweeper/4x4/2/", "/minesweeper/4x4/900/"} < {*paths}
    assert "/minesweeper/4x4/1/" not in paths
    for path in paths:
        assert may_crawl(client, path), path
        assert f'rel="canonical" href="http://testserver{path}"' in client.get(path).text, path


def test_the_sitemap_is_bounded(client, every_nonogram, monkeypatch):
    assert len(mapped(client)) < 200
    monkeypatch.setattr(sitemap, "MOST_PAGES", 40)
    assert len(mapped(client)) == 40
    assert client.get("/sitemap.xml?p=2").status_code == 404


def test_a_crawler_that_follows_every_link_comes_to_an_end(client, mines):
    collection = Collection.objects.create(slug="few", title="Few")
    Member.objects.create(collection=collection, position=1, series=mines, number=3000)
    seen, pending = {"/minesweeper/4x4/"}, ["/minesweeper/4x4/"]
    while pending and len(seen) < 400:
        response = client.get(pending.pop())
        if "html" in response["Content-Type"]:
            links = set(re.findall(r'<a [^>]*href="(/[^"#]*)', response.text)) - seen
            fresh = {link for link in links if may_crawl(client, link)}
            seen |= fresh
            pending += fresh
    assert not pending
    assert "/learn/" in seen


def test_a_filtered_wall_and_a_puzzle_in_a_collection_point_to_their_plain_address(client, mines):
    collection = Collection.objects.create(slug="few", title="Few")
    Member.objects.create(collection=collection, position=1, series=mines, number=7)
    for url, plain in [
        ("/minesweeper/4x4/?grade=hard", "/minesweeper/4x4/"),
        ("/collections/few/minesweeper/4x4/7/", "/minesweeper/4x4/7/"),
    ]:
        assert not may_crawl(client, url)
        assert f'rel="canonical" href="http://testserver{plain}"' in client.get(url).text


def test_the_host_s_name_and_contact_are_shown_as_text(client, settings):
    assert "has not published a way" in client.get("/about/").text
    settings.SITE_NAME, settings.CONTACT = "Ada’s <b>oards", "<Ada> ada@example.com"
    for page in (client.get("/about/").text, client.get("/privacy/").text):
        assert "Ada’s &lt;b&gt;oards" in page
        assert '&lt;Ada&gt; <a href="mailto:ada@example.com">' in page
        assert "Foothold" not in page


def test_the_privacy_page_names_every_cookie_that_is_set(client, mines):
    client.get("/minesweeper/4x4/1/")
    assert "sessionid" not in client.cookies
    win(client, entry_of(mines))
    client.post("/accounts/signup/", {"username": "grace", "password1": PASSWORD})
    assert "sessionid" in client.cookies
    named = re.findall(r"<code>(\w+)</code>", client.get("/privacy/").text)
    assert set(client.cookies) <= set(named)

import re
from collections import Counter
from html import escape

import pytest
from django.contrib.sessions.models import Session

from gallery.learn.patterns.counting import refresh
from gallery.learn.patterns.templatetags.patterns import per_cent
from puzzles.catalogue import Shelf
from puzzles.models import Curation
from solver.minesweeper.patterns.counts import Counts
from solver.minesweeper.patterns.named import PATTERNS
from solver.minesweeper.patterns.tagging import replay
from tests.playing import stocked


@pytest.fixture
def dense(mines):
    series = stocked("minesweeper/9x9-20", 30)
    refresh()
    return series


def links_in(response):
    main = re.search("<main.*</main>", response.text, re.DOTALL)[0]
    return re.findall(r'<a [^>]*href="(/[^"#]*)', main)


def shapes_in(entry):
    return [
        tagger.shape(step["clues"]).drawing
        for tagger, step in replay(entry.puzzle, entry.certificate())
        if len(step["clues"]) in (2, 3) and not step["counter"]
    ]


def test_every_name_has_its_lesson_even_in_an_empty_catalogue(client, db):
    assert "/patterns/" in links_in(client.get("/learn/"))
    contents = client.get("/patterns/")
    for pattern in PATTERNS:
        assert f"/patterns/{pattern.slug}/" in links_in(contents)
        page = client.get(f"/patterns/{pattern.slug}/").text
        assert f"<h1>{escape(pattern.name)}</h1>" in page
        assert escape(pattern.idea) in page
    assert not Session.objects.exists()


def test_the_book_draws_and_ranks_what_the_certificates_use(client, dense):
    entries = Shelf(dense).entries(range(1, dense.count + 1))
    steps = Counter(drawing for entry in entries for drawing in shapes_in(entry))
    response = client.get("/patterns/shapes/?size=9x9-20")
    ranked = response.context["ranking"].frequencies.values()
    assert {each.figure.drawing: each.steps for each in ranked if each.steps} == steps
    for each in ranked:
        commoner = sum(count > each.steps for count in steps.values())
        assert each.rank == (commoner + 1 if each.steps else None)
    numbers = response.context["page"].paginator.page_range
    pages = "".join(client.get(f"/patterns/shapes/?size=9x9-20&page={n}").text for n in numbers)
    assert re.findall(r'<li><a href="/patterns/shapes/([^/]+)/"', pages) == [
        each.figure.slug for each in ranked
    ]
    ten = sum(count for _, count in steps.most_common(10))
    assert f"<strong>{ten / steps.total():.0%}</strong>" in response.text


def test_a_step_s_patterns_are_listed_by_how_many_boards_have_them(client, dense):
    entries = Shelf(dense).entries(range(1, dense.count + 1))
    for _, patterns in client.get("/patterns/?size=9x9-20").context["steps"]:
        counts = [sum(one.pattern in entry.patterns for entry in entries) for one in patterns]
        assert counts == sorted(counts, reverse=True)
        assert [one.share for one in patterns] == [count / len(entries) for count in counts]


def test_a_shape_links_to_boards_whose_proofs_use_it(client, dense):
    for figure in client.get("/patterns/").context["book"].figures.values():
        response = client.get(f"/patterns/shapes/{figure.slug}/")
        for ranking, frequency, boards in response.context["occurrences"]:
            assert bool(boards.links) == bool(frequency.steps)
            for number, url in boards.links:
                assert url in links_in(response)
                assert figure.drawing in shapes_in(Shelf(ranking.series).entry(number))


def test_a_pattern_gives_the_count_of_the_wall_that_it_leads_to(client, dense):
    for pattern in PATTERNS:
        response = client.get(f"/patterns/{pattern.slug}/")
        for series, puzzles, _, boards in response.context["uses"]:
            wall = f"{series.get_absolute_url()}?pattern={pattern.slug}&sort=difficulty"
            assert (escape(wall) in links_in(response)) == bool(puzzles) == bool(boards.links)
            assert client.get(f"/api{wall}").json()["count"] == puzzles
            entries = Shelf(series).entries([board.number for board in boards.links])
            assert all(pattern in entry.patterns for entry in entries)


def test_a_hidden_board_is_never_linked(client, dense):
    for url in ("/patterns/one-one/", "/patterns/shapes/HHs-11x/", "/patterns/b1/"):
        board = next(link for link in links_in(client.get(url)) if re.search(r"-20/\d+/", link))
        Curation.objects.create(series=dense, number=board.split("/")[-2], hidden=True)
        assert board not in links_in(client.get(url))


def test_no_request_counts_and_the_book_follows_the_catalogue(client, dense, monkeypatch):
    stocked(dense.slug, 40)
    with monkeypatch.context() as patch:
        patch.delattr(Counts, "add")
        assert "3,354 of the catalogue’s 3,364 boards" in client.get("/patterns/shapes/").text
    refresh()
    page = client.get("/patterns/shapes/").text
    assert "The proofs of 3,364 boards" in page
    assert "counted so far" not in page


def test_the_first_page_makes_few_queries(client, dense, django_assert_max_num_queries):
    client.get("/patterns/")
    with django_assert_max_num_queries(3):
        client.get("/patterns/")


@pytest.mark.parametrize("path", ["fork/", "shapes/HHH-888/", "?size=7x7-7", "hole/?size=x"])
def test_what_the_book_lacks_is_not_found(client, dense, path):
    assert client.get(f"/patterns/{path}").status_code == 404


@pytest.mark.parametrize(
    ("share", "shown"),
    [(0, "0%"), (1e-5, "<0.01%"), (3e-4, "0.03%"), (0.042, "4.2%"), (0.999, ">99%"), (1, "100%")],
)
def test_a_share_is_never_rounded_to_none_or_all(share, shown):
    assert per_cent(share) == shown

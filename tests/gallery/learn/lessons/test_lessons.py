import re
from html import escape

import pytest
from django.contrib.sessions.models import Session

from gallery.learn.lessons.path import LEARNT
from gallery.learn.lessons.syllabus import Syllabus
from gallery.play.models import Attempt
from puzzles.catalogue import Shelf
from puzzles.index.order import Order
from puzzles.models import Curation
from puzzles.publishing import publish
from solver.games import GAMES
from tests.playing import generated, stocked, win

OVERLAP = "/learn/nonogram/overlap/"
COUNTING = "/learn/minesweeper/counting/"


def links_in(response):
    main = re.search("<main.*</main>", response.text, re.DOTALL)[0]
    return set(re.findall(r'<a [^>]*href="(/[^"#]*)', main))


def another_link(response):
    return next(link for link in links_in(response) if "/another/" in link)


def test_every_lesson_is_listed_and_no_link_is_broken_in_an_empty_catalogue(client, db):
    lessons = links_in(client.get("/learn/"))
    assert lessons >= {
        f"/learn/{game.slug}/{tag.slug}/" for game in GAMES.values() for tag in game.techniques
    }
    for url in set().union(*(links_in(client.get(lesson)) for lesson in lessons)):
        assert client.get(url, follow=True).status_code == 200, url
    assert "No puzzle in the catalogue uses this" in client.get(OVERLAP).text


@pytest.mark.parametrize(
    "path", ["nonogram/chain", "chess/fork", "nonogram/_rules", "nonogram/frontier/another"]
)
def test_a_lesson_that_a_game_lacks_is_not_found(client, db, path):
    assert client.get(f"/learn/{path}/").status_code == 404


def test_practice_needs_nothing_untaught_and_starts_with_the_easiest(client, series):
    techniques, syllabus = series.game.techniques, Syllabus(series.game)
    for place, tag in enumerate(techniques):
        practice = f"{series.get_absolute_url()}?{syllabus.practice_query(tag)}"
        selection = client.get(practice).context["browse"].selection
        response = client.get(f"/learn/{series.kind}/{tag.slug}/")
        assert response.context["total"] == len(selection)
        assert (escape(practice) in links_in(response)) == bool(selection)
        entries = Shelf(series).entries(selection[:20] + selection[-20:])
        assert all(tag in entry.techniques for entry in entries)
        assert all(set(entry.techniques) <= set(techniques[: place + 1]) for entry in entries)
        assert all(entry.difficulty >= entries[0].difficulty for entry in entries)
    assert not Session.objects.exists()
    assert not Attempt.objects.exists()


def test_another_like_it_stays_in_the_lesson_and_gets_harder(client, series):
    first = series.game.techniques[0]
    page, met = client.get(f"/learn/{series.kind}/{first.slug}/"), []
    for _ in range(3):
        met.append(page.context["example"].entry)
        page = client.get(another_link(page), follow=True)
        assert page.context["lesson"] == first
    assert all(entry.techniques == [first] for entry in met)
    assert met[0].difficulty < met[1].difficulty < met[2].difficulty


def test_another_like_it_leaves_out_what_is_solved_and_says_when_nothing_is_left(client, db):
    publish(generated("minesweeper/9x9-10", 8))
    page, met = client.get(COUNTING), []
    for _ in range(page.context["total"]):
        met.append(page.context["example"].entry)
        win(client, met[-1])
        page = client.get(another_link(page), follow=True)
    assert len({entry.number for entry in met}) == len(met) > 1
    assert "No other puzzle is left to solve for this lesson." in page.text


@pytest.mark.parametrize("puzzle", ["{hardest}", "4x4/0", "4x4/99999", "9x9-10/1", "4x4/", "<b>"])
def test_a_lesson_shows_only_a_puzzle_that_practises_it(client, mines, puzzle):
    hardest = f"4x4/{Shelf(mines).select(order=Order.HARDEST)[:1][0]}"
    asked = client.get(COUNTING, {"puzzle": puzzle.format(hardest=hardest)})
    assert asked.context["example"] == client.get(COUNTING).context["example"]


def test_pure_solves_move_a_player_along_the_path(client, mines):
    assert "Begin with Counting" in client.get("/learn/").text
    page = client.get(COUNTING)
    for solves in range(LEARNT):
        assert f"{solves} of 3 solved" in page.text
        win(client, page.context["example"].entry)
        page = client.get(another_link(page), follow=True)
    assert page.context["stage"].is_learnt
    contents = client.get("/learn/").text
    assert "1 of 8 techniques learnt" in contents
    assert "Continue with 1-1" in contents


def test_a_win_after_the_walkthrough_is_no_progress(client, mines):
    entry = client.get(COUNTING).context["example"].entry
    client.post(f"{entry.get_absolute_url()}walkthrough/")
    win(client, entry)
    assert client.get(COUNTING).context["stage"].solves == 0


def test_an_example_first_uses_its_technique_at_the_step_that_it_names(series):
    syllabus = Syllabus(series.game)
    for tag in series.game.techniques:
        example = syllabus.example(tag)
        assert bool(example) == bool(syllabus.practice(tag))
        if example:
            steps = [step["technique"] for step in example.entry.certificate()]
            assert steps.index(tag.slug) + 1 == example.step


def test_an_example_needs_nothing_harder_than_its_lesson(client, nonograms):
    context = client.get(OVERLAP).context
    assert context["example"].entry.techniques[-1] == context["lesson"]


def test_a_technique_that_small_boards_lack_takes_its_example_from_larger_ones(client, nonograms):
    larger = stocked("nonogram/20x20", technique="splitting")
    assert client.get("/learn/nonogram/splitting/").context["example"].entry.series == larger


def test_a_hidden_puzzle_is_neither_the_example_nor_counted(client, nonograms):
    before = client.get(OVERLAP).context
    number = before["example"].entry.number
    Curation.objects.create(series=nonograms, number=number, hidden=True)
    after = client.get(OVERLAP).context
    assert after["example"].entry.number != number
    assert after["total"] == before["total"] - 1

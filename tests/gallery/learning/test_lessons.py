import re

import pytest
from django.contrib.sessions.models import Session

from gallery.learning.syllabus import Syllabus
from gallery.play.models import Attempt
from puzzles.models import Curation
from solver.games import GAMES
from tests.playing import stocked

OVERLAP = "/learn/nonogram/overlap/"


def links_in(response):
    main = re.search("<main.*</main>", response.text, re.DOTALL)[0]
    return set(re.findall(r'<a [^>]*href="(/[^"#]*)', main))


def test_every_lesson_is_listed_and_no_link_is_broken_in_an_empty_catalogue(client, db):
    lessons = links_in(client.get("/learn/"))
    assert lessons >= {
        f"/learn/{game.slug}/{tag.slug}/" for game in GAMES.values() for tag in game.techniques
    }
    for url in set().union(*(links_in(client.get(lesson)) for lesson in lessons)):
        assert client.get(url).status_code == 200, url
    assert "No puzzle in the catalogue uses this" in client.get(OVERLAP).text


@pytest.mark.parametrize("path", ["nonogram/chain", "chess/fork", "nonogram/_rules"])
def test_a_lesson_that_a_game_lacks_is_not_found(client, db, path):
    assert client.get(f"/learn/{path}/").status_code == 404


def test_each_count_is_that_of_the_wall_to_which_it_leads(client, series):
    for tag, total in Syllabus(series.game).totals:
        practice = f"{series.get_absolute_url()}?technique={tag.slug}"
        assert total == len(client.get(practice).context["browse"].selection)
        response = client.get(f"/learn/{series.kind}/{tag.slug}/")
        assert response.context["total"] == total
        assert (practice in links_in(response)) == (total > 0)
    assert not Session.objects.exists()
    assert not Attempt.objects.exists()


def test_an_example_first_uses_its_technique_at_the_step_that_it_names(series):
    syllabus = Syllabus(series.game)
    for tag, total in syllabus.totals:
        example = syllabus.example(tag)
        assert bool(example) == bool(total)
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

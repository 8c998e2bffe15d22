import html
import json
import re
from random import Random

import pytest
from django.contrib.sessions.models import Session

from gallery.learn.analysis import findings
from solver.core.grid import Size
from tests.minefields import EXPERT, position, scattered
from tests.playing import HTMX
from tests.reference import cases

pytestmark = pytest.mark.django_db


def paste(client, text, **options):
    return client.post("/analyse/", {"position": text}, follow=True, **options)


def odds_in(response):
    found = re.search(r'data-odds="(.*?)"', response.text)
    return found and json.loads(html.unescape(found[1]))


def test_it_opens_with_an_example_whose_safe_cells_are_all_explained(client):
    response = client.get("/analyse/")
    found = response.context["findings"]
    assert set().union(*(move.cells for move in found.moves)) == set(found.odds.safe) != set()
    assert "D2 is safe" in response.text
    assert not Session.objects.exists()


@pytest.mark.parametrize("case", cases("positions"))
def test_the_page_has_the_odds_of_the_reference_cases(client, case):
    response = paste(client, json.dumps(case))
    assert ("Inconsistent" in response.text) != case["expect"]["consistent"]
    assert odds_in(response) == case["expect"].get("mine_chance")


def test_a_pasted_position_gets_an_address_that_brings_it_back(client):
    response = paste(client, "3x2x1\r\n01?\r\n01F\r\n")
    assert response.redirect_chain == [("/analyse/?position=3x2x1.01H.01F", 302)]
    assert response.context["findings"].position == position(1, "01H", "01F")
    assert "You have to guess" in response.text


def test_expert_fits_in_a_link_and_a_larger_board_is_analysed_without_one(client):
    assert findings.link_to(scattered(EXPERT, 0.2, 0, Random(0)))
    response = paste(client, "100x100x5000\n" + ("H" * 100 + "\n") * 100)
    assert "too large for a link" in response.text
    assert "1.6 × 10<sup>3008</sup>" in response.text
    assert odds_in(response)[99][99] == 0.5


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("2x2x1\n4H\nHH", "The number at A1 needs more mines"),
        ("2x2x3\n1H\nHH", "No layout of 3 mines"),
        ("2x1x1\n1H", "Nothing left to open"),
        ("2x1x2\nHH", "Nothing left to open"),
        ("2x1x0\n00", "Nothing left to open"),
        ("5x2x0\nHHHHH\nHHHHH", "10 cells are safe"),
    ],
)
def test_each_end_of_the_range_has_its_own_words(client, text, words):
    assert words in paste(client, text).text


def test_past_the_budget_it_is_undecided(client, monkeypatch):
    monkeypatch.setattr(findings, "WEB_BUDGET", 100_000)
    tangled = scattered(Size(30, 30), 0.4, 0.5, Random(0))
    response = paste(client, json.dumps(tangled.record()))
    assert "Undecided" in response.text
    assert odds_in(response) is None


def test_safe_cells_beyond_the_listed_moves_are_counted(client, monkeypatch):
    monkeypatch.setattr(findings, "MOST_MOVES", 1)
    assert "not explained here: 3." in client.get("/analyse/").text


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "Paste a position first"),
        ("<b>hello</b>", "line 1: a position opens with WIDTHxHEIGHTxMINES"),
        ("2x2x1\n1H", "the header says 2 rows, and there are 1"),
        ("2x1x3\n1H", "from 0 to 2"),
        ("101x1x1\nH", "over the size limit"),
        ("2x1x1\n1H\n2x1x1\nH1", "more than one position"),
        pytest.param("H" * 60_000, "at most 50000 characters", id="long"),
    ],
)
def test_bad_text_is_kept_and_its_fault_is_named(client, text, cause):
    response = paste(client, text)
    assert response.status_code == 400
    assert cause in response.text
    assert html.escape(text) in response.text
    assert cause in paste(client, text, headers=HTMX).text

"""What a page is told ahead of a game, and what it is told at the end."""

import re
from dataclasses import replace

import pytest
from django.template.loader import render_to_string

from gallery.play import attempts
from gallery.play.attempts import Subject
from gallery.play.models import Attempt, Help
from gallery.play.templatetags.boards import in_words
from puzzles.catalogue import Shelf
from solver.games import GAMES
from solver.minesweeper.freeplay import RuleSet
from tests.community import client_of, finish, guest, solve
from tests.playing import HTMX, attempt_in, entry_of, onto_a_mine, send, stocked, win, winning_moves


def post(client, action):
    return client.post(f"/attempts/{Attempt.objects.get(current=True).pk}/{action}/", headers=HTMX)


def ahead_in(response):
    return re.search('data-ahead="(.*?)"', response.text)[1]


def result_of(attempt):
    return " ".join(render_to_string("play/_result.html", {"attempt": attempt}).split())


def begun_covered(client, entry):
    """The page of a closed game, for a new guest."""
    player = guest()
    client.cookies = client_of(player).cookies
    attempts.begin(player, replace(Subject.of(entry), covered=True))
    return client.get(entry.get_absolute_url())


def test_closed_games_that_counting_cannot_tell_apart_are_told_the_same(client, mines):
    seen, twins = {}, 0
    for entry in Shelf(mines).entries(range(1, 120)):
        start = entry.game.rules.start(entry.puzzle)
        told = entry.game.rules.ahead(entry.puzzle, start)
        twin = seen.setdefault((start, told, entry.puzzle.mines), entry)
        if twin is not entry:
            pages = [begun_covered(client, one) for one in (entry, twin)]
            shown = '(?s)"toolbar".*data-outcome|data-(?:ahead|puzzle)=".*?"'
            first, second = (re.findall(shown, page.text) for page in pages)
            assert (first, ahead_in(pages[0])) == (second, told)
            twins += 1
    assert twins


@pytest.mark.parametrize("rules", list(RuleSet))
def test_nothing_is_told_of_a_board_that_is_undealt_or_can_be_redealt(client, db, rules):
    url = f"/play/{rules}/9x9-10/"
    assert ahead_in(client.get(url)) == ""
    batch = {"first": 0, "moves": '[["reveal", 4, 4]]'}
    response = client.post(f"{url}moves/", batch)
    may_be_told = rules in ("no-guess", "classic") and not attempt_in(response).is_over
    assert bool(ahead_in(response)) == may_be_told


def test_nothing_is_told_of_a_closed_board_that_is_covered_or_lost(client, db):
    entry = entry_of(stocked("minesweeper/9x9-10", 1))
    assert replace(Subject.of(entry), covered=True).unbegun().ahead == ""
    assert ahead_in(begun_covered(client, entry))
    assert ahead_in(send(client, entry, [onto_a_mine(entry.puzzle)])) == ""


def test_the_same_hint_counts_once_even_in_another_try_and_the_result_names_them(client, nonograms):
    entry = entry_of(nonograms)
    send(client, entry, [])
    step = post(client, "hint").context["hint"]
    post(client, "hint")
    send(client, entry, list(step.moves))
    post(client, "hint")
    post(client, "restart")
    post(client, "hint")
    client.post(f"{entry.get_absolute_url()}walkthrough/")
    result = result_of(attempt_in(win(client, entry)))
    assert "No badge for pure logic.</strong> You had 2 hints and a walkthrough" in result


def test_only_a_lost_game_is_shown_why(client, mines):
    send(client, entry_of(mines), [])
    assert post(client, "why").status_code == 404
    assert not Help.objects.exists()


def test_a_guided_game_is_never_pure_even_the_second_time(nonograms):
    entry = entry_of(nonograms)
    first = attempts.begin(guest(), replace(Subject.of(entry), guided=True))
    second = attempts.restart(first)
    second = finish(second, winning_moves(entry.game, entry.puzzle), 9, second.created_at)
    assert (second.pure, second.helped) == (False, True)


def test_a_personal_best_is_a_win_that_beats_an_earlier_one_of_its_grade(nonograms):
    entries = Shelf(nonograms).entries(range(1, 60))
    numbers = [one.number for one in entries if one.profile.grade.slug == "easy"]
    player = guest()
    results = [
        result_of(solve(player, nonograms, number, seconds))
        for number, seconds in zip(numbers, [50, 60, 40], strict=False)
    ]
    assert ["your fastest easy puzzle" in result for result in results] == [False, False, True]


def test_a_hint_names_its_pattern_and_says_what_follows(client, mines):
    entry = entry_of(mines)
    send(client, entry, [])
    response = post(client, "hint")
    hint = response.context["hint"]
    assert f'href="/patterns/{hint.patterns[-1]}/"' in response.text
    assert f"<strong>{hint.moves[0].action.capitalize()} " in response.text


@pytest.mark.parametrize(
    ("cells", "words"),
    [
        ([(0, 1), (0, 0)], "Fill A1 and B1."),
        ([(2, 2), (2, 3), (2, 4), (2, 9)], "Fill C3–E3 and J3."),
        ([(0, 1), (1, 1), (2, 1)], "Fill B1–B3."),
        ([(0, 0), (0, 1), (1, 1), (2, 1), (2, 2)], "Fill A1, B1, B2 and 2 more."),
    ],
)
def test_a_conclusion_is_told_in_a_few_words(cells, words):
    assert in_words(GAMES["nonogram"], None, [("fill", *cell) for cell in cells]) == words

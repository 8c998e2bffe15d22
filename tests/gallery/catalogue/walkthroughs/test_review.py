import pytest
from django.test import Client
from django.urls import reverse

from gallery.catalogue.walkthroughs import review as reviews
from gallery.play.freeplay.choices import RULE_SETS, Choice
from gallery.progress.models import Solve
from solver.core.grid import Size, cell_name
from solver.core.limits import WEB_BUDGET
from solver.core.play import Move
from solver.minesweeper.odds.chances import analysis
from solver.minesweeper.position import Position
from tests.claims import minesweeper as judge
from tests.playing import (
    attempt_in,
    entry_of,
    onto_a_mine,
    send,
    stocked,
    views_of,
    win,
    winning_moves,
)

PACE = 500


def played(client, entry, moves, stalls=None):
    """A finished game whose moves came at an even pace, but for the stalls before some."""
    attempt = attempt_in(send(client, entry, moves))
    at, log = 0, []
    for number, move in enumerate(attempt.moves):
        at += (stalls or {}).get(number, PACE)
        log.append([*move, at])
    attempt.log, attempt.milliseconds = log, at
    attempt.save()
    return attempt


def page_of(client, attempt):
    return client.get(reverse("replay", args=[attempt.pk]))


def view_after(entry, moves):
    view = entry.game.rules.start(entry.puzzle)
    for move in moves:
        view = entry.game.rules.apply(entry.puzzle, view, move)
    return view


def with_a_lucky_guess(entry):
    """Winning moves, the first of which opens a cell that is not provable, and its risk."""
    puzzle = entry.puzzle
    odds = analysis(Position.of(puzzle, entry.game.rules.start(puzzle)), WEB_BUDGET)
    cell = next(c for c in odds.mined if odds.chance(c) and puzzle.layout[c] != "*")
    guess = Move("reveal", *divmod(cell, puzzle.size.width))
    return [guess, *winning_moves(entry.game, puzzle)], odds.chance(cell)


@pytest.fixture
def beginner(db):
    return entry_of(stocked("minesweeper/9x9-10", 1))


def test_a_planted_stall_comes_first_with_the_step_that_was_on_offer(client, series):
    entry = entry_of(series)
    moves = winning_moves(entry.game, entry.puzzle)
    page = page_of(client, played(client, entry, moves, {0: 3_000, 1: 9_000}))
    first, second = page.context["review"].moments
    assert (first.title, second.title) == ("Pause of 9.0 s", "Pause of 3.0 s")
    view = list(views_of(page.context["playback"]))[first.frame]
    assert view == view_after(entry, moves[:1])
    assert all(view[move.index_in(entry.puzzle.size)] in "H?" for move in first.step.moves)
    assert page.context["review"].frames[0]["reason"] == first.step.reason
    assert first.drill
    assert f"/train/{entry.game.slug}/?{first.drill}" in page.text


def test_a_planted_guess_comes_first_with_its_risk_and_the_safe_move(client, beginner, settings):
    # The claims behind a reason do not travel from the pool.
    settings.SOLVER_PROCESSES = 0
    moves, risk = with_a_lucky_guess(beginner)
    page = page_of(client, played(client, beginner, moves, {2: 9_000}))
    guess, stall = page.context["review"].moments
    assert (guess.title, guess.frame) == (f"Guess, {float(risk):.0%} risk", 0)
    assert guess.remark.startswith(f"You opened {cell_name(*moves[0][1:])} when")
    puzzle = beginner.puzzle
    mines = {cell for cell, sign in enumerate(puzzle.layout) if sign == "*"}
    judge.check(Position.of(puzzle, beginner.game.rules.start(puzzle)), mines, guess.step)
    assert guess.step.moves[-1].action == "reveal"
    assert stall.is_pause


def test_a_nonogram_marks_its_first_wrong_mark_alone_even_within_a_drag(client, nonograms):
    entry = entry_of(nonograms)
    right, other, *_ = moves = winning_moves(entry.game, entry.puzzle)
    wrong = Move("fill", *divmod(entry.game.rules.solution(entry.puzzle).index("x"), 5))
    drag = {"moves": [right, wrong, other._replace(action="cross")]}
    attempt = attempt_in(send(client, entry, [drag, wrong._replace(action="clear"), *moves]))
    attempt.log = [[*move, max(2, at)] for at, move in enumerate(attempt.moves)]
    attempt.save()
    (moment,) = page_of(client, attempt).context["review"].moments
    assert moment.remark == f"You filled {cell_name(*wrong[1:])}, which is empty in the picture."
    assert (moment.frame, moment.changes) == (0, ((right.index_in(entry.puzzle.size), "#"),))


def test_a_clean_and_even_game_has_nothing_marked(client, series):
    entry = entry_of(series)
    page = page_of(client, played(client, entry, winning_moves(entry.game, entry.puzzle)))
    assert page.context["review"].moments == []
    assert "No long pause and no slip" in page.text


def test_the_two_moments_of_a_loss_share_one_pin(client, beginner):
    attempt = played(client, beginner, [onto_a_mine(beginner.puzzle)])
    attempt.log, attempt.milliseconds = [[*attempt.moves[0], 500]], 500
    attempt.save()
    page = page_of(client, attempt)
    assert (len(page.context["review"].moments), page.text.count("--began:")) == (2, 1)


def test_the_steps_of_a_lost_puzzle_are_help_and_so_wait_to_be_asked_for(client, beginner):
    attempt = played(client, beginner, [onto_a_mine(beginner.puzzle)])
    page = page_of(client, attempt)
    why, instead = page.context["review"].frames
    assert instead["title"] == "What you could have played"
    assert not any(frame["reason"] or "moves" in frame for frame in (why, instead))
    assert Client().post(page.request["PATH_INFO"]).status_code == 404
    assert client.post(page.request["PATH_INFO"], {"step": "any"}).status_code == 400
    asked = {"step": page.context["review"].moments[0].withheld}
    shown = client.post(page.request["PATH_INFO"], asked, follow=True)
    why, instead = shown.context["review"].frames
    assert cell_name(*attempt.moves[-1][1:]) in why["reason"][-1]
    assert not instead["reason"]
    client.post(reverse("why", args=[attempt.pk]))
    client.post(reverse("restart", args=[attempt.pk]))
    assert "You had 1 step from a review, counting every try" in win(client, beginner).text
    assert Solve.objects.values_list("pure", "helped", "spoiled").get() == (False, True, False)


def test_looking_at_the_review_of_a_loss_is_no_help(client, beginner):
    attempt = played(client, beginner, [onto_a_mine(beginner.puzzle)])
    page_of(client, attempt)
    client.post(reverse("restart", args=[attempt.pk]))
    win(client, beginner)
    assert Solve.objects.get().pure
    assert page_of(client, attempt).context["review"].frames[0]["reason"]


def test_the_first_click_of_free_play_is_no_guess(client, db, seeded_deals):
    choice = Choice(RULE_SETS["no-guess"], Size(9, 9), 10)
    attempt = attempt_in(send(client, choice, [Move("reveal", 4, 4)]))
    attempt = attempt_in(send(client, choice, [onto_a_mine(attempt.puzzle)], 1))
    review = page_of(client, attempt).context["review"]
    assert [moment.frame for moment in review.moments if not moment.is_pause] == [1, 1]
    assert not any(moment.withheld for moment in review.moments)


def test_a_review_that_runs_out_of_budget_says_so(client, beginner, monkeypatch):
    attempt = played(client, beginner, with_a_lucky_guess(beginner)[0], {2: 9_000})
    monkeypatch.setattr(reviews, "SLIPS_BUDGET", 1)
    monkeypatch.setattr(reviews, "PAUSE_BUDGET", 1)
    page = page_of(client, attempt)
    (pause,) = page.context["review"].moments
    assert pause.remark.endswith(reviews.TOO_INTRICATE)
    assert "a slip may be missing" in page.text

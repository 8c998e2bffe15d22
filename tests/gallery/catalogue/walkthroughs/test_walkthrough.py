from dataclasses import replace

import pytest
from django.contrib.sessions.models import Session
from django.test import Client

from gallery.catalogue.walkthroughs import frames
from gallery.play.models import Attempt, Help
from gallery.players.models import Player
from gallery.progress.models import Solve
from puzzles.models import Curation
from solver.core.limits import WEB_BUDGET, OutOfBudget
from tests.playing import entry_of, onto_a_mine, send, views_of, win


def url_of(entry):
    return f"{entry.get_absolute_url()}walkthrough/"


def test_a_visit_spoils_nothing_and_makes_no_row(client, series):
    entry = entry_of(series)
    assert url_of(entry) in client.get(entry.get_absolute_url()).text
    response = client.get(url_of(entry))
    assert "See the whole solution?" in response.text
    assert "data-shows" not in response.text
    assert "playback" not in response.context
    assert not any(model.objects.exists() for model in (Session, Player, Attempt))


def test_accepting_it_shows_it_and_makes_the_solve_a_helped_one(client, series):
    entry = entry_of(series)
    assert "playback" in client.post(url_of(entry), follow=True).context
    win(client, entry)
    solve = Solve.objects.get()
    assert (solve.helped, solve.pure) == (True, False)


def test_accepting_it_opens_no_other_puzzle_and_to_nobody_else(client, mines):
    client.post(url_of(entry_of(mines)))
    assert "playback" not in client.get(url_of(entry_of(mines, 2))).context
    assert "playback" not in Client().get(url_of(entry_of(mines))).context


def test_one_opened_from_a_lesson_leads_back_to_it(client, mines):
    url = url_of(entry_of(mines))
    back = f'href="/learn/minesweeper/counting/board/?puzzle={mines.shape}/1">Back to the lesson'
    assert back in client.get(f"{url}?lesson=counting").text
    assert back in client.post(f"{url}?lesson=counting", follow=True).text
    assert "Back to the game" in client.get(f"{url}?lesson=overlap").text


def test_it_is_free_after_a_win(client, series):
    entry = entry_of(series)
    win(client, entry)
    assert "playback" in client.get(url_of(entry)).context
    client.post(url_of(entry))
    assert not Help.objects.exists()


def test_a_loss_does_not_make_it_free(client, mines):
    entry = entry_of(mines)
    send(client, entry, [onto_a_mine(entry.puzzle)])
    assert "playback" not in client.get(url_of(entry)).context


def test_a_hidden_puzzle_has_none_and_other_methods_are_refused(client, mines):
    assert client.put(url_of(entry_of(mines))).status_code == 405
    Curation.objects.create(series=mines, number=1, hidden=True)
    assert client.post(url_of(entry_of(mines))).status_code == 404


@pytest.mark.parametrize("number", [1, 2, 3000])
def test_each_step_is_shown_on_the_board_before_its_moves(series, number):
    entry = entry_of(series, number)
    game, puzzle = entry.game, entry.puzzle
    playback = frames.walkthrough_of(game, puzzle)
    steps, (first, *shown, last) = playback.frames[1:-1], views_of(playback)
    assert [step["technique"] for step in steps] == [s["technique"] for s in entry.certificate()]
    view = game.rules.start(puzzle)
    assert first == view
    for step, before in zip(steps, shown, strict=True):
        assert before == view
        assert step["reason"]
        assert step["clues"]
        for move in step["moves"]:
            view = game.rules.apply(puzzle, view, move)
    assert last == game.rules.solution(puzzle)


def test_a_step_links_to_the_page_of_its_pattern(client, mines):
    response = client.post(url_of(entry_of(mines)), follow=True)
    slugs = {
        slug for frame in response.context["playback"].frames for slug in frame.get("patterns", ())
    }
    assert slugs
    for slug in slugs:
        assert f'data-pattern="{slug}" href="/patterns/{slug}/"' in response.text


def told_by(walkthrough, game):
    return replace(game, explaining=replace(game.explaining, walkthrough=walkthrough))


def test_the_telling_is_held_to_a_requests_budget(mines):
    entry, budgets = entry_of(mines), []

    def note_budget(puzzle, certificate, budget=None):
        budgets.append(budget)
        return iter(())

    frames.walkthrough_of(told_by(note_budget, entry.game), entry.puzzle)
    assert budgets == [WEB_BUDGET]


def test_a_proof_that_is_too_long_to_tell_is_cut_short(nonograms, monkeypatch):
    entry = entry_of(nonograms)
    monkeypatch.setattr(frames, "MAX_CHARACTERS", 300)
    *told, last = frames.walkthrough_of(entry.game, entry.puzzle).frames
    assert last["title"] == "Cut short"
    assert 0 < sum(len(line) for frame in told[1:] for line in frame["reason"]) <= 300


def test_a_step_that_runs_out_of_budget_ends_it(mines):
    entry = entry_of(mines)

    def give_up(puzzle, certificate, budget):
        raise OutOfBudget

    playback = frames.walkthrough_of(told_by(give_up, entry.game), entry.puzzle)
    assert [frame["title"] for frame in playback.frames] == ["The start", "Cut short"]


def test_a_proof_that_a_request_cannot_afford_is_cut_short_at_once(series, monkeypatch):
    entry = entry_of(series)
    monkeypatch.setattr(frames, "WEB_BUDGET", 1)
    playback = frames.walkthrough_of(entry.game, entry.puzzle)
    assert [frame["title"] for frame in playback.frames] == ["The start", "Cut short"]

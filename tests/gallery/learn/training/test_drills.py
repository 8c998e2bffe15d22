"""What a drill is, held against brute force, and what the site does with an answer."""

import random
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from gallery.hosting.pruning import prune_guests
from gallery.learn.ratings.models import Rating
from gallery.learn.ratings.topics import topics_of
from gallery.learn.training import choosing
from gallery.learn.training.drill import Drill
from gallery.learn.training.models import Answer, Revision
from gallery.learn.training.revising import GAPS
from gallery.players.models import Player
from puzzles.catalogue import Shelf
from puzzles.models import Curation
from solver.core.drills import hardest
from solver.core.limits import WEB_BUDGET
from solver.core.play import Move
from solver.minesweeper.position import Position
from tests.drilling import ask, drill_once, reply, right_move, ticket_for, wrong_move
from tests.minefields import agreeing
from tests.playing import PASSWORD, attempt_in, entry_of, onto_a_mine, send, stocked, win

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def seeded():
    random.seed(0)


def drills_in(series, numbers):
    return [drill for entry in Shelf(series).entries(numbers) for drill in Drill.all_of(entry)]


def moves_in(drill):
    width, height = drill.entry.puzzle.size
    cells = [(row, column) for row in range(height) for column in range(width)]
    cells = [cell for cell, sign in zip(cells, drill.view, strict=True) if sign == drill.open_sign]
    return [Move(action.slug, *cell) for action in drill.actions for cell in cells]


def test_a_minesweeper_move_is_right_exactly_when_every_layout_agrees(mines):
    for drill in drills_in(mines, range(1, 25)):
        size = drill.entry.puzzle.size
        layouts = list(agreeing(Position.of(drill.entry.puzzle, drill.view)))
        for move in moves_in(drill):
            values = {move.index_in(size) in layout for layout in layouts}
            assert drill.is_right(move) == (values == {move.action == "flag"})


def test_a_nonogram_move_is_right_exactly_when_one_line_proves_it(nonograms):
    def proved(clue, line, at):
        pictures = (f"{bits:04b}".replace("1", "#").replace("0", "x") for bits in range(16))
        return {
            picture[at]
            for picture in pictures
            if tuple(map(len, picture.replace("x", " ").split())) == clue
            and all(mark in ("?", true) for mark, true in zip(line, picture, strict=True))
        }

    for drill in drills_in(nonograms, range(1, 25)):
        puzzle, view = drill.entry.puzzle, drill.view
        if drill.round.steps[0]["technique"] != "contradiction":
            for action, row, column in moves_in(drill):
                across = proved(puzzle.row_clues[row], view[4 * row : 4 * row + 4], column)
                down = proved(puzzle.column_clues[column], view[column::4], row)
                expected = {"#" if action == "fill" else "x"} in (across, down)
                assert drill.is_right(Move(action, row, column)) == expected


def test_a_position_offers_its_step_and_nothing_simpler_and_its_reason_is_of_it(series):
    game = series.game
    family = {"one-two": "one-one", "one-two-one": "one-one", "one-two-two-one": "one-one"}
    for drill in drills_in(series, range(1, 40)):
        step = drill.round.steps[-1]
        if hint := game.explaining.hint(drill.entry.puzzle, drill.view, WEB_BUDGET):
            simplest, own = (family.get(slug, slug) for slug in (hint.technique, step["technique"]))
            assert simplest == own
        assert all(map(drill.is_right, drill.drilling.moves_of(step)))
        assert set(drill.reason_for(step).moves) == set(drill.drilling.moves_of(step))


def test_without_a_topic_a_drill_is_the_crux_and_near_the_difficulty(every_minesweeper):
    for difficulty in (8, 28, 50):
        drill = choosing.choose(every_minesweeper.game, difficulty, None, None)
        assert drill.round == hardest(each.round for each in Drill.all_of(drill.entry))
        assert abs(drill.round.difficulty - difficulty) <= 6


def test_each_technique_and_pattern_that_the_catalogue_has_can_be_trained(
    client, every_minesweeper
):
    missing = []
    for topic in topics_of(every_minesweeper.game).values():
        if drill := ask(client, "minesweeper", topic.query).get("drill"):
            assert drill.share_showing(topic) > 0
        else:
            missing.append(topic)
    for topic in missing:
        assert not len(
            Shelf(every_minesweeper).select(choosing._filters_for(every_minesweeper.game, topic))
        )
    assert not Player.objects.exists()


def test_no_drill_is_of_a_picture_that_is_already_won(client, nonograms):
    for _ in range(10):
        drill = ask(client, "nonogram", "?technique=finished-line")["drill"]
        assert nonograms.game.rules.outcome(drill.entry.puzzle, drill.view) == "playing"


def test_a_topic_that_small_boards_lack_comes_from_a_larger_one(client, nonograms):
    assert "No such drill yet" in client.get("/train/nonogram/?technique=joining").text
    larger = stocked("nonogram/15x15", technique="joining")
    assert ask(client, "nonogram", "?technique=joining")["drill"].entry.series == larger
    assert client.get("/train/nonogram/?technique=chain").status_code == 400


def test_a_drill_s_page_gives_away_neither_the_layout_nor_the_puzzle(client, mines):
    response = client.get("/train/minesweeper/")
    assert response.context["drill"].entry.get_absolute_url() not in response.text
    assert "foothold-reason" not in response.text


def test_a_guess_that_happens_to_be_safe_is_wrong_and_is_told_so(client, mines):
    drill, guess = next(
        (drill, move)
        for drill in drills_in(mines, range(1, 20))
        for move in moves_in(drill)
        if move.action == "reveal" and drill.is_true(move) and not drill.is_right(move)
    )
    response = reply(client, ticket_for(drill), guess)
    assert "happens to be true, but no step here proves it" in response.text
    assert drill.entry.get_absolute_url() in response.text
    assert not Answer.objects.get().right
    assert Rating.objects.get().value < 1500


def test_a_repeated_request_or_a_second_tab_counts_once(client, series):
    page = ask(client, series.kind)
    first = reply(client, page, wrong_move(page["drill"])).context
    again = reply(client, page, right_move(page["drill"])).context
    assert first["verdict"].heading == again["verdict"].heading == "Wrong"
    assert Rating.objects.get().results == 1


def test_an_answer_that_is_no_move_of_the_drill_is_refused_and_counts_for_nothing(client, mines):
    page = ask(client, "minesweeper")
    shown = divmod(page["drill"].view.index("0"), 4)
    for move in (Move("reveal", *shown), Move("reveal", 9, 9), Move("fill", 0, 0)):
        assert reply(client, page, move).status_code == 400
    forged = {"ticket": page["ticket"].signed[:-2]}
    assert client.post("/train/minesweeper/answer/", forged).status_code == 400
    Curation.objects.create(series=mines, number=page["drill"].entry.number, hidden=True)
    assert reply(client, page, None).status_code == 404
    assert not Answer.objects.exists()


def test_a_drill_is_never_of_a_puzzle_that_is_hidden_begun_or_drilled(client):
    series = stocked("minesweeper/9x9-10", 4)
    Curation.objects.create(series=series, number=1, hidden=True)
    send(client, entry_of(series, 2), [["flag", 8, 8]])
    drilled = {drill_once(client, "minesweeper", True)["drill"].entry.number for _ in range(2)}
    assert drilled == {3, 4}
    assert ask(client, "minesweeper").get("drill") is None


def test_what_was_missed_comes_back_at_growing_gaps_in_other_positions(client, every_minesweeper):
    missed = drill_once(client, "minesweeper", False, "?technique=counting")["drill"]
    returns = []
    for place in range(sum(GAPS) + len(GAPS) + 3):
        page = ask(client, "minesweeper")
        reply(client, page, right_move(page["drill"]))
        if page["revising"]:
            assert page["drill"].round.steps[0]["technique"] == "counting"
            assert page["drill"].entry != missed.entry
            returns.append(place)
    assert returns == [2, 11, 36]
    assert not Revision.objects.exists()


@pytest.mark.parametrize("grasp", [-1, 3])
def test_what_is_not_shown_or_far_too_hard_is_not_revised(client, mines, grasp):
    drill_once(client, "minesweeper", False, "?technique=chain")
    Rating.objects.update(grasp={"chain": grasp})
    Revision.objects.update(wait=0)
    page = ask(client, "minesweeper")
    assert (page["revising"], page["drill"].round.steps[0]["technique"]) == (None, "counting")


def test_a_run_gets_harder_survives_a_reload_and_ends_at_the_third_mistake(
    client, every_minesweeper
):
    url, difficulties = "/train/minesweeper/run/", []
    assert "How far can you get?" in client.get(url).text
    for right in [True] * 12 + [False] * 3:
        client.post(url)
        page = client.get(url).context
        assert client.get(url).context["drill"].address == page["drill"].address
        difficulties.append(page["drill"].round.difficulty)
        move = (right_move if right else wrong_move)(page["drill"])
        reply(client, page, move)
        response = reply(client, page, move)
    assert "The run is over, with 12 right" in response.text
    assert max(difficulties[:2]) < min(difficulties[5:7]) < min(difficulties[-3:])
    assert "Your best run: 12 right" in client.get("/learn/").text
    assert Player.objects.get().runs.count() == 1


def test_a_run_goes_on_when_its_drill_s_puzzle_is_hidden(client, mines):
    first = client.post("/train/minesweeper/run/", follow=True).context["drill"]
    Curation.objects.create(series=mines, number=first.entry.number, hidden=True)
    page = client.get("/train/minesweeper/run/").context
    assert (page["drill"].entry.number != first.entry.number, page["run"].mistakes) == (True, 0)


def test_only_a_first_try_is_rated(client, mines):
    won, lost = Shelf(mines).entries([1, 2])
    win(client, won)
    after_win = Rating.objects.get()
    assert after_win.value > 1500
    assert {each.topic.slug for each in after_win.strengths if each.met} >= {
        tag.slug for tag in won.techniques
    }
    attempt = attempt_in(send(client, lost, [onto_a_mine(lost.puzzle)]))
    after_loss = Rating.objects.get()
    assert after_loss.value < after_win.value
    assert any(each.missed for each in after_loss.strengths)
    client.post(f"/attempts/{attempt.pk}/restart/")
    win(client, lost)
    drilled = drill_once(client, "minesweeper", True)["drill"].entry
    win(client, drilled)
    assert Rating.objects.get().results == 3


def test_training_follows_a_guest_into_an_account_and_goes_with_it(client, mines, ada):
    elsewhere = Client()
    elsewhere.force_login(ada)
    page = ask(client, "minesweeper")
    for each in (client, elsewhere):
        reply(each, page, wrong_move(page["drill"]))
    drill_once(client, "minesweeper", True)
    client.post("/train/minesweeper/run/")
    client.post("/accounts/login/", {"login": "ada", "password": PASSWORD})
    player = Player.objects.get()
    counts = (player.answers.count(), player.revisions.count(), player.runs.count())
    assert (player.ratings.get().results, counts) == (3, (2, 1, 1))
    ada.delete()
    assert [model.objects.count() for model in (Rating, Answer, Revision)] == [0, 0, 0]


def test_a_run_goes_on_when_another_drill_has_used_up_its_puzzle(client, mines):
    first = client.post("/train/minesweeper/run/", follow=True).context["drill"]
    same = {"series": mines, "number": first.entry.number}
    Player.objects.get().answers.create(round=first.round.number + 1, right=True, **same)
    assert client.get("/train/minesweeper/run/").context["drill"].entry != first.entry


def test_a_topic_with_no_drill_left_does_not_hold_up_the_others(client):
    stocked("minesweeper/9x9-10", 4)
    client.post("/train/minesweeper/run/")
    for topic in ("pattern=two-two-two-corner", "technique=counting"):
        Player.objects.get().revisions.create(kind="minesweeper", topic=topic, wait=0)
    assert ask(client, "minesweeper")["revising"] is None
    assert ask(client, "minesweeper")["revising"].slug == "counting"


def test_a_guest_who_only_drills_is_not_pruned(client, mines):
    drill_once(client, "minesweeper", True)
    long_ago = timezone.now() - timedelta(40)
    Player.objects.update(created_at=long_ago)
    assert prune_guests(timedelta(30)) == 0
    Player.objects.get().help.update(taken_at=long_ago)
    assert prune_guests(timedelta(30)) == 1

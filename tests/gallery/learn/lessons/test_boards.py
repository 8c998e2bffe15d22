"""Every step's board turns on the step's technique, and is named by it."""

import pytest
from django.urls import reverse

import solver
from gallery.learn.lessons.boards import Boards
from puzzles.catalogue import Shelf
from puzzles.index.filters import Filters
from puzzles.index.order import Order
from puzzles.models import Curation
from puzzles.publishing import census_series, publish
from solver.core.grid import Size
from solver.core.limits import WEB_BUDGET
from solver.core.play import Move
from solver.core.profile import Grade
from solver.games import GAMES
from solver.minesweeper.engine.steps import simplest_steps
from solver.minesweeper.position import Position
from tests.playing import HTMX, attempt_in, generated, send, stocked, win

COUNTING = "/learn/minesweeper/counting/board/"


def every_minesweeper():
    census_series(GAMES["minesweeper"], Size(5, 5))


def nonograms_of_two_sizes():
    census_series(GAMES["nonogram"], Size(5, 5))
    for technique in ("joining", "splitting"):
        stocked("nonogram/10x10", 12, technique)


def small_ones_in_colour():
    for tag in GAMES["colour-nonogram"].techniques[-5:]:
        stocked("colour-nonogram/6x6", 8, tag.slug)


CATALOGUES = {
    "minesweeper": every_minesweeper,
    "nonogram": nonograms_of_two_sizes,
    "colour-nonogram": small_ones_in_colour,
}


def board_at(client, url):
    return client.get(url, follow=True).context.get("board")


def hint_headings(client, entry):
    attempt, headings = attempt_in(send(client, entry, [])), []
    while not attempt.is_over:
        response = client.post(reverse("hint", args=[attempt.pk]), headers=HTMX)
        headings.append(response.text.partition("<strong>")[2].partition("<")[0])
        attempt = attempt_in(
            send(client, entry, response.context["hint"].moves, attempt.move_count)
        )
    return headings


@pytest.mark.parametrize("kind", CATALOGUES)
def test_every_step_s_board_gets_a_hint_headed_by_its_name_and_none_from_later(client, db, kind):
    CATALOGUES[kind]()
    names = [tag.name for tag in GAMES[kind].techniques]
    for place, tag in enumerate(GAMES[kind].techniques):
        board = board_at(client, f"/learn/{kind}/{tag.slug}/board/")
        headings = hint_headings(client, board.entry)
        assert headings.index(tag.name) + 1 == board.hint
        assert set(headings) <= {*names[: place + 1], *(later.name for later in board.later)}
        assert not (board.later and board.entry.series.is_census)


def test_no_minesweeper_step_s_board_can_be_won_by_the_earlier_steps_alone(every_minesweeper):
    game, known = every_minesweeper.game, set()
    *by_numbers, mine_count = game.techniques
    for tag in by_numbers:
        puzzle = Boards(game, tag).for_player(None).entry.puzzle
        view, mines = game.rules.start(puzzle), set()
        while steps := [
            step
            for step in simplest_steps(
                puzzle.size, view, Position.of(puzzle, view).mines, list(mines), WEB_BUDGET
            )
            if step.technique in known
        ]:
            mines.update(steps[0].mines)
            for cell in steps[0].safe:
                view = game.rules.apply(puzzle, view, Move("reveal", *cell))
        assert game.rules.outcome(puzzle, view) == "playing", tag.slug
        known.add(tag.slug)
    last = Boards(game, mine_count).for_player(None).entry.puzzle
    assert solver.certify(last.record())["needs_counter"]


def test_a_small_catalogue_offers_the_board_that_needs_least_from_later_and_says_so(client, db):
    game = GAMES["minesweeper"]
    series = stocked("minesweeper/9x9-10", 6, "subtraction")
    page = client.get(COUNTING, follow=True)
    hardest = [entry.techniques[-1] for entry in Shelf(series).entries(range(1, 7))]
    assert page.context["board"].later[-1] == min(hardest, key=game.techniques.index)
    assert "This board also needs" in page.text


def test_the_board_stays_until_it_is_won_helped_or_hidden(client, mines):
    def ways_to_use_it_up():
        yield lambda entry: win(client, entry)
        yield lambda entry: client.post(f"{entry.get_absolute_url()}walkthrough/")
        yield lambda entry: Curation.objects.create(series=mines, number=entry.number, hidden=True)

    met = []
    for use_up in ways_to_use_it_up():
        met.append(entry := board_at(client, COUNTING).entry)
        send(client, entry, [])
        assert board_at(client, COUNTING).entry == entry
        use_up(entry)
    assert len({entry.number for entry in (*met, board_at(client, COUNTING).entry)}) == 4


def test_another_board_goes_on_through_them_all_and_then_none_is_left(client, db):
    publish(generated("minesweeper/9x9-10", 12))
    board, met = board_at(client, COUNTING), []
    while board.entry not in met:
        met.append(board.entry)
        board = board_at(client, f"{COUNTING}?after={board.place}")
    assert len(met) > 2
    for entry in Shelf(board.entry.series).entries(range(1, 13)):
        win(client, entry)
    assert "No board for this step" in client.get(COUNTING).text


def test_a_lesson_s_address_may_name_its_board(client, mines):
    second = board_at(client, f"{COUNTING}?after={board_at(client, COUNTING).place}")
    assert board_at(client, f"/learn/minesweeper/counting/?puzzle={second.place}") == second


@pytest.mark.parametrize("puzzle", ["{easy}", "4x4/0", "4x4/99999", "9x9-10/1", "4x4/", "<b>"])
def test_a_step_shows_only_a_puzzle_that_turns_on_it(client, mines, puzzle):
    [easy] = Shelf(mines).select(Filters(grades=(Grade.EASY,)), order=Order.RISING)[:1]
    url = "/learn/minesweeper/one-one/board/"
    asked = board_at(client, f"{url}?puzzle={puzzle.format(easy=f'4x4/{easy}')}")
    assert asked == board_at(client, url) is not None

"""The colour game's lessons say what its engine says, and its drills judge paint and notes."""

import pytest

from gallery.learn.lessons.boards import Boards
from gallery.learn.training.drill import Drill
from puzzles.formats import Credit
from puzzles.importing import store
from puzzles.models import Series
from puzzles.stocking import stock_series
from solver.colour_nonogram import rules
from solver.colour_nonogram.engine.board import board_of, set_marks, sets_of
from solver.colour_nonogram.engine.rounds import blank_desk, study
from solver.colour_nonogram.game import COLOUR_NONOGRAM as GAME
from solver.colour_nonogram.puzzle import SIGNS, ColourNonogram
from solver.core.limits import WEB_BUDGET
from solver.core.palette import STANDARD
from solver.core.play import Move
from solver.generation.vetting import vet
from solver.nonogram.engine.bits import positions_in
from solver.runtime.runners import here
from tests.colour_nonograms import by_lines, drawn, placements
from tests.drilling import ask, reply, right_move, ticket_for
from tests.gallery.learn.lessons.test_diagrams import diagrams
from tests.pictures import colour_pictures
from tests.playing import entry_of

ON_A_WHOLE_PUZZLE = ["missing-colour", "cross-check", "ruling-out", "contradiction"]
ON_ONE_LINE = [tag.slug for tag in GAME.techniques if tag.slug not in ON_A_WHOLE_PUZZLE]


@pytest.mark.parametrize("slug", ON_ONE_LINE)
def test_a_line_is_settled_by_its_lesson_s_technique_and_its_tries_are_true(slug):
    found = diagrams(GAME, slug, "line")
    assert found
    for diagram in found:
        clue = tuple((int(each[:-1]), SIGNS.index(each[-1])) for each in diagram["clue"].split())
        before = diagram["before"]
        # Every crossing clue has both colours, so none of them helps.
        puzzle = ColourNonogram(STANDARD[:2], (clue, ()), (((1, 1), (1, 2)),) * len(before))
        desk = blank_desk(board := board_of(puzzle, WEB_BUDGET))
        set_marks(board, sets_of(puzzle, before + "?" * len(before)))
        assert GAME.techniques[study(board, desk, 0, True)].slug == slug, diagram
        marks = {at: SIGNS[v] for v in range(3) for at in positions_in(desk.offered, 0, v)}
        assert "".join(marks.get(at, sign) for at, sign in enumerate(before)) == diagram["after"]
        sets = tuple(rules.values_at(sign, 7) for sign in before)
        ways = ["".join(SIGNS[v] for v in values) for _, values in placements(clue, sets)]
        assert diagram["tries"] in ({}, {"left": ways[0], "right": ways[-1]})


def painting_in(slug):
    (diagram,) = diagrams(GAME, slug, "painting")
    notes = {ord(sign.upper()): rules.NOTES + (1 << SIGNS.index(sign)) for sign in "ab"}
    views = [rows.replace(" ", "").translate(notes) for rows in diagram["views"].values()]
    return drawn(*diagram["rows"]), views


def hinted(puzzle, view):
    hint = GAME.explaining.hint(puzzle, view, WEB_BUDGET)
    for move in hint.moves:
        view = rules.apply(puzzle, view, move)
    return hint.technique, view


@pytest.mark.parametrize("slug", ON_A_WHOLE_PUZZLE[:-1])
def test_each_view_of_a_painting_is_the_next_hint_and_the_first_has_the_lesson_s_name(slug):
    puzzle, views = painting_in(slug)
    steps = [hinted(puzzle, view) for view in views[:-1]]
    assert (steps[0][0], [view for _, view in steps]) == (slug, views[1:])


def test_the_contradiction_is_the_hint_and_what_is_supposed_breaks_a_line():
    puzzle, (supposed, outcome) = painting_in("contradiction")
    assert hinted(puzzle, rules.start(puzzle)) == ("contradiction", outcome)
    sets = [rules.values_at(sign, 7) for sign in supposed]
    assert not placements(puzzle.row_clues[1], tuple(sets[4:8]))
    assert not all(by_lines(puzzle, [sets[0]] + [7] * 15))


def test_the_rules_show_a_fair_puzzle_and_its_solution():
    puzzle, views = painting_in("_rules")
    assert views == [rules.start(puzzle), GAME.rules.solution(puzzle)]


@pytest.fixture
def drills(db):
    """By technique, the drills of a puzzle that needs notes and a contradiction."""
    puzzle = drawn("xxabxxx", "abxxxxx", "aaxxxxx", "xxaaxxx")
    [publication] = store([(vet(puzzle.record(), WEB_BUDGET), Credit())], "")
    found = Drill.all_of(entry_of(publication.series))
    return {drill.round.steps[0]["technique"]: drill for drill in reversed(found)}


@pytest.mark.parametrize(
    ("technique", "move", "heading"),
    [
        ("ruling-out", ("not-2", 0, 0), "Right"),
        ("ruling-out", ("not-1", 0, 0), "A guess"),
        ("ruling-out", ("not-0", 0, 0), "Wrong"),
        ("contradiction", ("not-1", 0, 0), "Right"),
        ("contradiction", ("cross", 0, 0), "Right"),
        ("contradiction", ("paint-2", 0, 0), "Wrong"),
    ],
)
def test_a_note_and_a_move_on_a_noted_cell_are_judged(client, drills, technique, move, heading):
    assert drills[technique].takes_notes
    page = reply(client, ticket_for(drills[technique]), Move(*move))
    assert page.context["verdict"].heading == heading


@pytest.mark.parametrize(
    ("technique", "move", "cause"),
    [
        ("full-line", ("not-2", 2, 0), "a note is not enough"),
        ("full-line", ("paint-3", 0, 0), "not a move in a nonogram of 2 colours"),
        ("contradiction", ("not-2", 0, 0), "noted already"),
        ("contradiction", ("paint-1", 0, 6), "settled already"),
    ],
)
def test_what_is_no_answer_is_refused_and_costs_nothing(client, drills, technique, move, cause):
    refusal = reply(client, ticket_for(drills[technique]), Move(*move))
    assert (refusal.status_code, cause in refusal.text) == (400, True)
    again = reply(client, ticket_for(drills[technique]), right_move(drills[technique]))
    assert again.context["verdict"].heading == "Right"


def test_every_step_of_every_round_is_a_right_answer(drills):
    for drill in Drill.all_of(drills["contradiction"].entry):
        for move in (move for step in drill.round.steps for move in drill.drilling.moves_of(step)):
            drill.check(move)
            assert (drill.is_right(move), drill.is_true(move)) == (True, True)


def test_a_drill_comes_from_the_smallest_pictures_that_are_left(client, db):
    colour_pictures("Whale", "Mouse", "Chick out walking")
    sides = []
    for _ in range(3):
        page = ask(client, GAME.slug)
        sides.append(max(page["drill"].entry.puzzle.size))
        reply(client, page, right_move(page["drill"]))
    assert sides == [12, 19, 24]


@pytest.mark.slow
def test_the_default_pictures_have_a_board_for_every_step_that_needs_nothing_later(db):
    stock_series(Series(kind=GAME.slug, shape="pictures"), here)
    boards = {tag.slug: Boards(GAME, tag).for_player(None) for tag in GAME.techniques}
    assert not any(board.later for board in boards.values())
    large = [slug for slug, board in boards.items() if max(board.entry.puzzle.size) > 15]
    assert large == ["line-analysis"]


def test_there_is_no_coach_and_none_is_offered(client, db):
    colour_pictures("Axe")
    assert client.get(f"/start/{GAME.slug}/").status_code == 404
    for url in (f"/learn/{GAME.slug}/", f"/{GAME.slug}/pictures/1/", "/nonogram/", "/"):
        assert f'"/start/{GAME.slug}/"' not in client.get(url).text

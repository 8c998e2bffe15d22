"""Every diagram says what the engines and brute force say."""

from itertools import product

import pytest
from django.template.loader import render_to_string
from django.test.signals import template_rendered

from gallery.learn.lessons.syllabus import lessons_of
from solver.core.grid import Size, cell_name
from solver.core.limits import WEB_BUDGET
from solver.games import GAMES
from solver.minesweeper.engine.steps import simplest_steps
from solver.minesweeper.odds.frontier import demand_of
from solver.nonogram.puzzle import Nonogram, clue_of
from solver.nonogram.techniques import TECHNIQUES
from tests.minefields import agreeing, position
from tests.solver.nonogram.engine.test_lines import step

MINESWEEPER, NONOGRAM = GAMES["minesweeper"], GAMES["nonogram"]


def diagrams(game, slug, tag):
    """The arguments of each use of a template tag in a lesson."""
    found = []

    def note(context, template, **kwargs):
        if template.name == "learn/lessons/_diagram.html" and tag in context:
            found.append(context[tag])

    template_rendered.connect(note)
    render_to_string(f"learn/lessons/{game.slug}/{slug}.html", {"game": game})
    template_rendered.disconnect(note)
    return found


def slugs(tags):
    return [tag.slug for tag in tags]


def pages(game):
    return ["_rules", *slugs(lessons_of(game))]


def seen_in(diagram):
    plain = str.maketrans("smo", "HHH")
    return position(diagram["mines"], *(row.translate(plain) for row in diagram["rows"]))


def marked(diagram, symbol):
    return {cell for cell, shows in enumerate("".join(diagram["rows"])) if shows == symbol}


def allowed_by_its_clues(diagram):
    """Every set of mines that satisfies the cited clues, whatever the other numbers say."""
    seen, flags = seen_in(diagram), marked(diagram, "F")
    cited = [cell for cell in range(seen.size.area) if seen.name(cell) in diagram["clues"]]
    demands = [demand_of(seen, cell) for cell in cited]
    if "counter" in diagram["clues"]:
        demands.append((set(seen.covered), seen.mines))
    unknown = sorted(set(seen.covered) - flags)
    for values in product((False, True), repeat=len(unknown)):
        mined = flags | {cell for cell, is_mine in zip(unknown, values, strict=True) if is_mine}
        if all(len(mined & cells) == mines for cells, mines in demands):
            yield mined


@pytest.mark.parametrize("slug", pages(MINESWEEPER))
def test_a_minefield_is_possible_and_marks_just_what_its_clues_prove(slug):
    found = diagrams(MINESWEEPER, slug, "minefield")
    assert found
    for diagram in found:
        seen, layouts = seen_in(diagram), agreeing(seen_in(diagram))
        assert layouts
        assert all(layout >= marked(diagram, "F") for layout in layouts)
        if diagram["clues"]:
            allowed = list(allowed_by_its_clues(diagram))
            assert set.intersection(*allowed) - marked(diagram, "F") == marked(diagram, "m")
            assert set(seen.covered).difference(*allowed) == marked(diagram, "s")
        if diagram["odds"]:
            shares = [sum(cell in layout for layout in layouts) for cell in seen.covered]
            assert [100 * n / len(layouts) for n in shares] == list(map(int, diagram["odds"]))
        if marked(diagram, "o"):
            numbers = set(range(seen.size.area)) - set(seen.covered)
            assert marked(diagram, "o") == set().union(*(demand_of(seen, n).cells for n in numbers))


@pytest.mark.parametrize("slug", slugs(MINESWEEPER.techniques))
def test_the_engine_names_a_step_on_a_minefields_clues_by_its_lesson(slug):
    for diagram in diagrams(MINESWEEPER, slug, "minefield"):
        seen = seen_in(diagram)
        flags = [divmod(cell, seen.size.width) for cell in marked(diagram, "F")]
        offered = simplest_steps(seen.size, seen.view, seen.mines, flags, WEB_BUDGET)
        cited = set(diagram["clues"])
        on_its_clues = [one for one in offered if {cell_name(*at) for at in one.clues} <= cited]
        assert {one.technique for one in on_its_clues} == {slug}, diagram


def numbers_in(clue):
    return tuple(map(int, clue.split()))


def placements(clue, line):
    """From the furthest left to the furthest right."""
    choices = ("#x" if cell == "?" else cell for cell in line)
    return [way for way in map("".join, product(*choices)) if clue_of(way) == clue]


@pytest.mark.parametrize("slug", slugs(NONOGRAM.techniques[:-1]))
def test_a_line_is_the_engines_simplest_step_and_its_tries_are_true(slug):
    found = diagrams(NONOGRAM, slug, "line")
    assert found
    for diagram in found:
        clue, tries = numbers_in(diagram["clue"]), diagram["tries"]
        rank, after = step(clue, diagram["before"])
        assert (TECHNIQUES[rank].slug, after) == (slug, diagram["after"])
        ways = placements(clue, diagram["before"])
        truth = {"left": ways[0], "right": ways[-1], "ways": " ".join(ways)}
        assert all(tries[key] == truth[key] for key in tries.keys() - {"wrong"})
        assert not any(placements(clue, cells) for cells in tries.get("wrong", "").split())


def puzzle_in(diagram):
    return Nonogram(*(tuple(map(numbers_in, diagram[side])) for side in ("rows", "columns")))


def lines_of(puzzle):
    width, area = puzzle.size.width, puzzle.size.area
    rows = [slice(first, first + width) for first in range(0, area, width)]
    columns = [slice(first, area, width) for first in range(width)]
    return list(zip(puzzle.row_clues + puzzle.column_clues, rows + columns, strict=True))


def follows(puzzle, view, goal):
    """Whether line steps lead from a view to every mark of another."""
    cells = list(view)
    for clue, line in lines_of(puzzle) * puzzle.size.area:
        ways = placements(clue, cells[line])
        for at, values in zip(range(len(cells))[line], zip(*ways, strict=True), strict=False):
            if set(values) == {goal[at]}:
                cells[at] = goal[at]
    return "".join(cells) == goal


@pytest.mark.parametrize("slug", ["_rules", "frontier"])
def test_each_view_of_a_picture_follows_from_the_one_before(slug):
    (diagram,) = diagrams(NONOGRAM, slug, "picture")
    puzzle = puzzle_in(diagram)
    view = NONOGRAM.rules.start(puzzle)
    for rows in diagram["views"].values():
        assert follows(puzzle, view, view := rows.replace(" ", ""))


def test_the_contradiction_is_needed_and_is_reached_as_drawn():
    (diagram,) = diagrams(NONOGRAM, "contradiction", "picture")
    puzzle = puzzle_in(diagram)
    supposed, outcome = (rows.replace(" ", "") for rows in diagram["views"].values())
    start = NONOGRAM.rules.start(puzzle)
    hint = NONOGRAM.explaining.hint(puzzle, start, WEB_BUDGET)
    assert (puzzle.size, hint.technique) == (Size(4, 4), "contradiction")
    assert NONOGRAM.rules.apply(puzzle, start, *hint.moves) == outcome
    assert follows(puzzle, "#" + start[1:], supposed)
    assert not all(placements(clue, supposed[line]) for clue, line in lines_of(puzzle))

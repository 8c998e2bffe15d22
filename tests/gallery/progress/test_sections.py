import random
from datetime import timedelta

from django.db.models import F

from gallery.play.models import Presence
from gallery.progress.sections import current_section, progress_of, section_of
from gallery.progress.standing import Standing
from puzzles.catalogue import Shelf
from puzzles.index.filters import Filters
from solver.core.profile import Grade
from tests.community import attend, crowd_solves, guest, hide, solve


def current(series, player=None):
    return current_section(Standing(Shelf(series), player))


def test_a_section_is_a_hundred_numbers():
    assert [section_of(number) for number in (1, 100, 101, 25_309_575)] == [1, 1, 2, 253_096]


def test_progress_leaves_out_hidden_puzzles_and_ends_with_the_series(mines):
    crowd_solves(mines, [1, 100, 101, 102, 3324])
    hide(mines, 102, 103)
    found = progress_of(Standing(Shelf(mines), None), [1, 2, 34, 35])
    assert found == {1: (2, 100), 2: (1, 98), 34: (1, 24), 35: (0, 0)}


def test_the_current_section_is_the_first_with_a_board_left_on_show(mines):
    easy = Shelf(mines).select(Filters(grades=(Grade.EASY,)))[:1][0]
    crowd_solves(mines, set(range(1, 101)) - {easy})
    assert current(mines) == 1
    hide(mines, easy)
    assert current(mines) == 2


def test_a_crowded_section_is_passed_over_until_its_crowd_has_gone(mines):
    attend(mines, [1] * 10)
    assert current(mines) == 1
    attend(mines, [1] * 10)
    assert current(mines) == 2
    Presence.objects.update(seen_at=F("seen_at") - timedelta(minutes=1))
    assert current(mines) == 1


def test_a_large_crowd_s_newcomers_are_shared_among_several_sections(mines):
    attend(mines, list(range(1, 17)) * 20)
    random.seed(1)
    assert {current(mines) for _ in range(30)} == {17, 18, 19}


def test_boards_beyond_a_player_are_left_to_those_who_are_ready(mines):
    shelf, player = Shelf(mines), guest()
    hard = shelf.select(Filters(grades=(Grade.HARD,)))[:1][0]
    section = section_of(hard)
    crowd_solves(mines, set(range(1, 100 * section + 1)) - {hard})
    assert current(mines, player) == section + 1
    solve(player, mines, shelf.select(Filters(grades=(Grade.MEDIUM,)))[-1:][0])
    assert current(mines, player) == section


def test_a_finished_series_goes_on_where_the_player_has_not_been(mines):
    crowd_solves(mines, range(1, mines.count + 1))
    hide(mines, *range(1, 100))
    assert current(mines) == 1
    solve(player := guest(), mines, 100)
    assert current(mines, player) == 2

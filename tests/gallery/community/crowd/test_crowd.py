import pytest

from gallery.community.crowd.activity import Activity, Share
from gallery.play import attempts
from gallery.progress.standing import Standing
from puzzles.catalogue import Shelf
from tests.community import attend, client_of, guest, hide, member, solve
from tests.playing import attempt_in, entry_of, stocked, win


def pulse_of(series):
    return Activity.of(Standing(Shelf(series), None))


def next_for_nobody(client, series, **query):
    return client.get(f"/{series.slug}/next/", {"status": "nobody", **query}).url


def test_totals_count_each_visible_puzzle_once(mines, nonograms):
    for player in (guest(), guest()):
        for series, number in ((mines, 1), (mines, 2), (nonograms, 1)):
            solve(player, series, number)
    hide(mines, 2, 3)
    assert pulse_of(mines).share == (1, mines.count - 2)
    assert Activity.of_site().share == (2, mines.count + nonograms.count - 2)


@pytest.mark.parametrize(
    ("solved", "percent"), [(1, "under 0.01%"), (500_000, "50%"), (999_999, "99.99%")]
)
def test_a_share_is_never_rounded_to_none_or_all(solved, percent):
    assert Share(solved, 1_000_000).percent == percent


def test_recent_solves_are_newest_first_and_leave_out_hidden_puzzles(mines, nonograms):
    for series, number in ((mines, 1), (nonograms, 2), (mines, 3), (mines, 4)):
        solve(guest(), series, number)
    hide(mines, 4)
    assert [one.number for one in Activity.of_site().recent()] == [3, 2, 1]
    assert [one.number for one in pulse_of(mines).recent()] == [3, 1]


@pytest.mark.parametrize("reason", ["opted_out", "struck", "name_withheld"])
def test_a_player_who_is_not_to_be_named_is_named_nowhere(client, nonograms, reason):
    player = member("lovelace")
    solve(player, nonograms, 1)
    pages = [f"/nonogram/4x4/{page}/" for page in ("map", "section/1", "1")]
    pages.append("/rankings/?span=all")
    assert all("lovelace" in client.get(page).text for page in pages)
    setattr(player, reason, True)
    player.save()
    assert not any("lovelace" in client.get(page).text for page in pages)
    assert "By someone" in client.get("/nonogram/4x4/1/").text


def test_only_the_first_win_is_told_that_it_was_first(series):
    entry, (ada, bob) = entry_of(series), map(client_of, (member("ada"), member("bob")))
    assert "it could be you" in bob.get(entry.get_absolute_url()).text
    again = attempt_in(win(ada, entry))
    assert "You are the first" in ada.get(entry.get_absolute_url()).text
    assert "You are the first" not in win(bob, entry).text
    assert "By ada" in bob.get(entry.get_absolute_url()).text
    attempts.restart(again)
    assert "You are the first" not in win(ada, entry).text


@pytest.mark.parametrize("sort", ["", "hardest"])
def test_players_who_ask_at_once_are_sent_to_different_boards(client, mines, sort):
    assert len({next_for_nobody(client, mines, sort=sort) for _ in range(12)}) > 4


def test_next_passes_over_what_is_solved_hidden_or_being_played(client, db):
    series = stocked("nonogram/6x6", 4)
    solve(guest(), series, 1)
    hide(series, 2)
    attend(series, playing=[3])
    assert {next_for_nobody(client, series) for _ in range(8)} == {"/nonogram/6x6/4/?status=nobody"}
    solve(guest(), series, 4)
    assert next_for_nobody(client, series) == "/nonogram/6x6/3/?status=nobody"
    solve(guest(), series, 3)
    assert next_for_nobody(client, series) == "/nonogram/6x6/?status=nobody"

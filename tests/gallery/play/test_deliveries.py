"""Games that a page has played by itself, and sends when it can."""

import json
import re
from datetime import timedelta
from html import unescape
from uuid import uuid4

import pytest
from django.test import Client
from django.utils import timezone

from gallery.community.daily.models import Daily, today
from gallery.community.daily.streaks import streak_of
from gallery.community.rankings.models import BestTime
from gallery.play import timing
from gallery.play.deliveries import account_key
from gallery.play.models import Attempt
from gallery.players.models import Player
from gallery.progress.models import Solve
from gallery.progress.totals import recount_players
from puzzles.models import Curation
from tests.community import at
from tests.playing import HTMX, entry_of, generated, onto_a_mine, send, winning_moves
from tests.routes.world import puzzle_fields

HOUR = timedelta(hours=1)


def game(entry, moves=None, first=0, ago=0, served=HOUR, **more):
    """As a page sends it, with a move a second. Unless told its moves, it is a win."""
    moves = winning_moves(entry.game, entry.puzzle) if moves is None else moves
    subject = entry.get_absolute_url().strip("/")
    with at(timezone.now() - served):
        shown = timing.stamp(subject)
    gestures = [{"moves": [move], "at": 1000 * place} for place, move in enumerate(moves, first)]
    sent = {"id": str(uuid4()), "subject": subject, "first": first, "moves": gestures}
    return sent | {"ago": ago, "shown": shown} | more


def post(client, *games, account=""):
    form = {"games": json.dumps(games), "account": account}
    return client.post("/attempts/", form, headers=HTMX)


def deliver(client, *games, account=""):
    """The status of each game, after following a newcomer's redirect as a browser does."""
    response = post(client, *games, account=account)
    if response.status_code == 307:
        response = post(client, *games, account=account)
    assert response.status_code == 200
    return [int(status) for status in re.findall(r'data-status="(\d+)"', response.text)]


def crosses(count, row=0):
    return [["cross", row, column] for column in range(count)]


@pytest.fixture
def entry(nonograms):
    return entry_of(nonograms)


def test_twenty_wins_at_once_are_judged_by_when_they_were_played_and_count_once(client, nonograms):
    games = [game(entry_of(nonograms, n), ago=n * 60_000) for n in range(1, 21)]
    for _ in range(2):
        assert deliver(client, *games) == [200] * 20
    solves = Solve.objects.order_by("pk")
    assert [(solve.number, solve.hasty) for solve in solves] == [
        (n, False) for n in range(20, 0, -1)
    ]
    for solve in solves:
        assert (timezone.now() - solve.solved_at) // timedelta(minutes=1) == solve.number
    assert Attempt.objects.count() == 20


def test_a_win_that_arrives_after_a_later_one_is_hasty_only_if_they_were_at_once(client, nonograms):
    with at(timezone.now()):
        for number, ago in enumerate([0, 600_000, 600_100], 1):
            deliver(client, game(entry_of(nonograms, number), ago=ago))
    assert [solve.hasty for solve in Solve.objects.order_by("pk")] == [False, False, True]


def test_a_game_cannot_have_been_played_before_its_board_was_served(client, entry):
    deliver(client, game(entry, ago=10**12))
    assert timezone.now() - Solve.objects.get().solved_at < HOUR


def test_a_newcomers_games_wait_until_the_browser_has_its_cookie(client, entry):
    sent = game(entry)
    assert post(Client(), sent).status_code == 307
    assert not Attempt.objects.exists()
    deliver(client, sent)
    assert client.get(entry.get_absolute_url()).context["attempt"].outcome == "won"


@pytest.mark.parametrize(
    ("changes", "status"),
    [
        ({"moves": [["fill", 0, 0], ["fill", 9, 0]]}, 400),
        ({"moves": [["reveal", 0, 0]]}, 400),
        ({"moves": {"won": True}}, 400),
        ({"id": 5}, 400),
        ({"ago": -1}, 400),
        ({"shown": "\ud800:\0"}, 400),
        ({"subject": "\ud800"}, 400),
        ({"subject": "nonogram/4x4/999999"}, 404),
        ({"subject": f"attempts/{uuid4()}"}, 404),
        ({"subject": "play/classic/9x9-10"}, 400),
        ({"first": 3}, 409),
    ],
    ids=lambda value: json.dumps(value)[:30].partition("/")[0],
)
def test_an_impossible_log_changes_nothing_and_holds_up_no_other(client, entry, changes, status):
    assert deliver(client, game(entry) | changes) == [status]
    assert not Player.objects.exists()
    assert deliver(client, game(entry) | changes, game(entry)) == [status, 200]
    assert Attempt.objects.count() == Solve.objects.count() == 1


@pytest.mark.parametrize("games", ["", "{}", "[1]", "[" * 3000, json.dumps([{}] * 21)])
def test_a_malformed_delivery_is_refused(client, db, games):
    assert client.post("/attempts/", {"games": games}).status_code == 400


def test_a_pages_word_that_it_has_won_is_not_taken(client, entry):
    moves = winning_moves(entry.game, entry.puzzle)[:-1]
    deliver(client, game(entry, moves, outcome="won", view=entry.game.rules.solution(entry.puzzle)))
    assert (Attempt.objects.get().outcome, Solve.objects.count()) == ("playing", 0)


def test_a_hidden_puzzle_takes_no_win(client, entry):
    Curation.objects.create(series=entry.series, number=entry.number, hidden=True)
    assert (deliver(client, game(entry)), Solve.objects.count()) == ([404], 0)


def test_nobody_can_move_in_another_players_go(client, entry):
    begun = game(entry, crosses(1))
    deliver(client, begun)
    assert deliver(Client(), game(entry, id=begun["id"])) == [404]
    assert Attempt.objects.get().move_count == 1


def test_an_accounts_games_go_to_nobody_else(client, entry, ada):
    sent = game(entry)
    assert deliver(client, sent, account=account_key(ada)) == []
    assert not Player.objects.exists()
    client.force_login(ada)
    assert deliver(client, sent, account=account_key(ada)) == [200]
    assert Solve.objects.get().player.user == ada


def test_a_finished_game_is_kept_though_another_device_has_moved_on(client, entry):
    fills = winning_moves(entry.game, entry.puzzle)
    begun = game(entry, fills[:1], ago=900_000)
    deliver(client, begun)
    deliver(client, game(entry, crosses(4, 3) * 9, first=1, id=begun["id"]))
    late = game(entry, fills[1:], first=1, ago=600_000, id=begun["id"])
    for _ in range(2):
        assert deliver(client, late) == [200]
    going_on, won = Attempt.objects.order_by("ordinal")
    assert (won.moves, won.clicks, won.outcome) == (fills, len(fills), "won")
    assert (going_on.current, won.current, Solve.objects.count()) == (True, False, 1)


@pytest.mark.parametrize("same_go", [True, False])
@pytest.mark.parametrize(("length", "status"), [(2, 409), (3, 200)])
def test_of_two_unfinished_games_the_longer_goes_on(client, entry, same_go, length, status):
    begun = game(entry, crosses(2))
    deliver(client, begun)
    other = game(entry, crosses(length, row=1)) | ({"id": begun["id"]} if same_go else {})
    assert deliver(client, other) == [status]
    assert Attempt.objects.get(current=True).moves[0].row == (status == 200)


def test_a_loss_and_the_next_try_arrive_together_as_two_goes(client, mines):
    entry = entry_of(mines)
    deliver(client, game(entry), game(entry, [onto_a_mine(entry.puzzle)], ago=60_000))
    goes = Attempt.objects.order_by("ordinal").values_list("outcome", "current")
    assert list(goes) == [("lost", False), ("won", True)]


def test_help_that_was_taken_before_the_first_move_counts_in_the_first_go(client, entry):
    client.post(f"{entry.get_absolute_url()}walkthrough/")
    deliver(client, game(entry))
    assert Attempt.objects.values_list("ordinal", "helped", "pure").get() == (1, True, False)


def test_a_go_can_be_carried_on_by_the_documented_batches(client, entry):
    fills = winning_moves(entry.game, entry.puzzle)
    deliver(client, game(entry, fills[:2]))
    send(client, entry, fills[2:], first=2)
    assert Attempt.objects.get().outcome == "won"


def test_a_daily_won_offline_counts_for_its_day_but_is_not_ranked(client, db):
    [vetted] = generated("nonogram/6x6", 1)
    daily = Daily.objects.create(day=today() - timedelta(1), **puzzle_fields(vetted))
    since_noon = timezone.now() - (daily.ends - 12 * HOUR)
    deliver(client, game(daily, ago=since_noon // timedelta(milliseconds=1), served=48 * HOUR))
    assert streak_of(Player.objects.get()).current == 1
    todays = Daily.objects.create(day=today(), **puzzle_fields(generated("nonogram/7x7", 1)[0]))
    deliver(client, game(todays))
    assert (streak_of(Player.objects.get()).current, BestTime.objects.count()) == (2, 0)


def test_a_beacon_makes_no_guest_whom_the_next_page_would_make_again(client, entry):
    form = {"games": json.dumps([game(entry)]), "beacon": "true"}
    assert (client.post("/attempts/", form).status_code, Player.objects.count()) == (204, 0)


def test_a_closed_game_is_dealt_by_the_server_and_its_page_never_holds_the_layout(client, db):
    sent = {"id": str(uuid4()), "subject": "play/classic/30x16-99", "first": 0}
    sent |= {"moves": [["reveal", 8, 8]], "ago": 10**9}
    assert deliver(client, sent) == [200]
    attempt = Attempt.objects.get()
    for response in (post(client, sent), client.get(attempt.get_absolute_url())):
        told = json.loads(unescape(re.search('data-puzzle="(.*?)"', response.text)[1]))
        assert ("rows" in told, "".join(told["view"])) == (False, attempt.view)
    assert timezone.now() - attempt.moved_at < timedelta(minutes=1)


@pytest.mark.parametrize("clock", [{"clock": 9000, "jumped": True}, {"clock": 2 * 3_600_000}])
def test_a_clock_that_was_set_back_or_on_gives_a_solve_with_no_time(client, entry, clock):
    moves, same = winning_moves(entry.game, entry.puzzle), {"id": str(uuid4())}
    deliver(client, game(entry, moves[:2], **same, **clock))
    result = post(client, game(entry, moves[2:], 2, **same)).text
    assert "The clock jumped, so this game has no time" in result
    assert "<dt>Time</dt>" not in result
    assert (Solve.objects.get().milliseconds, Player.objects.get().ledgers.get().best) == (0, {})


def test_the_review_of_a_game_whose_clock_jumped_gives_no_speed(client, nonograms):
    for number, jumped in ((1, False), (2, True)):
        entry = entry_of(nonograms, number)
        moves = [{"moves": [move], "at": 9000} for move in winning_moves(entry.game, entry.puzzle)]
        deliver(client, game(entry, clock=9000, jumped=jumped) | {"moves": moves})
        review = client.get(f"/attempts/{Attempt.objects.get(number=number).pk}/replay/").text
        assert ("cells settled each minute" in review) is not jumped


def test_long_thought_before_a_first_delivery_is_no_jump(client, entry):
    moves, same = winning_moves(entry.game, entry.puzzle), {"id": str(uuid4())}
    deliver(client, game(entry, moves[:1], clock=300_000, **same))
    rest = [{"moves": [move], "at": 301_000} for move in moves[1:]]
    deliver(client, game(entry, [], 1, clock=301_000, **same) | {"moves": rest})
    assert Solve.objects.get().milliseconds == 301_000


def test_a_retry_from_memory_sets_no_personal_best(client, mines):
    lost = entry_of(mines)
    deliver(client, game(lost, [onto_a_mine(lost.puzzle)], ago=60_000), game(lost))
    player = Player.objects.get()
    assert player.solves.get().milliseconds
    assert player.ledgers.get().best == {}
    recount_players([player.pk])
    assert player.ledgers.get().best == {}

import pytest
from django.contrib.sessions.models import Session
from django.urls import reverse

from gallery.play import referee
from gallery.play.freeplay import views
from gallery.play.freeplay.choices import RULE_SETS, Choice
from gallery.play.models import Attempt, Help
from gallery.progress.models import Solve
from solver.core.certification import Verdict
from solver.core.grid import Size
from solver.core.limits import WEB_BUDGET
from solver.core.play import Move
from solver.minesweeper.game import MINESWEEPER
from solver.minesweeper.puzzle import Minefield
from tests.playing import HTMX, attempt_in, onto_a_mine, send, winning_moves

pytestmark = pytest.mark.usefixtures("db", "seeded_deals")

CENTRE = Move("reveal", 4, 4)
# Opened at A1, each shows one mine in C1 or C2. Only the first has safe cells, by the counter.
PROVABLE = Minefield(Size(4, 2), "..*." + "....", (0, 0))
STUCK = Minefield(Size(3, 2), "..*" + "...", (0, 0))


def choice_of(rules, width=9, height=9, mines=10):
    return Choice(RULE_SETS[rules], Size(width, height), mines)


def dealt(client, rules, puzzle):
    """A game whose first click happened to deal this puzzle."""
    choice = choice_of(rules, *puzzle.size, puzzle.mines)
    first = Move("reveal", *puzzle.start)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("solver.minesweeper.freeplay.deal", lambda *args: puzzle)
        send(client, choice, [first])
    return choice


def ask_odds(client, choice):
    return client.post(f"{choice.get_absolute_url()}odds/", headers=HTMX)


def case_of(client, choice):
    return client.get(f"{choice.get_absolute_url()}outlook/").context["case"]


def test_every_game_on_the_menu_opens_blank_and_makes_no_row(client):
    pages = [client.get("/play/", {"rules": rules}) for rules in RULE_SETS]
    choices = [choice for page in pages for choice in page.context["sizes"]]
    assert len({choice.get_absolute_url() for choice in choices}) == 12
    for choice in choices:
        response = client.get(choice.get_absolute_url())
        assert response.text.count('data-shows="H"') == choice.size.area
        assert f'data-mines="{choice.mines}"' in response.text
    assert not Session.objects.exists()
    assert not Attempt.objects.exists()


def test_a_custom_size_leads_to_its_game(client):
    response = client.get("/play/", {"rules": "classic", "width": 7, "height": 3, "mines": 20})
    assert response.url == "/play/classic/7x3-20/"


@pytest.mark.parametrize(
    ("rules", "width", "height", "mines", "cause"),
    [
        ("classic", 3, 3, 9, "has room for 8"),
        ("no-guess", 4, 4, 7, "has room for 6"),
        ("classic", 101, 3, 5, "less than or equal to 100"),
        ("classic", 3, 3, 0, "greater than or equal to 1"),
        ("pessimistic", 9, 9, 10, "not one of the available choices"),
    ],
)
def test_a_board_that_cannot_be_dealt_is_refused_with_the_cause(
    client, rules, width, height, mines, cause
):
    form = client.get("/play/", {"rules": rules, "width": width, "height": height, "mines": mines})
    url = f"/play/{rules}/{width}x{height}-{mines}/"
    answers = [form, client.get(url), client.post(f"{url}moves/", {"first": 0, "moves": "[]"})]
    assert [answer.status_code for answer in answers] == [400, 404, 404]
    assert all(cause in answer.text for answer in answers)


def test_an_address_with_leading_zeros_is_the_same_subject(client):
    client.post("/play/classic/09x9-010/moves/", {"first": 0, "moves": "[]"})
    assert Attempt.objects.get().subject == "play/classic/9x9-10"


@pytest.mark.parametrize("rules", RULE_SETS)
def test_the_first_click_is_safe_even_on_a_mine_of_the_placeholder(client, rules):
    choice = choice_of(rules, mines=40)
    click = onto_a_mine(choice.subject.puzzle)
    attempt = attempt_in(send(client, choice, [click]))
    assert attempt.view[click.index_in(choice.size)].isdigit()
    assert (attempt.puzzle.start, attempt.puzzle.mines) == (click[1:], 40)


def test_flags_and_hints_before_the_first_click_neither_deal_nor_count(client):
    choice = choice_of("classic", mines=30)
    early = [Move("flag", 4, 4), CENTRE, Move("chord", 0, 0), Move("unflag", 4, 4)]
    attempt = attempt_in(send(client, choice, early))
    assert (attempt.view, attempt.started_at) == ("H" * 81, None)
    for answer in (client.post(reverse("hint", args=[attempt.pk])), ask_odds(client, choice)):
        assert "The first click is always safe" in answer.text
    attempt = attempt_in(send(client, choice, [CENTRE], first=4))
    assert attempt.started_at
    assert (attempt.puzzle.start, Help.objects.count()) == ((4, 4), 0)


def test_a_no_guess_game_is_won_by_pure_logic_and_is_no_solve(client):
    choice = choice_of("no-guess")
    puzzle = attempt_in(send(client, choice, [CENTRE])).puzzle
    assert MINESWEEPER.engine.certify(puzzle, WEB_BUDGET).verdict is Verdict.NO_GUESS
    send(client, choice, winning_moves(MINESWEEPER, puzzle), first=1)
    assert Attempt.objects.won().get().pure
    assert not Solve.objects.exists()


def test_a_new_game_is_blank_and_deals_another_board(client):
    choice = choice_of("classic", mines=30)
    old = attempt_in(send(client, choice, [CENTRE]))
    new = attempt_in(client.post(reverse("restart", args=[old.pk]), headers=HTMX))
    assert (new.view, new.is_undealt) == ("H" * 81, True)
    assert attempt_in(send(client, choice, [CENTRE])).puzzle.layout != old.puzzle.layout


@pytest.mark.parametrize(
    ("rules", "puzzle", "survives"),
    [
        ("classic", STUCK, False),
        ("optimistic", STUCK, True),
        ("optimistic", PROVABLE, False),
        ("really-optimistic", PROVABLE, True),
    ],
)
def test_a_guess_onto_a_mine_is_judged_by_the_rule_set(client, rules, puzzle, survives):
    send(client, dealt(client, rules, puzzle), [onto_a_mine(puzzle)], first=1)
    assert (Attempt.objects.get().outcome != "lost") == survives


@pytest.mark.parametrize("row", [0, 1], ids=["a mine", "no mine"])
def test_a_move_that_runs_out_of_budget_is_declined_whatever_lies_there(client, monkeypatch, row):
    choice = dealt(client, "really-optimistic", PROVABLE)
    monkeypatch.setattr("gallery.play.views.budget_of", lambda request: 1)
    response = send(client, choice, [Move("reveal", row, 2)], first=1)
    assert referee.DECLINED in response.text
    assert Attempt.objects.filter(outcome="playing", move_count=1).exists()


def test_the_moves_of_a_batch_share_one_budget(client, monkeypatch):
    choice, budgets = dealt(client, "really-optimistic", PROVABLE), []

    def resolve(rule_set, puzzle, view, move, rng, meter):
        budgets.append(meter.left)
        meter.spend(7)
        return puzzle

    monkeypatch.setattr("solver.minesweeper.freeplay.resolve", resolve)
    send(client, choice, [Move("reveal", 0, 3), Move("reveal", 1, 3)], first=1)
    assert budgets == [WEB_BUDGET, WEB_BUDGET - 7]


def test_a_deal_that_runs_out_of_budget_says_so_and_starts_no_clock(client, monkeypatch):
    monkeypatch.setattr(referee, "WEB_BUDGET", 1000)
    response = send(client, choice_of("no-guess", 20, 1, 6), [Move("reveal", 0, 9)])
    assert referee.UNDEALT in response.text
    assert Attempt.objects.get().is_undealt


def test_the_odds_are_exact_and_count_as_a_hint(client):
    response = ask_odds(client, dealt(client, "classic", PROVABLE))
    assert 'data-odds="[[null,null,0.5,0.0],[null,null,0.5,0.0]]"' in response.text
    assert Help.objects.count() == 1


def test_odds_that_are_out_of_reach_cost_no_hint(client, monkeypatch):
    monkeypatch.setattr(views, "WEB_BUDGET", 1)
    assert "too intricate" in ask_odds(client, dealt(client, "classic", STUCK)).text
    assert Help.objects.count() == 0


def test_a_finished_game_has_no_odds(client):
    choice = dealt(client, "classic", STUCK)
    send(client, choice, [onto_a_mine(STUCK)], first=1)
    assert ask_odds(client, choice).status_code == 409


def test_a_lost_game_has_no_outlook(client):
    choice = dealt(client, "optimistic", PROVABLE)
    assert attempt_in(send(client, choice, [onto_a_mine(PROVABLE)], first=1)).is_over
    assert client.get(f"{choice.get_absolute_url()}outlook/").status_code == 409


def test_an_optimistic_game_says_which_case_holds_at_no_cost(client, monkeypatch):
    assert case_of(client, choice_of("optimistic")) == "undealt"
    assert case_of(client, dealt(client, "optimistic", PROVABLE)) == "provable"
    assert case_of(client, choice := dealt(client, "optimistic", STUCK)) == "stuck"
    monkeypatch.setattr(views, "WEB_BUDGET", 1)
    assert case_of(client, choice) == "undecided"
    assert not Help.objects.exists()


def test_other_rule_sets_have_neither_odds_nor_outlook(client):
    choice = dealt(client, "no-guess", PROVABLE)
    assert ask_odds(client, choice).status_code == 404
    assert client.get(f"{choice.get_absolute_url()}outlook/").status_code == 404

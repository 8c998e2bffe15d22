"""Under both optimistic rule sets, the page, the rule and the review say the same."""

from collections import Counter
from random import Random

import pytest
from django.urls import reverse

from gallery.play.freeplay.choices import RULE_SETS, Choice
from solver.core.grid import Size
from solver.core.play import Move
from solver.minesweeper import rules
from solver.minesweeper.freeplay import NOT_ALL_SAFE
from solver.minesweeper.position import Position
from solver.minesweeper.puzzle import neighbours_in
from tests.minefields import agreeing, fate_by_the_rule, is_forgiving
from tests.playing import attempt_in, send

pytestmark = pytest.mark.usefixtures("db", "seeded_deals")

SIZE, MINES, GAMES = Size(4, 4), 5, 20


def at(action, cell):
    return Move(action, *divmod(cell, SIZE.width))


def some_play(attempt, rng):
    """A click, or flags and a chord. It favours a chord that the rules must decline."""
    view, plays = attempt.view, []
    unflag = [at("unflag", cell) for cell, sign in enumerate(view) if sign == "F"]
    for cell, sign in enumerate(view):
        around = [near for near in neighbours_in(SIZE)[cell] if view[near] in "HF"]
        if sign in "HF":
            plays.append([*unflag, at("reveal", cell)])
        elif len(around) > int(sign):
            flags = [at("flag", near) for near in rng.sample(around, int(sign))]
            plays.append([*unflag, *flags, at("chord", cell)])

    def foreseen(play):
        before = view
        for move in play[:-1]:
            before = rules.apply(attempt.puzzle, before, move)
        return play, before, fate_by_the_rule(attempt.rule_set, attempt.puzzle, before, play[-1])

    some = [foreseen(play) for play in rng.sample(plays, min(3, len(plays)))]
    return next((one for one in some if one[2] == "declined" and rng.random() < 0.7), some[0])


@pytest.mark.parametrize("rule_set", ["optimistic", "really-optimistic"])
def test_random_games_with_chords_go_as_the_page_says_and_are_reviewed_so(client, rule_set):
    choice, rng, met = Choice(RULE_SETS[rule_set], SIZE, MINES), Random(0), Counter()
    for _ in range(GAMES):
        attempt = attempt_in(send(client, choice, [at("reveal", rng.randrange(SIZE.area))]))
        titles = []
        while not attempt.is_over:
            position = Position.of(attempt.puzzle, attempt.view)
            is_free = is_forgiving(rule_set, position)
            if rule_set == "optimistic":
                outlook = client.get(f"{choice.get_absolute_url()}outlook/").text
                assert ("Guess freely" in outlook) == is_free
            play, before, fate = some_play(attempt, rng)
            answer = send(client, choice, play, attempt.move_count)
            attempt = attempt_in(answer)
            assert (attempt.outcome == "lost") == (fate == "lost")
            assert (NOT_ALL_SAFE in answer.text) == (attempt.view == before) == (fate == "declined")
            met[play[-1].action, fate] += 1

            layouts, opened = agreeing(position), rules.targets(attempt.puzzle, before, play[-1])
            risk = sum(not mined.isdisjoint(opened) for mined in layouts) / len(layouts)
            if risk and fate != "declined":
                real = "Provable mine" if risk == 1 else f"Guess, {round(100 * risk)}% risk"
                titles.append("Free guess" if is_free and risk < 1 else real)

        moments = client.get(reverse("replay", args=[attempt.pk])).context["review"].moments
        marked = [one for one in moments if one.cells and one.title != "What you could have played"]
        assert sorted(one.title for one in marked) == sorted(titles)
        if not any("%" in title for title in titles):
            said = [
                words
                for one in moments
                if one.cells
                for words in (one.remark, *(one.step.reason if one.step else ()))
            ]
            assert "%" not in " ".join([attempt.review["remark"], *said])
        met.update(title.partition(",")[0] for title in titles)
        client.post(reverse("restart", args=[attempt.pk]))
    assert all(met[kind] for kind in [("chord", "declined"), ("chord", "made"), ("chord", "lost")])
    assert all(met[kind] for kind in ["Free guess", "Provable mine"])
    assert bool(met["Guess"]) == (rule_set == "optimistic")

"""How long the reasons of evil steps are, in paragraphs: python -m tests.benchmarks.reasons

It exits with 1 if any runs to dozens.
"""

import sys
from collections import defaultdict
from statistics import mean, median, quantiles

from solver.core.limits import WEB_BUDGET
from solver.core.play import Move
from solver.core.profile import Grade
from solver.game import Played
from solver.games import GAMES
from solver.generation.recipe import Recipe, Shape
from solver.generation.streams import generated

SHAPES = {"minesweeper": ("9x9-10", "9x9-33", "30x16-99"), "nonogram": ("10x10", "15x15", "20x20")}
PUZZLES_PER_SHAPE = 60
MOST_PARAGRAPHS = 23


def is_evil(step):
    return "assume" in step or len(step.get("clues", ())) + step.get("counter", 0) > 3


def missed_by_a_loser(game, puzzle, moves):
    """The explanation for a player who got so far with no flags, and then opened a mine."""
    if game.slug == "minesweeper":
        fatal = Move("reveal", *divmod(puzzle.layout.index("*"), puzzle.size.width))
        played = [*(move for move in moves if move.action == "reveal"), fatal]
        return game.explaining.review(puzzle, Played(played, 1, True), WEB_BUDGET).missed
    return None


def reasons_in(game, puzzle):
    """Each evil step, and the hint and the loss at the start of its round."""
    certificate = game.engine.certify(puzzle, WEB_BUDGET).certificate
    view, moves, last_round = game.rules.start(puzzle), [], 0
    for step, told in zip(
        certificate, game.explaining.walkthrough(puzzle, certificate), strict=True
    ):
        if is_evil(step):
            yield "walkthrough", told
            if step["round"] != last_round:
                yield "hint", game.explaining.hint(puzzle, view, WEB_BUDGET)
                yield "loss", missed_by_a_loser(game, puzzle, moves)
        last_round = step["round"]
        moves += told.moves
        for move in told.moves:
            view = game.rules.apply(puzzle, view, move)


def main():
    reasons = defaultdict(list)
    for slug, shapes in SHAPES.items():
        game = GAMES[slug]
        for shape in shapes:
            recipe = Recipe(Shape.parse(shape), Grade.EVIL)
            for vetted in generated(game, recipe, seed=0, count=PUZZLES_PER_SHAPE):
                for where, told in reasons_in(game, game.read(vetted.record)):
                    if told:
                        reasons[f"{slug} {where}"].append(told.reason)
    print(f"{'':24} reasons  mean median  p90  p99  most  most words")
    for name, told in sorted(reasons.items()):
        lengths, words = list(map(len, told)), max(len(" ".join(one).split()) for one in told)
        cuts = quantiles(lengths, n=100, method="inclusive")
        print(
            f"{name:24} {len(told):7} {mean(lengths):5.1f} {median(lengths):6.0f}"
            f" {cuts[89]:4.0f} {cuts[98]:4.0f} {max(lengths):5} {words:11}"
        )
    if any(len(one) > MOST_PARAGRAPHS for told in reasons.values() for one in told):
        sys.exit(f"A reason is over {MOST_PARAGRAPHS} paragraphs.")


if __name__ == "__main__":
    main()

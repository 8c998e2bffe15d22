"""Making puzzles and playing them through the site, as the page would."""

import json
import re

from gallery.play.models import Attempt, Help
from puzzles.catalogue import Shelf
from puzzles.publishing import publish
from solver.core.limits import COMMAND_BUDGET
from solver.core.play import Move
from solver.games import GAMES
from solver.generation import streams
from solver.generation.recipe import Recipe, Shape

PASSWORD = "a long enough phrase"
HTMX = {"HX-Request": "true"}


def generated(slug, length, technique=None):
    """The first few vetted puzzles of a series such as `minesweeper/9x9-10`."""
    kind, shape = slug.split("/")
    recipe = Recipe(Shape.parse(shape), technique=technique)
    return list(streams.generated(GAMES[kind], recipe, 0, length))


def stocked(slug, length=3, technique=None):
    return publish(generated(slug, length, technique))[-1].series


def entry_of(series, number=1):
    return Shelf(series).entry(number)


def winning_moves(game, puzzle):
    """The certificate's moves, less the flags and crosses that a win does not need."""
    certificate = game.engine.certify(puzzle, COMMAND_BUDGET).certificate
    moves = (
        move
        for step in game.explaining.walkthrough(puzzle, certificate, COMMAND_BUDGET)
        for move in step.moves
    )
    return [move for move in moves if move.action.startswith(("reveal", "fill", "paint"))]


def onto_a_mine(minefield):
    return Move("reveal", *divmod(minefield.layout.index("*"), minefield.size.width))


def send(client, entry, moves, first=0, **more):
    """Post a batch to the page of an entry, or of anything else that has one."""
    batch = {"first": first, "moves": json.dumps(moves), **more}
    return client.post(f"{entry.get_absolute_url()}moves/", batch, headers=HTMX)


def attempt_in(response):
    """The stored attempt of which a page or an answer shows the state."""
    return Attempt.objects.get(pk=re.search('data-moves-url="/attempts/(.+?)/', response.text)[1])


def win(client, entry):
    moves = winning_moves(entry.game, entry.puzzle)
    for first in range(0, len(moves), 200):
        response = send(client, entry, moves[first : first + 200], first)
    assert attempt_in(response).outcome == "won"
    return response


def answers_given():
    """The numbers of the puzzles whose answers are recorded as help."""
    return {int(one.puzzle.rpartition("/")[2]) for one in Help.objects.filter(kind="answer")}


def views_of(playback):
    """The whole view at each frame of a walkthrough or a replay."""
    cells = list(playback.first_view)
    for frame in playback.frames:
        for index, shows in frame["changes"]:
            cells[index] = shows
        yield "".join(cells)


def sign_in(client, user):
    """Unlike `force_login`, this sends the browser's cookies, and so brings its guest along."""
    answer = client.post("/accounts/login/", {"login": user.username, "password": PASSWORD})
    assert answer.status_code == 302

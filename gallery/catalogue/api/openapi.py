"""The API's description of itself, in OpenAPI 3.1."""

from typing import Any

from django.conf import settings
from django.urls import reverse

from gallery.catalogue.api import parameters
from gallery.catalogue.api.json_schema import FROM_ONE, Schema, ref
from gallery.catalogue.api.schemas import name_of, schemas
from solver.game import Game
from solver.games import GAMES

DESCRIPTION = (
    "Logic puzzles that never need a guess, as read-only JSON. It needs no key, and scripts on "
    "other sites may call it. A puzzle's answer is given only to a caller who has won it, or who "
    "adds `spoilers=1`. Repeat a filter to give it several values. An unknown filter is ignored, "
    "and an unknown value is an error. Keys may be added to an object, and are never taken away."
)
ERRORS = {
    400: ("BadValue", "A parameter has a bad value."),
    404: ("NotFound", "There is no such series, puzzle or page, or the puzzle is hidden."),
    405: ("ReadOnly", "The method is neither GET nor HEAD."),
    429: ("TooMany", "The caller has had too many answers, or too much of the solver's time."),
    503: ("Busy", "The server is busy, or a census is being rebuilt."),
}
PASSING = (429, 503)
"""The errors that any request may meet, and that waiting cures."""


def document(origin: str) -> Schema:
    root = reverse("api")
    paths = {root: _get("listSeries", "Every series", ref("Catalogue"))}
    for game in GAMES.values():
        paths |= _paths_of(game, f"{root}{game.slug}/{{shape}}/")
    paths[reverse("api-openapi")] = _get("getOpenApi", "This description", {"type": "object"})
    return {
        "openapi": "3.1.0",
        "info": {"title": f"{settings.SITE_NAME} API", "version": "1", "description": DESCRIPTION},
        "servers": [{"url": origin}],
        "security": [],
        "paths": paths,
        "components": {
            "schemas": schemas(),
            "responses": {name: error(status) for status, (name, _) in ERRORS.items()},
        },
    }


def _paths_of(game: Game[Any], series: str) -> dict[str, Schema]:
    page, puzzle = name_of(game, "Page"), name_of(game, "Puzzle")
    choices = [*parameters.filters(game), *parameters.paging()]
    return {
        series: _get(
            f"list{puzzle}s",
            f"The puzzles of a {game.name} series",
            ref(page),
            [parameters.shape(game), *choices, parameters.SPOILERS],
        ),
        f"{series}{{number}}/": _get(
            f"get{puzzle}",
            f"One {game.name} puzzle",
            ref(puzzle),
            [parameters.shape(game), parameters.NUMBER, parameters.SPOILERS],
        ),
    }


def _get(name: str, summary: str, answer: Schema, given: list[Schema] | None = None) -> Schema:
    responses = {"200": _response(summary, answer)} | {
        str(status): {"$ref": f"#/components/responses/{ERRORS[status][0]}"}
        for status in (ERRORS if given else (405, *PASSING))
    }
    operation = {"operationId": name, "summary": summary, "parameters": given or []}
    return {"get": operation | {"responses": responses}}


def _response(description: str, schema: Schema) -> Schema:
    return {"description": description, "content": {"application/json": {"schema": schema}}}


def error(status: int) -> Schema:
    wait = {"Retry-After": {"description": "How many seconds to wait.", "schema": FROM_ONE}}
    _, cause = ERRORS[status]
    return _response(cause, ref("Error")) | ({"headers": wait} if status in PASSING else {})

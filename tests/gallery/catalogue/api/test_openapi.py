"""The OpenAPI document, held to what the API really does."""

import re

import pytest
from django.http import QueryDict
from django.urls import resolve
from jsonschema import Draft202012Validator, ValidationError
from openapi_spec_validator import validate

from gallery.catalogue.api import views
from gallery.catalogue.walls.forms import WallForm
from puzzles.index.files import IndexMissing
from puzzles.models import Curation
from puzzles.publishing import publish
from solver.core.limits import WEB_BUDGET
from solver.generation.vetting import vet
from tests.pictures import colour_pictures, picture_series
from tests.playing import entry_of, stocked, win
from tests.routes.asking import Ask, traced
from tests.routes.survey import routes

# Nearly every contradiction ends in a column. One of this puzzle's ends in a row.
BREAKS_A_ROW = {
    "kind": "nonogram",
    "width": 10,
    "height": 10,
    "row_clues": [[3], [2, 1], [6], [5], [1, 3], [2, 3], [3], [1], [1], [2]],
    "column_clues": [[1], [1, 1], [1, 2], [2, 1], [6], [5, 1], [8], [2], [1], [1]],
}


def closed(part):
    """A document whose objects allow no key that it does not name."""
    if isinstance(part, list):
        return [closed(each) for each in part]
    if not isinstance(part, dict):
        return part
    strict = {"additionalProperties": False} if "properties" in part else {}
    return {key: closed(value) for key, value in part.items()} | strict


class Api:
    """A client that checks each response against the document, and notes the keys that it met."""

    def __init__(self, client):
        self.client, self.met = client, set()
        self.document = client.get("/api/openapi.json").json()

    def operation(self, path):
        [found] = [
            item["get"]
            for template, item in self.document["paths"].items()
            if re.fullmatch(re.sub(r"\{\w+\}", "[^/]+", template), path)
        ]
        return found

    def parameters(self, path):
        return {
            each["name"]: each
            for each in self.operation(path)["parameters"]
            if each["in"] == "query"
        }

    def ask(self, url, query=None, status=200, method="get"):
        response = getattr(self.client, method)(url, query_params=query)
        assert response.status_code == status, (url, query, response.text)
        promised = self._target(
            self.operation(response.request["PATH_INFO"])["responses"][str(status)]
        )
        assert all(name in response for name in promised.get("headers", ()))
        schema = promised["content"][response["Content-Type"]]["schema"]
        whole = schema | {"components": closed(self.document["components"])}
        Draft202012Validator(whole).validate(response.json())
        self._note(schema, response.json())
        return response.json()

    def _target(self, part):
        if "$ref" not in part:
            return part
        *_, section, name = part["$ref"].split("/")
        return self.document["components"][section][name]

    def _note(self, schema, value):
        target = self._target(schema)
        if isinstance(value, list):
            for item in value:
                self._note(target["items"], item)
        elif isinstance(value, dict) and "properties" in target:
            for key, field in value.items():
                self.met.add((schema["$ref"].rpartition("/")[2], key))
                self._note(target["properties"][key], field)


@pytest.fixture
def api(client, db):
    return Api(client)


@pytest.fixture(params=["mines", "nonograms", "pictures"])
def any_series(request, db):
    is_fixture = request.param != "pictures"
    return request.getfixturevalue(request.param) if is_fixture else picture_series()


def test_the_document_is_valid_openapi(api):
    validate(api.document)
    assert api.document["servers"] == [{"url": "http://testserver"}]


def test_it_has_every_route_of_the_api_and_no_other(api):
    paths = (path.format(shape="5x5", number=1) for path in api.document["paths"])
    served = {route.view for route in routes() if route.template.startswith("/api/")}
    assert {resolve(path).func for path in paths} == served - {views.docs}


def test_real_responses_have_the_documented_keys_and_no_others(api, client, mines, nonograms):
    credit = dict.fromkeys(("title", "author", "copyright", "licence"), "Ada's")
    for series in (mines, nonograms):
        Curation.objects.create(series=series, number=1, **credit)
    win(client, entry_of(mines, 2))
    stocked("minesweeper/9x9-10", 1)
    picture_series()
    colour_pictures("Pickaxe")
    publish([vet(BREAKS_A_ROW, WEB_BUDGET)])
    for series in api.ask("/api/")["results"]:
        for query in ("page_size=3", "page_size=2&sort=hardest&spoilers=1"):
            for puzzle in api.ask(f"{series['url']}?{query}")["results"]:
                api.ask(puzzle["url"])
                api.ask(puzzle["url"], {"spoilers": 1})
    api.ask("/api/openapi.json")
    api.ask("/api/nonogram/4x4/0/", status=404)
    schemas = api.document["components"]["schemas"]
    assert api.met == {(name, key) for name in schemas for key in schemas[name]["properties"]}


def test_a_key_that_the_document_lacks_is_caught(api, mines, monkeypatch):
    fields = views.entry_fields
    monkeypatch.setattr(
        views, "entry_fields", lambda *given, **named: fields(*given, **named) | {"new": 1}
    )
    with pytest.raises(ValidationError, match="'new' was unexpected"):
        api.ask(f"/api/{mines.slug}/")


def test_a_certificate_beyond_the_budget_is_as_documented(api, mines, monkeypatch):
    monkeypatch.setattr(views, "WEB_BUDGET", 0)
    assert api.ask(f"/api/{mines.slug}/9/?spoilers=1")["certificate"] is None


def applicable(api, series, path):
    """The documented parameters of a path, less those that only a series of pictures takes."""
    return {
        name: each
        for name, each in api.parameters(path).items()
        if series.is_pictures or "series of pictures" not in each["description"]
    }


def test_the_parameters_and_their_choices_are_those_that_the_views_read(api, client, any_series):
    wall = f"/api/{any_series.slug}/"
    fields = WallForm(any_series, QueryDict()).fields
    choices = {
        name: [value for value, _ in field.choices]
        for name, field in fields.items()
        if hasattr(field, "choices")
    }
    documented = applicable(api, any_series, wall)
    read = traced(client, Ask("GET", wall)).names["query"]
    unusable = {name for name, values in choices.items() if not values}
    refused = {"split"}
    assert documented.keys() - {"difficulty_from", "difficulty_to"} == read - unusable - refused
    for name in choices.keys() - unusable:
        schema = documented[name]["schema"]
        assert set(schema.get("items", schema)["enum"]) == set(choices[name]), name
    one = f"{wall}1/"
    assert api.parameters(one).keys() == traced(client, Ask("GET", one)).names["query"]


def good_and_bad_values(parameter):
    schema = parameter["schema"]
    if choices := schema.get("items", schema).get("enum"):
        return ([choices[:1], choices[-2:]] if "items" in schema else choices), ["nonsense"]
    if schema["type"] == "integer":
        ends = [schema[end] for end in ("minimum", "maximum") if end in schema]
        return ends, [ends[0] - 1, *(end + 1 for end in ends[1:]), "nonsense"]
    return [parameter["example"]], ["nonsense"]


def test_each_parameter_takes_its_documented_values_and_refuses_others(api, any_series):
    wall = f"/api/{any_series.slug}/"
    for name, parameter in applicable(api, any_series, wall).items():
        good, bad = good_and_bad_values(parameter)
        for value in good:
            Draft202012Validator(parameter["schema"]).validate(value)
            api.ask(wall, {"page_size": 1, name: value})
        for value in bad:
            assert name.partition("_")[0] in api.ask(wall, {name: value}, 400)["error"]


def test_each_error_is_as_documented(api, mines, settings, monkeypatch, stopped_clock):
    settings.THROTTLES = settings.THROTTLES | {"solver": 1}
    api.ask("/api/minesweeper/4x4/?spoilers=1&page_size=1")
    for tail in ("", "1/"):
        api.ask(f"/api/minesweeper/4x4/{tail}?spoilers=2", status=400)
        api.ask(f"/api/minesweeper/9x9/{tail}", status=404)
        api.ask(f"/api/minesweeper/4x4/{tail}", status=405, method="post")
        api.ask(f"/api/minesweeper/4x4/{tail}?spoilers=1", status=429)

    def rebuilding(series):
        raise IndexMissing(series)

    monkeypatch.setattr(views, "Shelf", rebuilding)
    api.ask("/api/", status=503)


def test_the_page_shows_all_of_the_document_and_loads_nothing_from_elsewhere(api, client):
    page = client.get(api.ask("/api/")["docs"]).text
    for path, item in api.document["paths"].items():
        section = page.partition(f"GET {path}<")[2].partition("<h3")[0]
        assert "curl http://testserver/api/" in section
        assert all(f"<code>{each['name']}</code>" in section for each in item["get"]["parameters"])
    for name, schema in api.document["components"]["schemas"].items():
        section = page.partition(f'<h3 id="{name}">')[2].partition("<h3")[0]
        assert all(f"<dt><code>{key}</code>" in section for key in schema["properties"])
    assert set(re.findall(r'href="#(\w+)"', page)) <= set(re.findall(r' id="(\w+)"', page))
    assert set(re.findall(r'(?:href|src)="(?:https?:)?//([^/"]+)', page)) == {"testserver"}

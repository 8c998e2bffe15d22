"""Walking the URL resolver, and finding a good request to each route for each role."""

import json
from dataclasses import dataclass, field, replace
from html.parser import HTMLParser
from itertools import product
from urllib.parse import parse_qsl, urlsplit

from django.contrib.contenttypes.models import ContentType
from django.urls import URLResolver, get_resolver, is_valid_path
from django.utils.regex_helper import normalize

from puzzles.models import Series
from tests.playing import PASSWORD
from tests.routes.asking import Ask, traced
from tests.routes.world import ROLES

# For fields that a page leaves blank, or that only a script sends.
GOOD_FIELDS = {
    "first": "0",
    "moves": '[["flag", 0, 0]]',
    "games": json.dumps(
        [{"id": "1" * 32, "subject": "minesweeper/4x4/3", "first": 0, "moves": []}]
    ),
    "subject": "minesweeper/4x4/3",
    "liked": "yes",
    "reason": "other",
    "username": "newcomer",
    "login": "curator",
    "email": "newcomer@example.com",
    "mines": "10",
    "count": "1",
    "seed": "1",
} | dict.fromkeys(("password", "password1", "password2", "oldpassword"), PASSWORD)
GOOD_QUERIES = {"spoilers": "1", "canvas": "#" * 25}


@dataclass(frozen=True)
class Route:
    template: str
    parts: tuple[str, ...]
    view: object

    def __str__(self):
        return self.template

    @property
    def is_admin(self):
        return self.template.startswith("/admin/")

    @property
    def view_name(self):
        """The same for a stock admin view, whichever model it serves."""
        return getattr(self.view, "view_class", None) or (
            self.view.__module__,
            getattr(self.view, "__qualname__", self.template),
        )

    def path(self, values):
        return self.template % values

    def choices(self, samples):
        """Ways to fill in the path. An admin's own routes are about its model's first row."""
        admin = getattr(self.view, "model_admin", None)
        model = admin.model if admin else Series
        if self.is_admin:
            pks = list(model.objects.order_by("pk").values_list("pk", flat=True)[:1])
            kind = ContentType.objects.get_for_model(model)
            samples = samples | {"object_id": pks, "id": pks, "content_type_id": [kind.pk]}
        values = product(*(samples.get(part, [1]) for part in self.parts))
        choices = (dict(zip(self.parts, choice, strict=True)) for choice in values)
        return [choice for choice in choices if self._matches(self.path(choice))]

    def _matches(self, path):
        match = is_valid_path(path)
        return match and match.func is self.view


def routes(patterns=None, prefix=""):
    for entry in get_resolver().url_patterns if patterns is None else patterns:
        regex = prefix + entry.pattern.regex.pattern.removeprefix("^")
        if isinstance(entry, URLResolver):
            yield from routes(entry.url_patterns, regex)
        else:
            template, parts = normalize(regex)[0]
            yield Route(f"/{template}", tuple(parts), entry.callback)


class Page(HTMLParser):
    """The fields that a page would send to itself."""

    def __init__(self, text, path):
        super().__init__()
        self.path, self.fields = path, {"query": {}, "body": {}}
        self._form = self._select = None
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        target = urlsplit(given.get("href") or given.get("action") or "")
        is_here = target.path in ("", self.path)
        if tag == "a" and is_here:
            self.fields["query"].update(dict.fromkeys(dict(parse_qsl(target.query)), ""))
        elif tag == "form":
            place = "body" if given.get("method", "").lower() == "post" else "query"
            self._form = self.fields[place] if is_here else None
        elif self._form is not None:
            self._control(tag, given)

    def _control(self, tag, given):
        name, value = given.get("name"), given.get("value") or ""
        if tag == "option" and ("selected" in given or not self._form.get(self._select)):
            self._form[self._select] = value
        elif tag in ("input", "select", "textarea") and name and given.get("type") != "submit":
            self._form[name], self._select = value, name


@dataclass
class Visit:
    """A role's good request to a route, and what came of it."""

    role: str
    route: Route
    values: dict
    ask: Ask
    trace: object
    fields: dict = field(default_factory=dict)
    """The names of the fields that it takes, by place."""

    @property
    def is_admitted(self):
        response = self.trace.response
        is_sent_to_sign_in = "login/" in response.get("Location", "")
        return self.trace.status not in (403, 404, 405) and not is_sent_to_sign_in


def survey(world, roles=ROLES):
    """Every role visits every route, but the superuser only where nobody else was let in."""
    visits = []
    for role in roles:
        known = {visit.route for visit in visits if visit.is_admitted}
        for route in routes():
            if role != "superuser" or route not in known:
                for values in route.choices(world.samples(role)):
                    visits += _visits(world.clients[role], role, route, values)
    return visits


def _visits(client, role, route, values):
    ask = Ask("GET", route.path(values))
    seen = Visit(role, route, values, ask, traced(client, ask))
    offered = Page(seen.trace.page if seen.is_admitted else "", ask.path).fields
    seen.fields = {"query": seen.trace.names["query"] | offered["query"].keys()}
    yield seen
    if not seen.is_admitted and seen.trace.status != 405:
        return
    if not route.is_admin and role != "curator":
        extras = {name: good for name, good in GOOD_QUERIES.items() if name in seen.fields["query"]}
        fragment = replace(ask, htmx=True, query=extras)
        yield Visit(role, route, values, fragment, traced(client, fragment))
    post = replace(ask, method="POST", body=offered["body"])
    trace = traced(client, post)
    names = (trace.names["body"] | offered["body"].keys()) - {"csrfmiddlewaretoken"}
    if good := {name: GOOD_FIELDS[name] for name in names & GOOD_FIELDS.keys()}:
        post = replace(post, body=post.body | good)
        trace = traced(client, post)
    yield Visit(role, route, values, post, trace, {"body": names | trace.names["body"]})

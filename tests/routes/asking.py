"""Making a request that leaves no trace, and noting what the site did to answer it."""

import re
from contextlib import ExitStack
from copy import deepcopy
from dataclasses import dataclass, field
from unittest.mock import patch
from urllib.parse import urlencode

from django.db import connection, transaction
from django.forms import BaseForm
from django.http import QueryDict
from django.test import signals

FORM = "application/x-www-form-urlencoded"
INSERT = re.compile(r'INSERT (?:OR \w+ )?INTO "?(\w+)')


@dataclass(frozen=True)
class Ask:
    method: str
    path: str
    query: dict = field(default_factory=dict)
    body: dict = field(default_factory=dict)
    htmx: bool = False

    def __str__(self):
        parts = [self.method, self.path[:150], ascii(self.query)[:300], ascii(self.body)[:300]]
        return " ".join(parts + ["htmx"] * self.htmx)


@dataclass
class Trace:
    response: object = None
    names: dict = field(default_factory=lambda: {"query": set(), "body": set()})
    """The fields that were looked for."""
    complaints: list = field(default_factory=list)
    """What forms found wrong."""
    inserts: set = field(default_factory=set)
    """The tables that got rows."""

    @property
    def status(self):
        return self.response.status_code

    @property
    def page(self):
        is_page = self.response.get("Content-Type", "").startswith("text/html")
        return self.response.text if is_page and not self.response.streaming else ""


def _encoded(fields):
    return urlencode(fields, doseq=True, errors="surrogatepass")


def traced(client, ask):
    trace, looked_up, cookies = Trace(), [], deepcopy(client.cookies)

    def noting_lookups(method):
        def noting(self, key, *args, **kwargs):
            looked_up.append((self, key))
            return method(self, key, *args, **kwargs)

        return noting

    def noting_complaints(form, name, error, add_error=BaseForm.add_error):
        add_error(form, name, error)
        trace.complaints += [message for errors in form.errors.values() for message in errors]

    def noting_inserts(execute, sql, *rest):
        trace.inserts.update(INSERT.findall(sql))
        return execute(sql, *rest)

    with ExitStack() as stack:
        for name in ("__getitem__", "__contains__", "getlist"):
            stack.enter_context(
                patch.object(QueryDict, name, noting_lookups(getattr(QueryDict, name)))
            )
        stack.enter_context(patch.object(BaseForm, "add_error", noting_complaints))
        # The client would copy the context of every template.
        stack.enter_context(patch.object(signals.template_rendered, "send", lambda **sent: []))
        stack.enter_context(connection.execute_wrapper(noting_inserts))
        stack.enter_context(transaction.atomic())
        trace.response = client.generic(
            ask.method,
            ask.path,
            _encoded(ask.body),
            QUERY_STRING=_encoded(ask.query),
            content_type=FORM,
            headers={"HX-Request": "true"} if ask.htmx else {},
        )
        transaction.set_rollback(True)
    client.cookies = cookies
    posted = vars(trace.response.wsgi_request).get("_post")
    for fields, name in looked_up:
        trace.names["body" if fields is posted else "query"].add(name)
    return trace

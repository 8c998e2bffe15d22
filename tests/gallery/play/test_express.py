import json

import pytest
from django.test import Client
from django.urls import reverse

from gallery.play.express import PATH
from tests.playing import HTMX, attempt_in, entry_of, send, winning_moves


@pytest.fixture
def attempt(client, nonograms):
    return attempt_in(send(client, entry_of(nonograms), []))


def batch(attempt):
    return {"first": 0, "moves": json.dumps(winning_moves(attempt.game, attempt.puzzle))}


def test_the_short_way_is_the_route_of_the_moves(attempt):
    assert PATH.fullmatch(reverse("moves", args=[attempt.pk]))


def test_a_move_needs_its_csrf_token(client, attempt):
    strict, url = Client(enforce_csrf_checks=True), reverse("moves", args=[attempt.pk])
    strict.cookies = client.cookies
    token = strict.get(attempt.get_absolute_url()).context["csrf_token"]
    assert strict.post(url, batch(attempt), headers=HTMX).status_code == 403
    won = strict.post(url, batch(attempt), headers=HTMX | {"X-CSRFToken": str(token)})
    assert attempt_in(won).outcome == "won"


@pytest.mark.parametrize("headers", [HTMX, {}])
def test_a_strangers_move_is_refused_in_words(attempt, headers):
    answer = Client().post(reverse("moves", args=[attempt.pk]), batch(attempt), headers=headers)
    assert (answer.status_code, "not yours" in answer.text) == (404, True)

"""The sweep of every route, with paths that lead to the third game."""

from datetime import timedelta

import pytest

from gallery.community.daily.models import Daily, today
from gallery.editing.curation.models import Collection, Draft, Member
from gallery.play.models import Attempt
from tests.gallery.test_every_route import (  # noqa: F401
    fault_in,
    living,
    test_a_bad_part_of_a_path_is_refused,
    test_bad_values_in_all_fields_break_nothing_for_any_role,
)
from tests.playing import entry_of, generated, send, stocked, win
from tests.routes.survey import routes, survey
from tests.routes.world import ROLES, World, puzzle_fields
from tests.third_game.game import SLUG

pytestmark = pytest.mark.django_db

SERIES = f"{SLUG}/6x5"


class WorldWithTallies(World):
    """Every role has also won and begun a puzzle of the third game, and paths lead to it."""

    def __init__(self):
        super().__init__()
        draft, *dailies = generated(f"{SLUG}/7x7", 3)
        Draft.objects.all().delete()
        Draft.objects.create(shape="7x7", **puzzle_fields(draft))
        for days, daily in enumerate(dailies):
            Daily.objects.create(day=today() - timedelta(days), **puzzle_fields(daily))
        self.tallies = stocked(SERIES)
        Member.objects.create(
            collection=Collection.objects.get(), position=0, series=self.tallies, number=3
        )
        for role in ROLES[1:]:
            before = list(Attempt.objects.values_list("pk", flat=True))
            win(self.clients[role], entry_of(self.tallies, 1))
            send(self.clients[role], entry_of(self.tallies, 2), [["clear", 0, 0]])
            own = Attempt.objects.exclude(pk__in=before).order_by("-number")
            self.attempts[role] = list(own.values_list("pk", flat=True))

    def samples(self, role):
        own = {"slug": [SERIES, "tallying"], "kind": [SLUG], "style": ["json"]}
        return super().samples(role) | own


@pytest.fixture(scope="module")
def world(django_db_setup, django_db_blocker):
    with living(WorldWithTallies, django_db_blocker) as made:
        yield made


@pytest.fixture(scope="module")
def visits(world):
    return survey(world, roles=("guest", "curator", "superuser"))


@pytest.fixture(scope="module")
def admitted(visits):
    """Bad input goes only to the routes that name a game, a series or an attempt."""
    return [v for v in visits if v.is_admitted and {"slug", "kind", "pk"} & set(v.route.parts)]


def test_every_route_serves_it(visits):
    faults = [f"{v.role}: {v.ask}: {fault}" for v in visits if (fault := fault_in(v.trace))]
    assert not faults, "\n".join(faults)
    by_game = {route.template for route in routes() if {"slug", "kind"} & set(route.parts)}
    served = {visit.route.template for visit in visits if visit.is_admitted}
    optional = ("/patterns/", "/start/", "/train/", "/race/", "/rankings/daily/")
    assert {template for template in by_game - served if not template.startswith(optional)} == set()

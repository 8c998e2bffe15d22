from datetime import UTC, datetime, timedelta

import pytest

from gallery.community.daily.choosing import WEEK, daily_on
from gallery.community.daily.models import today
from gallery.editing.curation.models import Draft
from puzzles.formats import Credit
from puzzles.importing import store
from solver.games import GAMES
from tests.playing import generated


@pytest.fixture(autouse=True)
def go_to(time_machine):
    """The clock stands at a minute to midnight, on a Monday or some time after."""

    def go_to(days_after_monday, minutes=0):
        monday = datetime(2030, 1, 7, 23, 59, tzinfo=UTC)
        time_machine.move_to(monday + timedelta(days_after_monday, minutes=minutes), tick=False)

    go_to(0)
    return go_to


@pytest.fixture(params=GAMES)
def daily(request, db):
    if request.param not in WEEK:
        [picture] = generated(f"{request.param}/7x7", 1)
        store([(picture, Credit(title="Aardvark"))], "animals")
    return daily_on(request.param, today())


@pytest.fixture
def draft(db):
    [vetted] = generated("nonogram/10x10", 1)
    made = {"record": vetted.record, "code": vetted.profile.code}
    draft = Draft.objects.create(kind="nonogram", shape="10x10", **made)
    draft.curation.author = "Ada"
    draft.curation.save()
    return draft

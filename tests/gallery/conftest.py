from datetime import UTC, datetime

import pytest
from django.utils import timezone
from time_machine import travel


@pytest.fixture(autouse=True, scope="module")
def fixed_date():
    """Each file's tests begin on the same morning, so that none depends on when it is run."""
    with travel(datetime(2030, 1, 9, 9, tzinfo=UTC)):
        yield


@pytest.fixture
def stopped_clock(time_machine):
    """Limits are counted by the minute. This one stays 15 seconds old until it is shifted."""
    time_machine.move_to(timezone.now().replace(second=15), tick=False)
    return time_machine

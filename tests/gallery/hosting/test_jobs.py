import pytest
from django.db import connection

from gallery.hosting import jobs
from puzzles.models import Series


@pytest.mark.django_db(transaction=True)
def test_a_job_loses_no_round_to_a_connection_that_was_dropped_while_it_slept(monkeypatch):
    counts, pauses = [], []

    def sleep(seconds):
        pauses.append(seconds)
        if len(pauses) == 2:
            raise KeyboardInterrupt
        connection.connection.close()

    monkeypatch.setattr(
        jobs, "import_string", lambda _: lambda: counts.append(Series.objects.count())
    )
    monkeypatch.setattr(jobs.time, "sleep", sleep)
    with pytest.raises(KeyboardInterrupt):
        jobs.Job("count", 1).run()
    assert (counts, pauses) == ([0, 0], [1, 1])

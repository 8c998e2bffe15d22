import pytest
from django.test import Client

from tests.playing import HTMX, attempt_in, entry_of, send


def hint(client, entry):
    attempt = attempt_in(send(client, entry, []))
    return client.post(f"/attempts/{attempt.pk}/hint/", headers=HTMX)


def test_a_player_over_the_limit_waits_for_the_next_minute_alone(
    client, mines, settings, stopped_clock
):
    settings.THROTTLES = settings.THROTTLES | {"solver": 2}
    entry = entry_of(mines)
    *allowed, refused = (hint(client, entry) for _ in range(3))
    assert [response.status_code for response in allowed] == [200, 200]
    assert (refused.status_code, refused["Retry-After"]) == (429, "45")
    assert "limit of 2 a minute" in refused.text
    assert hint(Client(), entry).status_code == 200
    stopped_clock.shift(45)
    assert [hint(client, entry).status_code for _ in range(3)] == [200, 200, 429]


def test_dropping_cookies_does_not_make_guests_without_end(mines, settings, stopped_clock):
    settings.THROTTLES = settings.THROTTLES | {"guests": 2}
    entry = entry_of(mines)
    assert [send(Client(), entry, []).status_code for _ in range(3)] == [200, 200, 429]
    assert send(Client(REMOTE_ADDR="192.0.2.7"), entry, []).status_code == 200


@pytest.mark.parametrize(
    ("first", "second", "status"),
    [
        ("2001:db8:0:1::1", "2001:db8:0:1:ffff::2", 429),
        ("2001:db8:0:1::1", "2001:db8:0:2::1", 200),
        ("::ffff:192.0.2.1", "192.0.2.1", 429),
        ("::ffff:192.0.2.1", "::ffff:192.0.2.2", 200),
    ],
)
def test_ipv6_addresses_count_by_their_network(
    mines, settings, stopped_clock, first, second, status
):
    settings.THROTTLES = settings.THROTTLES | {"guests": 1}
    entry = entry_of(mines)
    assert send(Client(REMOTE_ADDR=first), entry, []).status_code == 200
    assert send(Client(REMOTE_ADDR=second), entry, []).status_code == status

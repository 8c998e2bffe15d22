import pytest
from django.contrib.sessions.backends import db

from gallery.site.sessions import SessionStore

pytestmark = pytest.mark.django_db


def stored_by_django(seconds):
    session = db.SessionStore()
    session["guest"] = 7
    session.set_expiry(seconds)
    session.save()
    return session.session_key


def test_a_session_of_djangos_own_store_opens_in_one_query(django_assert_num_queries):
    key = stored_by_django(60)
    with django_assert_num_queries(1):
        assert SessionStore(key)["guest"] == 7


def test_an_expired_or_unknown_key_opens_nothing_and_is_not_kept():
    for key in (stored_by_django(-1), "x" * 32):
        session = SessionStore(key)
        assert (session.load(), session.session_key) == ({}, None)

"""The queue of letters, against an SMTP server on loopback."""

from contextlib import closing
from datetime import timedelta
from email import message_from_bytes, policy

import pytest
from django.core.mail import get_connection, send_mail
from django.db.models import F

from gallery.hosting.mail import deliver
from gallery.site.models import Letter
from tests.mailing import MailServer


@pytest.fixture
def smtp(settings, db):
    with closing(MailServer()) as server:
        settings.MAIL_SERVER_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = server.server_address
        yield server


def write():
    queue = get_connection("gallery.hosting.mail.QueueBackend")
    text = "Grüße,\n.\nFrom Zürich"
    send_mail("Für Ada", text, "Site <site@example.com>", ["ada@example.com"], connection=queue)


def pass_time(**span):
    gone = timedelta(**span)
    Letter.objects.update(written_at=F("written_at") - gone, due_at=F("due_at") - gone)


def test_a_letter_arrives_as_it_was_written_once_and_is_not_kept(smtp):
    write()
    assert smtp.connections == 0
    deliver()
    deliver()
    [(recipients, data)] = smtp.received
    letter = message_from_bytes(data, policy=policy.default)
    assert (recipients, letter["Subject"]) == (["ada@example.com"], "Für Ada")
    assert letter.get_content().splitlines() == ["Grüße,", ".", "From Zürich"]
    assert not Letter.objects.exists()


@pytest.mark.parametrize("manner", ["silent", "refusing"])
def test_a_letter_that_fails_is_tried_again_later(smtp, settings, caplog, manner):
    usual, settings.EMAIL_TIMEOUT, smtp.manner = settings.EMAIL_TIMEOUT, 0.2, manner
    write()
    deliver()
    assert "not sent yet" in caplog.text
    settings.EMAIL_TIMEOUT, smtp.manner = usual, "willing"
    deliver()
    assert smtp.received == []
    pass_time(seconds=30)
    deliver()
    assert len(smtp.received) == 1


def test_a_letter_is_dropped_after_a_day(smtp, caplog):
    write()
    pass_time(hours=24, seconds=1)
    deliver()
    assert (smtp.received, Letter.objects.count(), "dropped" in caplog.text) == ([], 0, True)

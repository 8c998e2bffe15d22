"""Mail that survives a kill: a request stores a letter, and a task hands it to the mail server."""

import logging
from collections.abc import Sequence
from datetime import timedelta
from email import message_from_bytes
from email.message import Message
from typing import Any

from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.core.mail.backends.base import BaseEmailBackend
from django.core.mail.message import MIMEMixin
from django.db import transaction
from django.utils import timezone

from gallery.site.models import Letter

LIFETIME = timedelta(hours=24)
SHORTEST_PAUSE = timedelta(seconds=30)
LONGEST_PAUSE = timedelta(hours=1)

logger = logging.getLogger(__name__)


class QueueBackend(BaseEmailBackend):
    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        letters = [
            Letter(
                sender=one.from_email, recipients=one.recipients(), mime=one.message().as_bytes()
            )
            for one in email_messages
            if one.recipients()
        ]
        Letter.objects.bulk_create(letters)
        # If the queue cannot be told, the letters go at its next round.
        transaction.on_commit(_wake_queue, robust=True)
        return len(letters)


def _wake_queue() -> None:
    from gallery.hosting.tasks import deliver_mail

    deliver_mail()


class _Mime(MIMEMixin, Message):  # type: ignore[misc]
    """A parsed message that Django's backends can write out."""


class _Stored(EmailMessage):
    def __init__(self, letter: Letter) -> None:
        super().__init__(from_email=letter.sender, to=letter.recipients)
        self._mime = bytes(letter.mime)

    def message(self, **options: object) -> Any:
        return message_from_bytes(self._mime, _Mime)


def deliver() -> None:
    """Try each letter that is due. One that fails waits as long again as it has waited."""
    while letter := Letter.objects.filter(due_at__lte=timezone.now()).order_by("due_at").first():
        age = timezone.now() - letter.written_at
        unclaimed = Letter.objects.filter(pk=letter.pk, due_at=letter.due_at)
        if age > LIFETIME:
            logger.error("Letter %d could not be sent in a day, and is dropped", letter.pk)
            unclaimed.delete()
        # Putting it off first keeps other servers from it, and makes a kill just one more failure.
        elif unclaimed.update(due_at=timezone.now() + min(max(age, SHORTEST_PAUSE), LONGEST_PAUSE)):
            _try_to_send(letter)


def _try_to_send(letter: Letter) -> None:
    try:
        get_connection(settings.MAIL_SERVER_BACKEND).send_messages([_Stored(letter)])
    except (OSError, ValueError) as error:
        logger.warning("Letter %d is not sent yet: %r", letter.pk, error)
    else:
        letter.delete()

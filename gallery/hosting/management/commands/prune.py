from datetime import timedelta
from typing import Any

from django.core.management.base import CommandParser

from gallery.hosting.pruning import USUAL_IDLE, prune
from puzzles.management import base

MOST_DAYS = 36_500


class Command(base.Command):
    help = "Delete abandoned guests, expired sessions and old throttles. No solve is removed."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--days",
            type=base.positive,
            default=USUAL_IDLE.days,
            help="how long a guest must have been idle (default: %(default)s, a session's life)",
        )

    def handle(self, days: int, **options: Any) -> None:
        guests, throttles = prune(timedelta(min(days, MOST_DAYS)))
        report = f"Guests pruned: {guests:,}. Throttles: {throttles:,}. Expired sessions are gone."
        self.stderr.write(report, style_func=str)

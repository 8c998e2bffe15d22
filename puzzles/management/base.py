"""What the commands share: argument types, a database, and one line for bad input."""

import os
import signal
import sys
from argparse import ArgumentTypeError
from typing import Any

from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError, connection

from puzzles.database_faults import database_fault
from puzzles.locking import locked
from solver.core.limits import Refusal
from solver.runtime.runners import cores


def positive(text: str) -> int:
    if not (text.isascii() and text.isdigit() and 0 < len(text) < 19 and int(text) > 0):
        raise ArgumentTypeError(f"{text!r} is not a whole number from 1 up")
    return int(text)


def add_jobs(parser: CommandParser) -> None:
    def jobs(text: str) -> int:
        return min(positive(text), cores())

    parser.add_argument("--jobs", type=jobs, default=cores(), help="cores to use (default: all)")


def migrate_if_new() -> None:
    """Make the tables of a new database. To change an old one is left to `migrate` and `serve`."""
    # The commands on files import this module, and have no apps.
    series = apps.get_model("puzzles.Series")
    if series._meta.db_table not in connection.introspection.table_names():
        with locked(settings.DATA_DIR / "start.lock"):
            call_command("migrate", verbosity=0)


class Command(BaseCommand):
    # The checks load the whole site, and some of these commands run without a database.
    requires_system_checks: list[str] = []

    def create_parser(self, prog_name: str, subcommand: str, **options: Any) -> CommandParser:
        parser = super().create_parser(prog_name, subcommand, **options)
        # Only an error prints the usage by itself, and an error is to be one line.
        parser.print_usage = lambda file=None: None  # type: ignore[method-assign]
        return parser

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            return super().execute(*args, **options)
        except Refusal as refusal:
            raise CommandError(refusal) from refusal
        except DatabaseError as error:
            if fault := database_fault(error):
                raise CommandError(fault) from error
            raise
        except KeyboardInterrupt:
            raise SystemExit(128 + signal.SIGINT) from None
        except BrokenPipeError:
            # The reader has had enough, as `head` does. Python would complain again at exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            raise SystemExit(1) from None
        except OSError as error:
            raise CommandError(error) from error

import socket
import threading
import time
from contextlib import closing, suppress
from typing import Any

from django.core.management import call_command
from django.core.management.base import CommandParser
from django.db import connection

from gallery.hosting import first_start, starting
from gallery.hosting.occupancy import serving
from gallery.hosting.processes import run_granian, running_tasks, start_resource_tracker
from puzzles.management import base
from solver.runtime.runners import cores

MOST_WORKERS = 4
UPGRADING = (
    "Upgrading the database, once only. The site opens when that is done, which may take minutes. "
    "It is safe to interrupt: the next start goes on."
)


class Command(base.Command):
    help = "Migrate, build what is missing of the default catalogue, and serve the site."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=base.positive, default=8000)
        parser.add_argument(
            "--workers",
            type=base.positive,
            default=min(cores(), MOST_WORKERS),
            help="how many processes answer requests (default: %(default)s)",
        )

    def handle(self, *, host: str, port: int, workers: int, **options: Any) -> None:
        starting.check_address(host, port)
        starting.check_data_folder()
        start_resource_tracker()
        # SQLite folds its log into the database when the last connection closes, which is this one.
        with serving(), closing(connection):
            with starting.sole_starter():
                if starting.is_upgrading():
                    self.stderr.write(UPGRADING, str)
                call_command("migrate", verbosity=0)
                call_command("collectstatic", interactive=False, verbosity=0)
                first_start.begin()
            with running_tasks():
                connection.ensure_connection()
                while not first_start.can_open():
                    time.sleep(0.1)
                threading.Thread(target=self._announce, args=[host, port], daemon=True).start()
                run_granian(host, port, workers)

    def _announce(self, host: str, port: int) -> None:
        while True:
            time.sleep(0.1)
            with suppress(OSError), socket.create_connection((host, port)):
                self.stderr.write(f"Foothold is at http://{host}:{port}/", str)
                return

from functools import partial
from typing import Any

from django.core.management import call_command
from django.core.management.base import CommandParser
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

from gallery.dataset import downloads
from gallery.dataset.background import keeping_downloads
from gallery.hosting import starting
from gallery.hosting.worker import load_application
from puzzles.management import base
from solver.runners import cores

MOST_WORKERS = 8
THREADS = 2


class Command(base.Command):
    help = "Migrate, build what is missing of the default catalogue, and serve the site."

    def add_arguments(self, parser: CommandParser) -> None:
        # A connection stays with its worker, so two a core share the load out more evenly.
        workers = min(2 * cores(), MOST_WORKERS)
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=base.positive, default=8000)
        parser.add_argument("--workers", type=base.positive, default=workers)

    def handle(self, *, host: str, port: int, workers: int, **options: Any) -> None:
        starting.check_address(host, port)
        with starting.sole_starter():
            call_command("migrate", verbosity=0)
            call_command("stock")
            starting.warm_up()
        server = Granian(
            "foothold",
            address=host,
            port=port,
            interface=Interfaces.WSGI,
            workers=workers,
            blocking_threads=THREADS,
            websockets=False,
            respawn_failed_workers=True,
            workers_kill_timeout=5,
            log_level=LogLevels.error,
            static_path_route=[downloads.ROUTE],
            static_path_mount=[downloads.public_folder()],
            # No cache is told to keep a file: one of its puzzles may yet be hidden.
            static_path_expires=0,
        )
        self.stderr.write(f"Foothold is at http://{host}:{port}/", str)
        with keeping_downloads():
            server.serve(target_loader=partial(load_application, host), wrap_loader=False)

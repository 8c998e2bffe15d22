import socket
import sys
import threading
import time
from concurrent.futures import Executor
from contextlib import ExitStack, closing, suppress
from typing import Any

from django.core.management import call_command
from django.core.management.base import CommandParser
from django.db import connection
from tqdm import tqdm

from gallery.hosting import first_start, starting
from gallery.hosting.occupancy import serving
from gallery.hosting.processes import run_granian, running_tasks, start_resource_tracker
from gallery.hosting.static_files import collect_if_changed
from puzzles import stocking
from puzzles.management import base
from puzzles.warmup import in_turn, load_kernels
from solver.runtime.runners import cores, processes
from solver.runtime.warmup import warm_up_census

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
        with serving(), closing(connection), ExitStack() as running:
            with processes(1) as helper:
                self._prepare(helper, running)
            connection.ensure_connection()
            threading.Thread(target=self._announce, args=[host, port], daemon=True).start()
            run_granian(host, port, workers)

    def _prepare(self, helper: Executor, running: ExitStack) -> None:
        """Do all that must come before the first request, and start the background tasks.

        Compiling takes longest and needs no database, so the helper begins that at once.
        """
        with starting.sole_starter():
            if starting.is_upgrading():
                self.stderr.write(UPGRADING, str)
            kernels = helper.submit(in_turn, warm_up_census, first_start.opening_series().kind)
            call_command("migrate", verbosity=0)
            if is_first := first_start.begin():
                running.enter_context(first_start.showing_progress())
            else:
                kernels = helper.submit(load_kernels, stocking.warm_up_shapes(), cores())
            collect_if_changed()
            if not is_first:
                kernels.result()
                stocking.check_stock()
        running.enter_context(running_tasks())
        if is_first:
            first_start.open_site(kernels)

    def _announce(self, host: str, port: int) -> None:
        while True:
            time.sleep(0.1)
            with suppress(OSError), socket.create_connection((host, port)):
                with tqdm.external_write_mode(sys.stderr):
                    self.stderr.write(f"Foothold is at http://{host}:{port}/", str)
                return

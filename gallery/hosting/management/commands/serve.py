from collections.abc import Callable
from functools import partial
from typing import Any

from django.core.management import call_command
from django.core.management.base import CommandParser

from gallery.hosting import first_start, starting, web_server, worker
from gallery.hosting.jobs import call_by_name, jobs
from gallery.hosting.occupancy import serving
from gallery.hosting.scheduler import SPARE_WORKERS
from gallery.hosting.supervisor import Child, supervise
from gallery.hosting.wire import Meeting
from puzzles.management import base
from solver.runtime.runners import cores

MOST_WORKERS = 8
WORKERS = f"how many requests run at once; {SPARE_WORKERS} more may when those are held up"
UPGRADING = (
    "Upgrading the database, once only. The site opens when that is done, which may take minutes. "
    "It is safe to interrupt: the next start goes on."
)


class Command(base.Command):
    help = "Migrate, build what is missing of the default catalogue, and serve the site."

    def add_arguments(self, parser: CommandParser) -> None:
        workers = min(cores(), MOST_WORKERS)
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=base.positive, default=8000)
        parser.add_argument("--workers", type=base.positive, default=workers, help=WORKERS)

    def handle(self, *, host: str, port: int, workers: int, **options: Any) -> None:
        starting.check_address(host, port)
        starting.check_data_folder()
        with serving():
            with starting.sole_starter():
                if starting.is_upgrading():
                    self.stderr.write(UPGRADING, str)
                call_command("migrate", verbosity=0)
                if not first_start.begin():
                    call_command("stock")
            address = f"Foothold is at http://{host}:{port}/"
            is_open = first_start.opener(partial(self.stderr.write, address, str))
            supervise([*_background(is_open), *_site(host, port, workers, is_open)])


def _background(is_open: Callable[[], bool]) -> list[Child]:
    def is_stocked() -> bool:
        return first_start.is_done() and is_open()

    # By name, since a child that is spawned loads its function before Django is set up.
    stock = partial(call_by_name, "gallery.hosting.first_start.run_stock")
    return [
        Child("Stocking", stock, is_due=lambda: not first_start.is_done()),
        *(
            Child(job.function, job.run, is_due=is_stocked if job.needs_catalogue else is_open)
            for job in jobs()
        ),
    ]


def _site(host: str, port: int, at_once: int, is_open: Callable[[], bool]) -> list[Child]:
    """The web server comes last, and so is stopped first, while its requests can still end."""
    meeting = Meeting.open()
    work = partial(worker.work, host, meeting)
    serve = partial(web_server.serve, host, port, meeting, at_once)
    return [
        *(Child(f"Worker {n + 1}", work, is_due=is_open) for n in range(at_once + SPARE_WORKERS)),
        Child("The web server", serve, web_server.SECONDS_TO_STOP + 1, is_open),
    ]

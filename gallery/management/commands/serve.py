from functools import partial
from typing import Any

from django.core.management import call_command
from django.core.management.base import CommandParser

from gallery.hosting import starting, worker
from gallery.hosting.jobs import jobs
from gallery.hosting.occupancy import serving
from gallery.hosting.supervisor import Child, supervise
from puzzles.management import base
from solver.runners import cores

MOST_WORKERS = 8
UPGRADING = (
    "Upgrading the database, once only. The site opens when that is done, which may take minutes. "
    "It is safe to interrupt: the next start goes on."
)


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
        starting.check_data_folder()
        with serving():
            with starting.sole_starter():
                if starting.is_upgrading():
                    self.stderr.write(UPGRADING, str)
                call_command("migrate", verbosity=0)
                call_command("stock")
                starting.warm_up()
            self.stderr.write(f"Foothold is at http://{host}:{port}/", str)
            site = partial(worker.serve, host, port, workers)
            children = [Child(job.function, job.run) for job in jobs()]
            supervise([*children, Child("The web server", site, worker.SECONDS_TO_STOP + 1)])

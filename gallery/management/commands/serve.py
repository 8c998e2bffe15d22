import os
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import CommandParser
from django.db import connections
from granian import Granian
from granian.constants import Interfaces

from puzzles.locking import locked
from puzzles.management import base


class Command(base.Command):
    help = "Migrate, build what is missing of the default catalogue, and serve the site."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=base.positive, default=8000)
        parser.add_argument("--workers", type=base.positive, default=min(os.cpu_count() or 1, 8))

    def handle(self, **options: Any) -> None:
        with locked(settings.DATA_DIR / "start.lock"):
            call_command("migrate", verbosity=0)
            call_command("stock")
        # Workers are forked, and must not share this process's connections.
        connections.close_all()
        self.stderr.write(f"Foothold is at http://{options['host']}:{options['port']}/", str)
        Granian(
            "gallery.wsgi:application",
            address=options["host"],
            port=options["port"],
            interface=Interfaces.WSGI,
            workers=options["workers"],
            blocking_threads=4,
            websockets=False,
            respawn_failed_workers=True,
        ).serve()

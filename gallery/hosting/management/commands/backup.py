from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from gallery.hosting.backups import back_up
from puzzles.management import base


class Command(base.Command):
    help = "Write the whole database, as it is at one moment, to a new SQLite file."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)

    def handle(self, **options: Any) -> None:
        back_up(options["file"])

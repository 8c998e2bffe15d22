from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from gallery.hosting.backups import restore
from puzzles.management import base


class Command(base.Command):
    help = "Fill the database from a backup, or from an SQLite installation. Stop the site first."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)
        parser.add_argument("--replace", action="store_true", help="discard what is there")

    def handle(self, **options: Any) -> None:
        if skipped := restore(options["file"], replace=options["replace"]):
            self.stderr.write(
                f"Restored. New puzzles will skip {skipped:,} numbers, "
                "so that none takes an address that was given after the backup."
            )

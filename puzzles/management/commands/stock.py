from typing import Any

from django.core.management.base import CommandParser

from puzzles.management import base
from puzzles.stocking import stock


class Command(base.Command):
    help = "Compile the kernels, and build what is missing of the default catalogue."

    def add_arguments(self, parser: CommandParser) -> None:
        base.add_jobs(parser)

    def handle(self, **options: Any) -> None:
        base.migrate_if_new()
        stock(options["jobs"])

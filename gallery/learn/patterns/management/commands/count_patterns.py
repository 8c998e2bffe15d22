from typing import Any

from gallery.learn.patterns.counting import refresh
from puzzles.management import base
from solver.core.limits import Refusal


class Command(base.Command):
    help = "Bring the pattern book up to date with the catalogue. A running `serve` does so itself."

    def handle(self, **options: Any) -> None:
        try:
            refresh()
        except OSError as error:
            raise Refusal(f"the pattern book's counts cannot be written ({error})") from error

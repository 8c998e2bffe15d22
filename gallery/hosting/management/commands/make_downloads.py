from contextlib import ExitStack
from functools import cache
from typing import Any

from gallery.catalogue.dataset.downloads import all_downloads
from gallery.catalogue.dataset.refreshing import refresh
from puzzles.management import base
from puzzles.progress_bar import progress_bar
from solver.census.survey import Progress
from solver.core.limits import Refusal


class Command(base.Command):
    help = "Make the files that the dataset page offers, and delete those that are out of date."

    def handle(self, **options: Any) -> None:
        try:
            for download in all_downloads():
                download.ask_for()
            with ExitStack() as bars:

                @cache
                def bar(name: str) -> Progress:
                    bars.close()
                    return bars.enter_context(progress_bar(name))

                refresh(lambda download, done: bar(download.name)(done))
        except OSError as error:
            raise Refusal(f"the downloads cannot be written ({error})") from error
        for download in all_downloads():
            self.stdout.write(str(download.path))

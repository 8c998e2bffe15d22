import os
import signal
import sys
from contextlib import ExitStack, suppress
from functools import cache
from typing import Any

from django.core.management.base import CommandParser

from gallery.dataset.background import keep
from gallery.dataset.downloads import all_downloads
from gallery.dataset.refreshing import refresh
from puzzles.management import base
from puzzles.progress_bar import progress_bar
from solver.limits import Refusal
from solver.survey import Progress

LOWEST_PRIORITY = 19


class Command(base.Command):
    help = "Make the files that the dataset page offers, and delete those that are out of date."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--beside",
            type=base.positive,
            metavar="PID",
            help="go on, quietly, for as long as the parent process PID lives",
        )

    def handle(self, **options: Any) -> None:
        if options["beside"]:
            # Ctrl-C on the server reaches this process too, and needs no traceback.
            signal.signal(signal.SIGINT, signal.SIG_DFL)
            if sys.platform != "win32":
                os.nice(LOWEST_PRIORITY)
            if sys.platform == "linux":
                # Lower still: a request that wakes takes the core from it at once.
                with suppress(OSError):
                    os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
            keep(options["beside"])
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

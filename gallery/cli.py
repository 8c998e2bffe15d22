"""The entry point of `manage.py` and of the installed `foothold`."""

import atexit
import gc
import os
import sys

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, load_command_class
from django.db import DatabaseError

from puzzles.database_faults import database_fault
from solver.runtime.runners import collect_less_often

ON_FILES = ("analyse", "certify", "convert", "score")
"""The commands that read only files, and so start without the settings or the site's apps."""


def main() -> None:
    collect_less_often()
    # Python would search all that is loaded for garbage, just before it ends.
    atexit.register(gc.freeze)
    # Numpy would start a thread for each core in every process, and our algebra is too small.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if len(sys.argv) > 1 and sys.argv[1] in ON_FILES:
        load_command_class("puzzles", sys.argv[1]).run_from_argv(sys.argv)
    else:
        _run_with_site()


def _run_with_site() -> None:
    """A bad setting or an unusable database gets one line, in Django's own commands too."""
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "gallery.settings")
    try:
        # Django would go on without settings, and say only that it knows no such command.
        if not any(argument.startswith(("--settings", "--pythonpath")) for argument in sys.argv):
            settings.INSTALLED_APPS  # noqa: B018
        execute_from_command_line()
    except ImproperlyConfigured as error:
        sys.exit(f"Bad setting: {error}")
    except DatabaseError as error:
        if "--traceback" in sys.argv or not (fault := database_fault(error)):
            raise
        sys.exit(f"CommandError: {fault}")

"""The entry point of `manage.py` and of the installed `foothold`."""

import os
import sys

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import DatabaseError

from puzzles.database_faults import database_fault


def main() -> None:
    """Run a command. A bad setting or an unusable database gets one line, in Django's own too."""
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

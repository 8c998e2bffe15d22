"""Running management commands as a user would."""

import io
import json
import os
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple

from django.core.management import CommandError, call_command

ROOT = Path(__file__).parent.parent
CASES = ROOT / "tests" / "cases"


class Result(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def records(self):
        return [json.loads(line) for line in self.out.splitlines()]

    @property
    def last_message(self):
        return self.err.splitlines()[-1]


def run(command, *arguments):
    """In this process. The command is split at its spaces, and further arguments are not."""
    status = 0
    with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()) as err:
        try:
            call_command(*command.split(), *map(str, arguments))
        except CommandError as error:
            status = error.returncode
            print(error, file=err)
        except SystemExit as stop:
            status = stop.code
    return Result(status, out.getvalue(), err.getvalue())


def run_python(data, *arguments, stdin="", **environment):
    """In a process of its own, with the real settings and a data folder."""
    settings = {"DJANGO_SETTINGS_MODULE": "gallery.settings", "DATABASE_URL": ""}
    done = subprocess.run(
        [sys.executable, *map(str, arguments)],
        cwd=ROOT,
        env=os.environ | settings | {"FOOTHOLD_DATA": str(data)} | environment,
        input=stdin,
        capture_output=True,
        text=True,
        check=False,
    )
    return Result(done.returncode, done.stdout, done.stderr)


def file_of(path, *records):
    lines = (line if isinstance(line, str) else json.dumps(line) for line in records)
    path.write_text("".join(f"{line}\n" for line in lines))
    return path


def cases_in(name):
    return [json.loads(line) for line in (CASES / name).read_text().splitlines()]

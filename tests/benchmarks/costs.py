"""What a command costs, measured from outside so that nothing else is counted."""

import os
import subprocess
import sys
from pathlib import Path
from time import monotonic
from typing import NamedTuple

ROOT = Path(__file__).parents[2]


class Cost(NamedTuple):
    cpu: float
    """In seconds, with that of its workers."""
    wall: float
    megabytes: float
    """The peak of its largest process."""

    def __str__(self):
        return f"{self.cpu:6.1f} CPU-s {self.wall:6.1f} s {self.megabytes:6.0f} MB"


def cost_of(*arguments, **environment):
    """Run Python with some arguments."""
    start = monotonic()
    process = subprocess.Popen(
        [sys.executable, *map(str, arguments)],
        cwd=ROOT,
        env=os.environ | {"DATABASE_URL": ""} | environment,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
    )
    messages = process.stderr.read()
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(messages.decode())
    unit = 1 if sys.platform == "darwin" else 1024
    return Cost(usage.ru_utime + usage.ru_stime, monotonic() - start, usage.ru_maxrss * unit / 1e6)


def cost_of_code(code, **environment):
    """Run some statements with Django set up."""
    setup = "import django; django.setup(); "
    return cost_of("-c", setup + code, DJANGO_SETTINGS_MODULE="gallery.settings", **environment)

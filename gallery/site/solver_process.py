"""The other side of the solver pool. A new process imports this before Django is set up."""

import os
import signal
import time
import traceback
from collections.abc import Callable
from contextlib import nullcontext
from typing import TypeVar

import django

from solver.runtime.kernels import cached_only
from solver.runtime.runners import collect_less_often, end_with_parent

Result = TypeVar("Result")


def set_up_process() -> None:
    end_with_parent()
    # Ctrl-C reaches this process too, and its worker ends it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Pages and moves come first.
    os.nice(5)
    collect_less_often()
    django.setup()
    from puzzles.stocking import warm_up_shapes
    from puzzles.warmup import load_cached_kernels

    load_cached_kernels(warm_up_shapes())


def timed(call: Callable[[], Result], may_compile: bool) -> tuple[Result | Exception, float]:
    """What a call gives or raises, and its processor time. A call that fails is charged too."""
    start = time.process_time()
    outcome: Result | Exception
    try:
        with nullcontext() if may_compile else cached_only():
            outcome = call()
    except Exception as error:
        error.add_note(traceback.format_exc())
        outcome = error
    return outcome, time.process_time() - start

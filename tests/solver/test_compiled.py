import importlib
import sys

import pytest

from solver import compiled
from solver.compiled import NotCached, cached_only

CALLEE = """
from solver.compiled import kernel

@kernel(widen=True)
def scaled(number):
    return {factor} * number
"""
CALLER = """
from callee import scaled
from solver.compiled import kernel

@kernel
def total():
    return scaled(1) + scaled(2)
"""


@pytest.fixture
def load(tmp_path, monkeypatch):
    """Imports a kernel as a new process would, after writing the one that it calls."""
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    (tmp_path / "caller.py").write_text(CALLER)

    def fresh(factor):
        (tmp_path / "callee.py").write_text(CALLEE.format(factor=factor))
        compiled._kernel_sources_digest.cache_clear()
        importlib.invalidate_caches()
        for name in ("caller", "callee"):
            sys.modules.pop(name, None)
        return importlib.import_module("caller")

    return fresh


def test_a_kernel_is_compiled_once_and_then_loaded(load):
    with pytest.raises(NotCached, match="total"), cached_only():
        load(10).total()
    assert load(10).total() == 30
    with cached_only():
        assert load(10).total() == 30


def test_a_change_in_another_file_reaches_its_callers(load):
    assert (load(10).total(), load(20).total()) == (30, 60)


def test_a_widened_kernel_is_compiled_once_for_all_constants(load):
    module = load(10)
    module.total()
    assert len(module.scaled.signatures) == 1

import importlib
import pickle
import sys

import pytest

from solver.minesweeper.engine.bits import count_bits
from solver.runtime import sources
from solver.runtime.kernels import NotCached, cached_only

CALLEE = """
from constants import FACTOR
from solver.runtime.kernels import kernel

@kernel()
def scaled(number):
    return FACTOR * number
"""
CALLER = """
from callee import scaled
from solver.runtime.kernels import kernel

@kernel()
def total():
    return scaled(1) + scaled(2)
"""


@pytest.fixture
def load(tmp_path, monkeypatch):
    """Imports a kernel as a new process would, after writing a constant that its callee uses."""
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    (tmp_path / "caller.py").write_text(CALLER)
    (tmp_path / "callee.py").write_text(CALLEE)
    (tmp_path / "constants.py").write_text("from values import factor\nFACTOR = factor.FACTOR")
    (tmp_path / "values").mkdir()
    (tmp_path / "values" / "__init__.py").touch()

    def fresh(factor):
        (tmp_path / "values" / "factor.py").write_text(f"FACTOR = {factor}")
        for cached in (sources.digest_of, sources._imports_of, sources._file_of):
            cached.cache_clear()
        importlib.invalidate_caches()
        for name in ("caller", "callee", "constants", "values", "values.factor"):
            sys.modules.pop(name, None)
        return importlib.import_module("caller")

    return fresh


def test_a_kernel_is_compiled_once_and_then_loaded(load):
    with pytest.raises(NotCached, match="total"), cached_only():
        load(10).total()
    assert load(10).total() == 30
    with cached_only():
        assert load(10).total() == 30


def test_a_constant_three_imports_away_and_in_another_folder_reaches_a_kernel(load):
    assert (load(10).total(), load(20).total()) == (30, 60)


def test_a_kernel_is_compiled_once_for_all_constants(load):
    module = load(10)
    module.total()
    assert len(module.scaled.dispatcher.signatures) == 1


def test_a_file_that_no_kernel_imports_rebuilds_nothing(load, tmp_path):
    load(10).total()
    (tmp_path / "bystander.py").write_text("# @kernel")
    with cached_only():
        assert load(10).total() == 30


def test_a_cache_that_names_a_class_which_has_gone_is_stale(load, tmp_path):
    def call_with(name):
        kind = f"{name} = collections.namedtuple({name!r}, 'a')"
        (tmp_path / "constants.py").write_text(f"import collections\nFACTOR = 1\n{kind}")
        (tmp_path / "callee.py").write_text(CALLEE.replace("* number", "* number.a"))
        caller = load(1)
        return caller.scaled(getattr(sys.modules["constants"], name)(7))

    assert (call_with("Old"), call_with("New")) == (7, 7)


def test_a_kernel_travels_by_its_name():
    assert pickle.loads(pickle.dumps(count_bits)) is count_bits


def test_an_inner_kernel_refuses_a_call_from_python():
    with pytest.raises(TypeError, match="count_bits can only be called from another kernel"):
        count_bits(7)

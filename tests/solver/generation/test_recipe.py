import pytest

from solver.core.grid import Size
from solver.core.limits import Refusal
from solver.generation.recipe import Shape


@pytest.mark.parametrize(
    ("text", "shape"), [("5x4", Shape(Size(5, 4))), ("30x16-99", Shape(Size(30, 16), 99))]
)
def test_a_shape_is_read_as_it_is_written(text, shape):
    assert (Shape.parse(text), str(shape)) == (shape, text)


@pytest.mark.parametrize("text", ["", "-9", "9x9-", "9x9-ten", "9x9-10-1", "9x9--1", "200x2-5"])
def test_anything_else_is_no_shape(text):
    with pytest.raises(Refusal):
        Shape.parse(text)

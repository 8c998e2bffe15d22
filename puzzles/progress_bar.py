from collections.abc import Iterator
from contextlib import contextmanager

from tqdm import tqdm

from solver.survey import Progress

STEPS = 1000
FORMAT = "{desc:<28}{percentage:3.0f}%|{bar}| {elapsed}"


@contextmanager
def progress_bar(label: str) -> Iterator[Progress]:
    """A bar on standard error, moved by telling it the share of the job that is done."""
    with tqdm(total=STEPS, desc=label, bar_format=FORMAT, mininterval=0.5) as bar:
        yield lambda done: bar.update(round(done * STEPS) - bar.n)

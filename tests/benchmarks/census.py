"""What building each 5x5 census costs. Run as `python -m tests.benchmarks.census`.

The figures are those of a whole process, with its imports and the writing of its files.
"""

from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks.costs import cost_of_code
from tests.games import WITH_CENSUS

BUILD = (
    "from puzzles.index.files import CensusFiles, Size; from solver.games import GAMES; "
    "CensusFiles(GAMES[{slug!r}], Size({side}, {side})).ensure()"
)


def main():
    with TemporaryDirectory() as data:
        for slug in WITH_CENSUS:
            # The first compiles, if need be. The second is next to nothing but the start-up.
            *_, start_up, whole = (
                cost_of_code(BUILD.format(slug=slug, side=side), FOOTHOLD_DATA=data)
                for side in (2, 3, 5)
            )
            disk = sum(path.stat().st_size for path in Path(data).glob(f"index/{slug}-5x5/*"))
            print(
                f"{slug:<12}{whole}, {disk / 1e6:.1f} MB on disk; "
                f"{start_up.cpu:.1f} CPU-s of that is start-up"
            )


if __name__ == "__main__":
    main()

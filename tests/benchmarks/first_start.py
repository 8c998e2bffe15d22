"""The parts of a first start, pip aside. Run as `python -m tests.benchmarks.first_start`."""

from concurrent.futures import ThreadPoolExecutor
from tempfile import TemporaryDirectory

from solver.games import GAMES
from tests.benchmarks.costs import cost_of, cost_of_code

COMPILE = (
    "from puzzles.stocking import PLANS; from solver.runtime.warmup import warm_up_game; "
    "warm_up_game(*next(plan[:2] for plan in PLANS if plan.kind == {slug!r}))"
)
CENSUSES = (
    "from puzzles.stocking import *; [census_series(game, CENSUS_SIZE) for game in GAMES.values()]"
)


def main():
    with TemporaryDirectory() as data:
        fresh = {"FOOTHOLD_DATA": data, "NUMBA_CACHE_DIR": f"{data}/kernels"}

        def show(label, cost):
            print(f"{label:<24}{cost}", flush=True)

        def compile_game(slug):
            show(f"compile {slug}", cost_of_code(COMPILE.format(slug=slug), **fresh))

        show("migrate", cost_of("manage.py", "migrate", **fresh))
        with ThreadPoolExecutor() as side_by_side:
            list(side_by_side.map(compile_game, GAMES))
        show("both censuses", cost_of_code(CENSUSES, **fresh))
        show("full-size series", cost_of("manage.py", "stock", **fresh))
        show("a later stock", cost_of("manage.py", "stock", **fresh))


if __name__ == "__main__":
    main()

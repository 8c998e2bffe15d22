"""Players who each move once a second, win and go on to the next puzzle, while others browse.

A request is timed from when it was due, so a slow answer also counts against those that it delays.
"""

import random
from collections import defaultdict
from pathlib import Path
from statistics import fmean

from tests.trials.crowds import MOST_P99, Crowd
from tests.trials.players import audit
from tests.trials.processes import require
from tests.trials.sites import POSTGRES, conduct, parser_for

PACE_FACTOR = 1.25
HELD_ROUNDS = 6
SAME_PUZZLES = "a data folder that it has stocked; give a copy to --stocked, for the same puzzles"


async def saturate(crowds, seconds, pace):
    """Raise the pace at each site, turn about, until it falls behind. Gives the rates kept there.

    Pages quicken with the moves, and a round lasts until the last of them is answered. So a site
    gains nothing here by serving moves first. One round is at the mercy of the machine's swings,
    so the pace at which a site fell behind is held for several more, and their mean counts.
    """
    rising, held, limits = defaultdict(list), defaultdict(list), {}
    while len(limits) < len(crowds):
        for name in [name for name in crowds if name not in limits]:
            rising[name].append(last := await _round(name, crowds[name], seconds, pace))
            if last.shed or last.rate < 0.9 * len(crowds[name].players) * pace:
                limits[name] = pace
        pace *= PACE_FACTOR
    for _ in range(HELD_ROUNDS):
        for name, crowd in crowds.items():
            held[name].append(await _round(name, crowd, seconds, limits[name]))
    return [_summarise(name, rising[name], held[name]) for name in crowds]


async def _round(name, crowd, seconds, pace):
    last = await crowd.round(seconds, pace)
    print(
        f"{name:12}{len(crowd.players) * pace:5.0f} moves a second offered, {last.rate:5.0f} "
        f"served; p99 {last.p99('moves') * 1000:,.0f} ms for moves, {last.p99() * 1000:,.0f} ms "
        f"in all; {last.shed} pages shed"
    )
    return last


def _summarise(name, rising, held):
    rising = [each for each in rising if not each.shed]
    quick = max((each.rate for each in rising if each.worst_p99 < MOST_P99), default=0)
    most = max((each.rate for each in rising), default=0)
    require(not any(each.shed for each in held), f"{name} shed pages, so its rate does not count")
    kept = fmean(each.rate for each in held)
    print(f"{name}: p99 holds up to {quick:.0f} moves a second, and it rose to {most:.0f}.")
    print(f"{name}: it saturates at {kept:.0f}.")
    return kept


async def trial(bench, options):
    random.seed(1)
    sites = {"This": bench.stocked_site()}
    if options.beside:
        sites["The other"] = bench.site_of(options.beside, options.beside_stocked)
    for site in sites.values():
        # Otherwise one site would be making its downloads while the other was timed.
        site.environment["FOOTHOLD_KEEP_DOWNLOADS"] = "false" if options.beside else "true"
        await site.serve(*(["--workers", options.workers] if options.workers else []))
    books = Crowd.books_of(sites["This"])
    crowds = {name: await Crowd.at(site, books, options.players) for name, site in sites.items()}
    crowd = crowds["This"]
    database = "PostgreSQL" if POSTGRES else "SQLite"
    print(f"{len(crowd.players)} players and {len(crowd.browsers)} browsing, on {database}")
    if options.saturate or options.beside:
        rates = await saturate(crowds, options.seconds or 10, options.pace)
    else:
        usual = await crowd.round(options.seconds or 60, options.pace)
        usual.report()
        require(not usual.shed, f"{usual.shed} pages were shed")
        require(usual.worst_p99 < MOST_P99, f"p99 is {usual.worst_p99 * 1000:,.0f} ms")
    for name, site in sites.items():
        crowds[name].close()
        site.server.stop()
    print(f"No move failed, and {audit(sites['This'], crowd.players)}.")
    if options.beside:
        print(f"This saturates at {rates[0] / rates[1]:.2f} times the rate of the other.")


if __name__ == "__main__":
    parser = parser_for(__doc__)
    add = parser.add_argument
    add("--players", type=int, default=200)
    add("--seconds", type=int, help="default: 60, or 10 a step in saturating")
    add("--workers", type=int, help="default: that of `serve`")
    add("--pace", type=float, default=1, help="each player's moves a second, at first")
    add("--saturate", action="store_true", help="find the highest rate")
    add("--beside", type=Path, metavar="CHECKOUT", help="saturate another commit too, and compare")
    add("--beside-stocked", type=Path, metavar="FOLDER", help=SAME_PUZZLES)
    conduct(trial, parser)

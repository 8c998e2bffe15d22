"""Players who each move once a second, win and go on to the next puzzle, while others browse.

A request is timed from when it was due, so a slow answer also counts against those that it delays.
"""

import random
from pathlib import Path

from tests.trials.crowds import MOST_P99, Crowd
from tests.trials.players import audit
from tests.trials.processes import require
from tests.trials.sites import POSTGRES, conduct, parser_for

PACE_FACTOR = 1.25
LEAST_RATIO = 1.5
SAME_PUZZLES = "a data folder that it has stocked; give a copy to --stocked, for the same puzzles"


async def saturate(crowds, seconds, pace):
    """Raise the pace at each site, turn about, until it falls behind. Gives their highest rates.

    Pages quicken with the moves, and a round lasts until the last of them is answered. So a site
    gains nothing here by serving moves first.
    """
    rounds, rising = {name: [] for name in crowds}, dict(crowds)
    while rising:
        for name, crowd in list(rising.items()):
            last, offered = await crowd.round(seconds, pace), len(crowd.players) * pace
            rounds[name] += [] if last.shed else [last]
            print(
                f"{name:12}{offered:5.0f} moves a second offered, {last.rate:5.0f} served; p99 "
                f"{last.p99('moves') * 1000:,.0f} ms for moves, {last.p99() * 1000:,.0f} ms in all"
                + (
                    f"; {last.cached} of {len(last.waits['pages'])} pages cached"
                    * bool(last.cached)
                )
                + (f"; {last.shed} pages shed, so it does not count" if last.shed else "")
            )
            if last.shed or last.rate < 0.9 * offered:
                del rising[name]
        pace *= PACE_FACTOR
    return [_summarise(name, each) for name, each in rounds.items()]


def _summarise(name, rounds):
    held = max((each.rate for each in rounds if each.worst_p99 < MOST_P99), default=0)
    most = max((each.rate for each in rounds), default=0)
    print(f"{name}: p99 holds up to {held:.0f} moves a second, and it saturates at {most:.0f}.")
    return most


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
    if options.uncached:
        for browser in crowd.browsers:
            browser.cookies["known"] = "yes"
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
        require(rates[0] >= LEAST_RATIO * rates[1], f"that is under {LEAST_RATIO}")


if __name__ == "__main__":
    parser = parser_for(__doc__)
    add = parser.add_argument
    add("--players", type=int, default=200)
    add("--seconds", type=int, help="default: 60, or 10 a step in saturating")
    add("--workers", type=int, help="default: that of `serve`")
    add("--pace", type=float, default=1, help="each player's moves a second, at first")
    add("--saturate", action="store_true", help="find the highest rate")
    add("--uncached", action="store_true", help="browse with a cookie, so that no page is cached")
    add("--beside", type=Path, metavar="CHECKOUT", help="saturate another commit too, and compare")
    add("--beside-stocked", type=Path, metavar="FOLDER", help=SAME_PUZZLES)
    conduct(trial, parser)

"""A wheel, and an installation from a git URL, each serve the full site from outside the checkout.

The wheel is of the working tree, and the git URL gives the last commit.
"""

import re
import sys
import time
from contextlib import closing
from html import unescape
from pathlib import Path

from tests.trials.players import audit, winners
from tests.trials.processes import require
from tests.trials.sites import CHECKOUT, Site, conduct, parser_for
from tests.trials.visitors import Visitor

PACKAGES = {"gallery": "", "puzzles": "", "solver": "", "templates": "gallery"}
"""The checkout's folders, and where under site-packages each is installed."""
PAGES = ("/", "/minesweeper/5x5/1/", "/nonogram/5x5/1/", "/accounts/login/")
LINK = re.compile(r'(?:href|src)="(/[^"#]*)')
PIP = ("-m", "pip", "--quiet", "--disable-pip-version-check")


def install(bench, python, source):
    """The folder of a new environment, in which pip has installed `wheel` or `git`."""
    environment = bench.folder()
    bench.run(python, "-m", "venv", environment).finish()
    pip = (environment / "bin" / "python", *PIP)
    wanted = f"git+{CHECKOUT.as_uri()}"
    if source == "wheel":
        bench.run(*pip, "wheel", "--no-deps", "--wheel-dir", environment, CHECKOUT).finish()
        [wanted] = environment.glob("foothold-*.whl")
    bench.run(*pip, "install", wanted).finish()
    return environment


def as_a_user(bench, environment):
    """A site with nothing configured, and a home that is new."""
    home = bench.folder()
    data = home / ("Library/Application Support" if sys.platform == "darwin" else "data")
    site = Site(bench, data / "foothold")
    site.program = [environment / "bin" / "foothold"]
    site.environment = {"HOME": str(home), "XDG_DATA_HOME": str(data), "PATH": "/usr/bin:/bin"}
    return site


def check_files(bench, library):
    tracked = bench.run("git", "-C", CHECKOUT, "ls-files", *PACKAGES).finish().splitlines()
    paths = [library / PACKAGES[name.partition("/")[0]] / name for name in tracked]
    missing = [path for path in paths if not path.exists()]
    require(paths and not missing, f"these were not installed: {missing}")
    return len(paths)


async def crawl(site):
    """Fetch some pages, all that they link to, and every static file of the project."""
    statics = (path for folder in PACKAGES for path in (CHECKOUT / folder).glob("**/static/**/*.*"))
    paths = {f"/static/{path.as_posix().rpartition('/static/')[2]}" for path in statics}
    paths.add("/static/admin/css/base.css")
    with closing(Visitor(site.port)) as visitor:
        for page in PAGES:
            paths.update(map(unescape, LINK.findall((await visitor.get(page)).text)))
        for path in sorted(paths):
            status = (await visitor.get(path, expect=None)).status
            require(status in (200, 302), f"{path} answered {status}")
    return len(paths)


async def timed_start(site):
    start = time.monotonic()
    await site.serve()
    return time.monotonic() - start


async def try_package(bench, python, source, options):
    environment = install(bench, python, source)
    [library] = environment.glob("lib/python*/site-packages")
    files = check_files(bench, library)
    site = as_a_user(bench, environment)
    if options.stocked:
        bench.copy_censuses(site)
        site.run("restore", bench.source.sqlite).finish()
    first = await timed_start(site)
    require(site.sqlite.exists(), f"the database is not in {site.folder}")
    fetched, players = await crawl(site), await winners(site)
    site.server.stop()
    later = await timed_start(site)
    site.server.stop()
    audit(site, players)
    strays = [*bench.elsewhere.iterdir(), *library.glob("data")]
    require(not strays, f"it wrote outside the data folder: {strays}")
    print(f"ok: from {source} on {library.parent.name}: {files} files, {fetched} URLs, two games")
    caveat = " with the catalogue given" if options.stocked else ""
    print(f"  the first start took {first:.0f} s{caveat}, and a later one {later:.1f} s")


async def trial(bench, options):
    pythons = {"wheel": options.wheel_python, "git": options.git_python}
    for source in options.only:
        await try_package(bench, pythons[source], source, options)


if __name__ == "__main__":
    parser = parser_for(__doc__)
    parser.add_argument("--wheel-python", type=Path, default=sys.executable, metavar="PYTHON")
    parser.add_argument("--git-python", type=Path, default=sys.executable, metavar="PYTHON")
    parser.add_argument("--only", nargs="+", choices=("wheel", "git"), default=("wheel", "git"))
    conduct(trial, parser)

"""CPU time of dealing and walking through, by their views: python -m tests.benchmarks.learning"""

import os
import sys
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import process_time
from types import SimpleNamespace

import django

DEALS = 200
DEAL_TARGET_MS = 200
WALKED = {
    "minesweeper/30x16-99": 10,
    "nonogram/20x20": 10,
    "minesweeper/100x100-1500": 1,
    "nonogram/100x100": 1,
}


def milliseconds(request, *args):
    began = process_time()
    response = request(*args)
    assert response.status_code == 200, response.status_code
    return 1000 * (process_time() - began), response


def time_deals(client):
    """Each is a new visitor's first click, so it also makes their session and their attempt."""
    from tests.playing import send

    page, rng = SimpleNamespace(get_absolute_url=lambda: "/play/no-guess/30x16-99/"), Random(0)
    times = []
    for _ in range(DEALS + 1):
        client.cookies.clear()
        click = ("reveal", rng.randrange(16), rng.randrange(30))
        time, response = milliseconds(send, client, page, [click])
        assert 'data-count="1"' in response.text, "a deal was declined"
        times.append(time)
    del times[0]  # It loaded the kernels, as a server does when it starts.
    print(
        f"no-guess Expert deal: median {median(times):.0f} ms, "
        f"p95 {quantiles(times, n=20)[-1]:.0f} ms, worst {max(times):.0f} ms of {DEALS}"
    )
    return max(times)


def time_walkthroughs(client, slug, count):
    from tests.playing import entry_of, stocked

    series, pages = stocked(slug, count), []
    for number in range(1, count + 1):
        url = f"{entry_of(series, number).get_absolute_url()}walkthrough/"
        client.post(url, follow=True)
        pages.append(milliseconds(client.get, url))
    size = max(len(response.content) for _, response in pages) // 1000
    print(f"walkthrough of {slug}: median {median(t for t, _ in pages):.0f} ms, up to {size} kB")


def main():
    with TemporaryDirectory() as folder:
        os.environ.update(FOOTHOLD_DATA=folder, DJANGO_SETTINGS_MODULE="gallery.settings")
        os.environ.pop("DATABASE_URL", None)
        django.setup()
        from django.conf import settings
        from django.core.management import call_command
        from django.test import Client

        call_command("migrate", verbosity=0)
        settings.THROTTLES = dict.fromkeys(settings.THROTTLES, 10_000)
        client = Client(SERVER_NAME="localhost")
        worst = time_deals(client)
        for slug, count in WALKED.items():
            time_walkthroughs(client, slug, count)
    return int(worst > DEAL_TARGET_MS)


if __name__ == "__main__":
    sys.exit(main())

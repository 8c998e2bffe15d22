"""What the pattern book costs to count and to serve. Run as `python -m tests.benchmarks.patterns`.

It uses the stocked catalogue in FOOTHOLD_DATA, whose counts it deletes and makes again.
"""

import os
from statistics import quantiles
from time import perf_counter, process_time

import django

PAGES = ("/patterns/", "/patterns/one-two-c/", "/patterns/shapes/HHs-11x/")
REQUESTS = 40


def main():
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "gallery.settings")
    django.setup()
    from django.test import Client

    from gallery.learn.patterns import counting

    for series in counting.all_series():
        counting.path_of(series).unlink(missing_ok=True)
    for task in ("Counting every board", "Finding nothing new"):
        began = process_time()
        counting.refresh()
        print(f"{task:<32}{process_time() - began:.3f} CPU-s")
    client = Client(headers={"Host": "localhost", "Accept-Encoding": "gzip"})
    for url in PAGES:
        times = []
        for _ in range(1 + REQUESTS):
            began = perf_counter()
            response = client.get(url)
            times.append(1000 * (perf_counter() - began))
            assert response.status_code == 200
        cuts = quantiles(times[1:], n=20)
        print(
            f"{url:<32}first {times[0]:.0f} ms, median {cuts[9]:.1f}, p95 {cuts[18]:.1f}; "
            f"{len(response.content) / 1000:.0f} kB gzipped"
        )


if __name__ == "__main__":
    main()

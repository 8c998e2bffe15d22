"""What collections add to the home page, and what their own pages cost.

It uses the catalogue in FOOTHOLD_DATA, which a start must have stocked, and leaves it unchanged.
"""

import os
from collections import defaultdict
from statistics import median
from time import process_time

import django

ROUNDS = 40
URLS = (
    "/",
    "/collections/no-foothold/?page=17",
    "/collections/no-foothold/next/",
    "/admin/puzzles/curation/browse/nonogram/5x5/?grade=hard&page=50000",
)


def milliseconds(client, url):
    start = process_time()
    assert client.get(url, follow=True).status_code == 200
    return 1000 * (process_time() - start)


def main():
    os.environ["DJANGO_SETTINGS_MODULE"] = "gallery.settings"
    django.setup()
    from django.contrib.auth.models import User
    from django.db import transaction
    from django.test import Client

    from gallery.editing.curation.models import Collection, Member
    from gallery.players.models import Player
    from gallery.progress.models import Solve

    with transaction.atomic():
        client = Client(headers={"host": "localhost"})
        player = Player.objects.create(user=User.objects.create_superuser("benchmark"))
        client.force_login(player.user)
        members = set(Member.objects.values_list("series", "number")[::2])
        Solve.objects.bulk_create(
            Solve(player=player, series_id=series, number=number, milliseconds=1)
            for series, number in members
        )
        print(f"{Collection.objects.count()} collections, {len(members):,} of their puzzles solved")
        # In turns, so that a change in the machine's load falls on all alike.
        times = defaultdict(list)
        for _ in range(ROUNDS):
            for url in URLS:
                times[url].append(milliseconds(client, url))
            with transaction.atomic():
                Member.objects.all().delete()
                times["/ with no collection"].append(milliseconds(client, "/"))
                transaction.set_rollback(True)
        transaction.set_rollback(True)
    for name, found in times.items():
        print(f"{median(found):6.1f} CPU-ms  {name}")


if __name__ == "__main__":
    main()

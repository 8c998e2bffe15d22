from typing import Any

from huey.contrib.djhuey.management.commands import run_huey

from gallery.hosting import tasks


# Listing huey's own app instead would have every command open the queue's file.
class Command(run_huey.Command):  # type: ignore[misc]
    help = "Run the background tasks. `serve` does this by itself."
    requires_system_checks: list[str] = []

    def handle(self, *args: Any, **options: Any) -> None:
        for task in tasks.AT_START:
            task()
        super().handle(*args, **options)

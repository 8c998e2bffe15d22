"""The cache in which allauth counts sign-ins."""

import time
from typing import Any

from django.core.cache.backends.db import DatabaseCache

MOST_SECONDS = 20


class WaitingCache(DatabaseCache):
    """Adding a lock waits for it to be free.

    allauth takes a lock with `add`, and refuses whoever has failed to for a second, as half of a
    class that signs in together would.
    """

    def add(self, key: Any, *args: Any, **kwargs: Any) -> bool:
        if not key.endswith(":lock"):
            return super().add(key, *args, **kwargs)
        deadline = time.monotonic() + MOST_SECONDS
        while time.monotonic() < deadline:
            # Looking first leaves SQLite's one writer to the lock's holder.
            if not self.has_key(key) and super().add(key, *args, **kwargs):
                return True
            time.sleep(0.05)
        return False

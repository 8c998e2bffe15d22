"""Making two pieces of work meet at a chosen moment."""

from concurrent.futures import ThreadPoolExecutor, wait

from django.db import connection

HEAD_START_SECONDS = 0.5


def interrupted(action, signal, rival):
    """Run an action, starting its rival when the signal is first sent. Gives the rival's future."""
    futures = []

    def run_rival():
        try:
            return rival()
        finally:
            connection.close()

    def start_rival(**kwargs):
        signal.disconnect(start_rival)
        futures.append(pool.submit(run_rival))
        wait(futures, HEAD_START_SECONDS)

    with ThreadPoolExecutor(1) as pool:
        signal.connect(start_rival)
        action()
    return futures[0]

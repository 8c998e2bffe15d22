import errno
import threading
from multiprocessing.context import SpawnProcess

from gallery.hosting import processes


def test_background_tasks_that_cannot_start_are_tried_again(monkeypatch, caplog):
    tries = threading.Semaphore(0)

    def start(process):
        tries.release()
        raise OSError(errno.ENOMEM, "Cannot allocate memory")

    monkeypatch.setattr(SpawnProcess, "start", start)
    monkeypatch.setattr(processes, "SECONDS_TO_STOP", 0)
    with processes.running_tasks():
        assert all(tries.acquire(timeout=30) for _ in range(2))
    assert "Cannot allocate memory" in caplog.text

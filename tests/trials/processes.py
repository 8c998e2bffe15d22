"""Running a command, watching what it says, and ending it."""

import asyncio
import ctypes
import os
import signal
import subprocess
import threading
import time
from contextlib import suppress
from pathlib import Path

PATIENCE = 1200
"""Seconds. It is there to end a trial that hangs, and measures nothing."""


class Broken(Exception):
    """A promise did not hold."""


def require(holds, complaint):
    if not holds:
        raise Broken(complaint)


class Process:
    def __init__(self, command, **options):
        self.name = " ".join(map(str, command))
        self._said = bytearray()
        self._popen = subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            process_group=0,
            **options,
        )
        self.pid = self._popen.pid
        # Its children inherit the pipe, so this thread ends only when the last of them does.
        self._listener = threading.Thread(target=self._listen, daemon=True)
        self._listener.start()

    def _listen(self):
        with self._popen.stdout as pipe:
            while piece := pipe.read1():
                self._said += piece

    @property
    def output(self):
        return self._said.decode(errors="replace")

    def require(self, holds, complaint):
        require(holds, f"`{self.name}` {complaint}. Its last words:\n{self.output[-3000:]}")

    async def until(self, condition, pause=0.05, patience=PATIENCE):
        deadline = time.monotonic() + patience
        while not condition():
            self.require(self._popen.poll() is None, "ended too soon")
            self.require(time.monotonic() < deadline, "hangs")
            await asyncio.sleep(pause)

    async def says(self, words):
        await self.until(lambda: words in self.output)

    def finish(self):
        """Wait for it to succeed, and give its output."""
        self.require(self._wait_for_all(PATIENCE) == 0, "failed")
        return self.output

    def kill(self):
        """`kill -9` of this one process, which must take its workers with it."""
        self.require(self._popen.poll() is None, "ended too soon")
        self._popen.kill()
        self._wait_for_all()

    def refusal(self):
        """Wait for it to fail, and give its one line."""
        self.require(self._wait_for_all(PATIENCE) == 1, "did not fail")
        self.require(len(self.output.splitlines()) == 1, "did not fail in one line")
        return self.output

    def family(self):
        """The ids of the processes of its group, each with its parent's. Linux only."""
        return {pid: int(stat[1]) for pid, stat in self._stats().items()}

    def cpu_seconds(self):
        """What the living processes of its group have used."""
        ticks = sum(int(stat[11]) + int(stat[12]) for stat in self._stats().values())
        return ticks / os.sysconf("SC_CLK_TCK")

    def _stats(self):
        """The fields of /proc/PID/stat, from the state on."""
        stats = {}
        for path in Path("/proc").glob("[0-9]*/stat"):
            with suppress(OSError):
                stat = path.read_text().rpartition(")")[2].split()
                if int(stat[2]) == self.pid and stat[0] != "Z":
                    stats[int(path.parent.name)] = stat
        return stats

    def hang_up(self):
        """As a closing terminal does, to the whole group."""
        os.killpg(self.pid, signal.SIGHUP)

    def ask_to_stop(self, sign=signal.SIGTERM):
        self._popen.send_signal(sign)

    def signal_a_thread(self, sign):
        """The system may give a process's signal to any of its threads. Linux only."""
        threads = {int(path.name) for path in Path(f"/proc/{self.pid}/task").iterdir()}
        sent = ctypes.CDLL(None).tgkill(self.pid, min(threads - {self.pid}), sign) == 0
        self.require(sent, "has no thread to signal")

    def has_stopped(self):
        self._wait_for_all()
        _, found, rest = self.output.partition("Traceback")
        require(not found, f"`{self.name}` logged an error:\n{found}{rest[:6000]}")

    def stop(self, sign=signal.SIGTERM):
        self.ask_to_stop(sign)
        self.has_stopped()

    def _wait_for_all(self, patience=PATIENCE / 10):
        self._listener.join(patience)
        if self._listener.is_alive():
            raise Broken(f"`{self.name}` hangs, or left a process behind:\n{self.abort()}")
        return self._popen.wait()

    def abort(self):
        """End its whole group, and give its last words and what each thread was doing."""
        start = max(0, len(self.output) - 3000)
        # One at a time, children first, or their words would be mixed and cut short.
        for pid in sorted(self.family(), reverse=True):
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGABRT)
            time.sleep(0.5)
        return self.output[start:]

    def close(self):
        if self._listener.is_alive():
            with suppress(ProcessLookupError):
                os.killpg(self.pid, signal.SIGKILL)
        self._popen.wait()

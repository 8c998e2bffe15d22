"""Running a command, watching what it says, and ending it."""

import asyncio
import os
import signal
import subprocess
import threading
import time
from contextlib import suppress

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

    async def until(self, condition, pause=0.05):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            self.require(self._popen.poll() is None, "ended too soon")
            self.require(time.monotonic() < deadline, "hangs")
            await asyncio.sleep(pause)

    async def says(self, words):
        await self.until(lambda: words in self.output)

    def finish(self):
        """Wait for it to succeed, and give its output."""
        self._listener.join(PATIENCE)
        self.require(not self._listener.is_alive(), "hangs")
        self.require(self._popen.wait() == 0, "failed")
        return self.output

    def kill(self):
        """`kill -9` of this one process, which must take its workers with it."""
        self.require(self._popen.poll() is None, "ended too soon")
        self._end(signal.SIGKILL)

    def stop(self):
        self._end(signal.SIGTERM)
        self.require("Traceback" not in self.output, "logged an error")

    def _end(self, sign):
        self._popen.send_signal(sign)
        self._listener.join(PATIENCE / 10)
        self.require(not self._listener.is_alive(), f"left a process behind at {sign.name}")
        self._popen.wait()

    def close(self):
        if self._listener.is_alive():
            with suppress(ProcessLookupError):
                os.killpg(self._popen.pid, signal.SIGKILL)
        self._popen.wait()

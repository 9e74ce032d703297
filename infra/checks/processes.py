"""Servers that live as long as a `with` block."""

import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from smoke.client import expect

LOOPBACK = "127.0.0.1"


def free_ports(count: int) -> list[int]:
    listeners = [socket.create_server((LOOPBACK, 0)) for _ in range(count)]
    ports = [listener.getsockname()[1] for listener in listeners]
    for listener in listeners:
        listener.close()
    return ports


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((LOOPBACK, port)) == 0


@contextmanager
def serving(
    command: list[str | Path], port: int, environment: Mapping[str, str] | None = None
) -> Iterator[None]:
    """Runs a server and waits for its port. The end of its output is shown if the block fails."""
    with tempfile.TemporaryFile("a+", errors="replace") as log:
        server = subprocess.Popen(
            command,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            start_new_session=True,
        )
        try:
            deadline = time.monotonic() + 120
            while not is_listening(port):
                is_starting = server.poll() is None and time.monotonic() < deadline
                expect(is_starting, f"{command[0]} did not start")
                time.sleep(0.05)
            yield
        except Exception:
            log.seek(0)
            print(f"--- {command[0]}\n", *log.readlines()[-15:], sep="", file=sys.stderr)
            raise
        finally:
            server.terminate()
            with suppress(subprocess.TimeoutExpired):
                server.wait(10)
            # The emulators start the functions as children, and may leave them behind.
            with suppress(ProcessLookupError):
                os.killpg(server.pid, signal.SIGKILL)
            server.wait()

"""A local server for the length of a `with` block."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from smoke.client import Api, expect

from ..processes import LOOPBACK, free_ports, serving


@contextmanager
def served(puzzlebox: Path, store: str) -> Iterator[Api]:
    expect(puzzlebox.is_file(), f"there is no {puzzlebox}; run `cargo build` first")
    [port] = free_ports(1)
    with serving([puzzlebox, "serve", store, f"--host={LOOPBACK}", f"--port={port}"], port):
        yield Api(f"http://{LOOPBACK}:{port}")

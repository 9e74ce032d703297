"""Runs a release's own smoke test, which stands for the clients written against it."""

import importlib
import shutil
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from unittest.mock import patch

from smoke.client import expect

from .releases import ROOT, Release

INFRA = ROOT / "infra"


def copy(source: Path, target: Path) -> None:
    target.parent.mkdir(exist_ok=True)
    shutil.copyfile(source, target)


def record(release: Release) -> None:
    for file in (INFRA / "smoke_test.py", *INFRA.glob("smoke/*.py")):
        # Not named *.py, so that no later linter asks for a change to it.
        copy(file, release.folder / f"{file.relative_to(INFRA)}.txt")


def load(release: Release) -> Any:
    """The recorded smoke test. It imports its own recorded parts, and leaves today's in place."""
    expect(release.text("smoke_test.py.txt"), "the recorded smoke test is empty")
    with (
        tempfile.TemporaryDirectory() as folder,
        patch.dict(sys.modules),
        patch.object(sys, "path", [folder, *sys.path]),
    ):
        for file in release.folder.rglob("*.py.txt"):
            copy(file, folder / file.relative_to(release.folder).with_suffix(""))
        for name in [it for it in sys.modules if it.split(".")[0] in ("smoke", "smoke_test")]:
            del sys.modules[name]
        return importlib.import_module("smoke_test")


def breaks(release: Release, url: str) -> Iterator[str]:
    smoke = load(release)
    # It insists on calling every route that the server lists, and cannot know the later ones.
    released_routes = smoke.routes_of(release.recording("openapi.json"))
    smoke.routes_of = lambda _: released_routes
    try:
        if not smoke.run(url, "https://example.com"):
            yield "the practice routes are off by default"
    except smoke.CheckError as failure:
        yield str(failure)
    except (LookupError, TypeError) as failure:
        yield f"an answer has changed its shape: {failure!r}"

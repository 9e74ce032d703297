"""Records this checkout, and the command that was built from it, as a release."""

import argparse
import json
import sys
from pathlib import Path
from typing import Any

from smoke.client import CheckError, expect

from . import data_file, flags, outputs, smoke, template
from .releases import Release
from .server import served


def as_lines(value: Any, depth: int) -> str:
    """JSON with a line for each entry down to `depth`, which is short and can be searched."""
    if depth and isinstance(value, list):
        return "[\n" + ",\n".join(as_lines(entry, depth - 1) for entry in value) + "\n]"
    if depth and isinstance(value, dict):
        entries = (f"{json.dumps(key)}:{as_lines(it, depth - 1)}" for key, it in value.items())
        return "{\n" + ",\n".join(entries) + "\n}"
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def record(release: Release, puzzlebox: Path) -> None:
    expect(not release.folder.exists(), f"{release.folder} exists, and is never recorded twice")
    with served(puzzlebox, "--memory") as api:
        document = api.call("GET /openapi.json")
    data, requests = data_file.record(puzzlebox)
    texts = {
        "flags.json": as_lines(flags.read(puzzlebox), 1),
        "openapi.json": as_lines(document, 3),
        "outputs.json": as_lines(outputs.record(puzzlebox), 1),
        "requests.json": as_lines(requests, 1),
        "template.json": as_lines(template.read(), 2),
    }
    release.folder.mkdir(parents=True)
    (release.folder / "data.db").write_bytes(data)
    for name, text in texts.items():
        (release.folder / name).write_text(f"{text}\n", encoding="utf-8")
    smoke.record(release)
    print(f"Recorded {release.folder}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit", help="the release's commit, as a short hash")
    parser.add_argument("puzzlebox", type=Path, help="the command, built at that commit")
    arguments = parser.parse_args()
    try:
        record(Release(arguments.commit), arguments.puzzlebox.resolve())
    except CheckError as failure:
        sys.exit(f"Failed: {failure}")

"""Checks that a built puzzlebox, and the template, keep all that each release had."""

import argparse
import sys
from pathlib import Path

from smoke.client import CheckError

from . import flags, openapi, outputs, smoke, template
from .accepted import tightened
from .releases import Release, releases
from .server import served


def is_kept(release: Release, puzzlebox: Path) -> bool:
    kept = True
    with served(puzzlebox, "--memory") as api:
        document = api.call("GET /openapi.json")
        released = tightened(release.commit, release.recording("openapi.json"))
        checks = {
            "smoke test": smoke.breaks(release, api.url),
            "OpenAPI document": openapi.breaks(released, document),
            "flags": flags.breaks(release.recording("flags.json"), flags.read(puzzlebox)),
            "outputs": outputs.breaks(release.recording("outputs.json"), puzzlebox),
            "template": template.breaks(release.recording("template.json"), template.read()),
        }
        for subject, found in checks.items():
            breaks = list(found)
            verdict = "BROKEN" if breaks else "kept"
            print(f"{release.commit} {subject}: {verdict}", *breaks, sep="\n  ")
            kept &= not breaks
    return kept


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="infra/check-release", description=__doc__)
    parser.add_argument("puzzlebox", type=Path)
    command = parser.parse_args().puzzlebox.resolve()
    try:
        broken = [release.commit for release in releases() if not is_kept(release, command)]
    except CheckError as failure:
        sys.exit(f"Failed: {failure}")
    if broken:
        sys.exit(f"Failed: this breaks release {', '.join(broken)}; see docs/compatibility.md")

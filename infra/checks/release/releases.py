"""The releases. Each is a folder of recordings, so no check needs the repository's history."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from smoke.client import expect

ROOT = Path(__file__).resolve().parents[3]
RECORDINGS = ROOT / "infra/released/recordings"


@dataclass(frozen=True)
class Release:
    commit: str

    @property
    def folder(self) -> Path:
        return RECORDINGS / self.commit

    def text(self, name: str) -> str:
        path = self.folder / name
        expect(path.is_file(), f"the recording {path} is missing")
        return path.read_text(encoding="utf-8")

    def recording(self, name: str) -> Any:
        return json.loads(self.text(name))


def releases(recordings: Path = RECORDINGS) -> list[Release]:
    found = [Release(folder.name) for folder in sorted(recordings.glob("*")) if folder.is_dir()]
    expect(found, f"{recordings} holds no release")
    return found

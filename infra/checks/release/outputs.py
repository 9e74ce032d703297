"""Records what seeded `generate` and `solve` runs print, and finds what prints otherwise today."""

import json
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any

PUZZLES = (
    "minesweeper",
    "minesweeper --preset beginner --start 0,8",
    "minesweeper --preset intermediate",
    "minesweeper --preset expert",
    "minesweeper --rows 4 --cols 7 --mines 5",
    "mastermind",
    "mastermind --preset standard --threads 1",
    "mastermind --preset easy",
    "mastermind --pegs 3 --colors 5",
    "fifteen",
    "fifteen --preset standard --threads 2",
    "fifteen --preset easy",
)
# A seed's no-guess boards are free to change, so these are only input to `solve`.
NO_GUESS_PUZZLES = ("minesweeper --no-guess", "minesweeper --preset beginner-no-guess")


def _run(puzzlebox: Path, arguments: str, lines: list[str]) -> dict[str, Any]:
    text = "".join(f"{line}\n" for line in lines)
    command: list[str | Path] = [puzzlebox, *arguments.split()]
    done = subprocess.run(command, input=text, capture_output=True, text=True, timeout=300)
    output = done.stdout.splitlines()
    return {"arguments": arguments, "input": lines, "status": done.returncode, "output": output}


def record(puzzlebox: Path) -> list[dict[str, Any]]:
    generated = [
        _run(puzzlebox, f"generate {puzzle} --seed {seed} --count 2", [])
        for seed, puzzle in enumerate(PUZZLES + NO_GUESS_PUZZLES, 1)
    ]
    puzzles = [run["output"][0] for run in generated]
    return [
        *generated[: len(PUZZLES)],
        _run(puzzlebox, "generate fifteen --mines 3", []),
        _run(puzzlebox, "solve", puzzles),
        _run(puzzlebox, "solve --threads 1", [puzzles[0], "not a puzzle", puzzles[0]]),
    ]


def breaks(recorded: list[dict[str, Any]], puzzlebox: Path) -> Iterator[str]:
    for before in recorded:
        yield from differences(before, _run(puzzlebox, before["arguments"], before["input"]))


def differences(before: dict[str, Any], now: dict[str, Any]) -> Iterator[str]:
    command, old, new = f"puzzlebox {before['arguments']}", before["output"], now["output"]
    if now["status"] != before["status"]:
        yield f"{command} exits with {now['status']}, not {before['status']}"
    elif len(new) != len(old):
        yield f"{command} prints {len(new)} lines, not {len(old)}"
    else:
        for old_line, new_line in zip(old, new, strict=True):
            if not _holds(new_line, old_line):
                yield f"{command} prints {new_line[:200]}, not {old_line[:200]}"


def _holds(new_line: str, old_line: str) -> bool:
    try:
        return _has(json.loads(new_line), json.loads(old_line))
    except ValueError:
        return new_line == old_line


def _has(new: Any, old: Any) -> bool:
    """Whether the values are the same, except that an object may have gained fields."""
    if isinstance(new, dict) and isinstance(old, dict):
        return all(key in new and _has(new[key], value) for key, value in old.items())
    if isinstance(new, list) and isinstance(old, list):
        return len(new) == len(old) and all(map(_has, new, old))
    return type(new) is type(old) and bool(new == old)

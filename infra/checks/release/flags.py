"""Reads the command's subcommands and flags from its help, and finds those that it has lost."""

import re
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any

# By command, then by flag or argument: what the help says of it.
Flags = dict[str, dict[str, dict[str, Any]]]

# An entry runs to the next line that is indented as little as it is.
ENTRY = re.compile(r"^ {2,6}(\S.*(?:\n {7,}.*)*)", re.MULTILINE)
FLAG = re.compile(r"(?:(-\w), )?(--[\w-]+)( <)?")


def read(puzzlebox: Path, *subcommand: str) -> Flags:
    shown = subprocess.run([puzzlebox, *subcommand, "-h"], capture_output=True, text=True)
    names, entries = parse_help(shown.stdout)
    flags = {" ".join(["puzzlebox", *subcommand]): entries}
    for name in names:
        flags |= read(puzzlebox, *subcommand, name)
    return flags


def parse_help(text: str) -> tuple[list[str], dict[str, dict[str, Any]]]:
    """The subcommands, and the flags and arguments, of one help text."""
    subcommands: list[str] = []
    entries: dict[str, dict[str, Any]] = {}
    for section in re.split(r"\n(?=\S)", text):
        for number, lines in enumerate(ENTRY.findall(section), 1):
            entry = " ".join(lines.split())
            if section.startswith("Commands:"):
                subcommands.append(entry.split()[0])
            elif flag := FLAG.match(entry):
                for name in filter(None, (flag[1], flag[2])):
                    entries[name] = {"takes_value": bool(flag[3]), **_notes(entry)}
            elif section.startswith("Arguments:"):
                entries[f"argument {number}"] = {"required": entry[0] == "<", **_notes(entry)}
    return [name for name in subcommands if name != "help"], entries


def _notes(entry: str) -> dict[str, Any]:
    notes: dict[str, Any] = {}
    if default := re.search(r"\[default: (.*?)\]", entry):
        notes["default"] = default[1]
    if values := re.search(r"\[possible values: (.*?)\]", entry):
        notes["values"] = values[1].split(", ")
    return notes


def breaks(old: Flags, new: Flags) -> Iterator[str]:
    for command, entries in old.items():
        if command not in new:
            yield f"{command} is gone"
            continue
        for name, now in new[command].items():
            if now.get("required") and not entries.get(name, {}).get("required"):
                yield f"{command} {name} is now required"
        for name, before in entries.items():
            if name in new[command]:
                yield from (f"{command} {name} {it}" for it in _changes(before, new[command][name]))
            else:
                yield f"{command} {name} is gone"


def _changes(before: dict[str, Any], now: dict[str, Any]) -> Iterator[str]:
    if now.get("takes_value") != before.get("takes_value"):
        yield "now takes a value" if now["takes_value"] else "no longer takes a value"
    if "default" in before and now.get("default") != before["default"]:
        yield f"has the default {now.get('default')}, and had {before['default']}"
    if "values" in now:
        for lost in before.get("values", ["any value"]):
            if lost not in now["values"]:
                yield f"no longer takes {lost}"

"""Generates clients from a server's OpenAPI document, and checks and runs an example of each."""

import argparse
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from smoke.client import CheckError, expect

from .release.server import served

EXAMPLES = Path(__file__).resolve().parents[1] / "clients"

# What each example must print. Each game's hints are there only if they parsed as that game's.
TRANSCRIPT = re.compile(
    r"(  (reveal|flag|chord) \d+,\d+\n)*minesweeper: won, 10 mines\n"
    r"(  guess [A-Z]+\n)+mastermind: won, the code was [A-Z]+\n"
    r"(  slide (up|down|left|right)\n)+fifteen: won, the top row is 1 2 3\n"
    r"race: finished\n(  [12]\. (Ada|Bob)\+* won\n){2}"
)

# A piece of the example, what to put in its place, and a word of the complaint that must follow.
Mistake = tuple[str, str, str]
TYPESCRIPT_MISTAKES = [
    ('kind: "minesweeper"', 'kind: "minesweper"', "minesweper"),
    ('action: "reveal"', 'action: "clik"', "clik"),
    ('"name_taken"', '"name_takn"', "name_takn"),
    ('"fifteen", preset: "easy"', '"fifteen", preset: "expert"', "expert"),
    ("game.state.mines", "game.state.tiles", "tiles"),
    ("hint.move.guess", "hint.move.slide", "slide"),
]
PYTHON_MISTAKES = [
    ('kind="minesweeper"', 'kind="minesweper"', "minesweper"),
    ("models.MinesweeperAction.REVEAL", '"clik"', "MinesweeperAction"),
    ("NAME_TAKEN", "NAME_TAKN", "NAME_TAKN"),
    ("FifteenPreset.EASY", "MinesweeperPreset.EXPERT", "FifteenPreset"),
    ("game.state.mines", "game.state.tiles", "tiles"),
    ("hint.move.guess", "hint.move.slide", "slide"),
]


def attempt(folder: Path, command: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command.split(), cwd=folder, capture_output=True, text=True, check=False)


def run(folder: Path, command: str, *, may_warn: bool = True) -> str:
    """What the command prints. A warning is whatever it writes to stderr."""
    done = attempt(folder, command)
    is_clean = done.returncode == 0 and (may_warn or not done.stderr)
    expect(is_clean, f"`{command}` said:\n{done.stdout[-4000:]}{done.stderr}")
    return done.stdout


def expect_refusals(example: Path, mistakes: list[Mistake], compiler: str) -> None:
    """Each mistake is made in a copy of its own, and the compiler reads all the copies at once."""
    source = example.read_text(encoding="utf-8")
    copies = {f"mistake_{at}{example.suffix}": it for at, it in enumerate(mistakes)}
    for name, (right, wrong, _) in copies.items():
        expect(right in source, f"{example.name} no longer has {right}")
        example.with_name(name).write_text(source.replace(right, wrong), encoding="utf-8")
    complaints = attempt(example.parent, compiler).stdout
    for name, (_, wrong, word) in copies.items():
        # A complaint goes on in indented lines.
        is_refused = re.search(rf"^{name}(.|\n )*{word}", complaints, re.MULTILINE)
        expect(is_refused, f"`{compiler}` took {wrong}, and said:\n{complaints}")


def expect_no_escapes(example: Path, escapes: str) -> None:
    found = re.findall(escapes, example.read_text(encoding="utf-8"))
    expect(not found, f"{example.name} gets around its types with {found}")


def expect_wins(folder: Path, command: str) -> None:
    printed = run(folder, command)
    expect(TRANSCRIPT.fullmatch(printed), f"`{command}` printed:\n{printed}")


def check_typescript(folder: Path, url: str) -> None:
    run(folder, "npm ci --no-audit --no-fund --ignore-scripts --loglevel=error")
    types = run(folder, "node_modules/.bin/openapi-typescript ../openapi.json", may_warn=False)
    (folder / "api.d.ts").write_text(types, encoding="utf-8")
    # The linter refuses casts, `any` and `!`.
    run(folder, "node_modules/.bin/biome ci --error-on-warnings --colors=off")
    expect_no_escapes(folder / "play.ts", r"@ts-|biome-ignore")
    run(folder, "node_modules/.bin/tsc")
    expect_wins(folder, f"node dist/play.js {url}")
    expect_refusals(folder / "play.ts", TYPESCRIPT_MISTAKES, "node_modules/.bin/tsc --noEmit")


def check_python(folder: Path, url: str) -> None:
    generate = "openapi-python-client generate --path ../openapi.json --fail-on-warning"
    run(folder, f"{generate} --meta none --output-path puzzlebox_api", may_warn=False)
    expect_no_escapes(folder / "play.py", r"\bcast\b|\bAny\b|type: *ignore|mypy:|noqa")
    # The generator's own client.py does not pass --strict, so its faults are not reported.
    mypy = "mypy --strict --follow-imports=silent --exclude=puzzlebox_api ."
    run(folder, mypy)
    expect_wins(folder, f"python play.py {url}")
    expect_refusals(folder / "play.py", PYTHON_MISTAKES, mypy)


def check(puzzlebox: Path) -> None:
    with served(puzzlebox, "--memory") as api, tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        leftovers = shutil.ignore_patterns("node_modules")
        shutil.copytree(EXAMPLES, folder, ignore=leftovers, dirs_exist_ok=True)
        (folder / "openapi.json").write_text(api.send("GET /openapi.json").text, encoding="utf-8")
        for language, check_client in (("typescript", check_typescript), ("python", check_python)):
            check_client(folder / language, api.url)
            print(f"{language}: no warning, won every game and a race, and refused each mistake")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="infra/check-clients", description=__doc__)
    parser.add_argument("puzzlebox", type=Path)
    try:
        check(parser.parse_args().puzzlebox.resolve())
    except CheckError as failure:
        sys.exit(f"Failed: {failure}")

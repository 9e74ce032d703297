from .. import flags
from .mutations import FIRST_RELEASE, GONE, Mutations

HELP = """\
Prints puzzles

Usage: puzzlebox generate [OPTIONS] <KIND> [FILE]

Commands:
  daily  Today's
  help   Print this message

Arguments:
  <KIND>  [possible values: mastermind, fifteen]
  [FILE]  Where to

Options:
  -c, --count <N>
          How many [default: 1]

Minesweeper:
      --no-guess  Only logic
"""
PORT = "puzzlebox serve > --port"
KIND = "puzzlebox play > argument 1"


class Flags(Mutations):
    def setUp(self) -> None:
        self.compare(flags.breaks, FIRST_RELEASE.recording("flags.json"))

    def test_help_is_read(self) -> None:
        count = {"takes_value": True, "default": "1"}
        entries = {
            "argument 1": {"required": True, "values": ["mastermind", "fifteen"]},
            "argument 2": {"required": False},
            "-c": count,
            "--count": count,
            "--no-guess": {"takes_value": False},
        }
        self.assertEqual(flags.parse_help(HELP), (["daily"], entries))

    def test_additions_are_kept(self) -> None:
        self.assert_kept(
            {},
            {"puzzlebox race": {}},
            {"puzzlebox serve > --races": {"takes_value": False}},
            {f"{KIND} > values > #3": "lights-out"},
            {"puzzlebox generate > argument 1 > required": False},
        )

    def test_a_lost_or_changed_flag_is_reported(self) -> None:
        self.assert_broken(
            ("puzzlebox solve", GONE, "puzzlebox solve is gone"),
            (PORT, GONE, "puzzlebox serve --port is gone"),
            (f"{PORT} > default", "80", "has the default 80, and had 8080"),
            (f"{PORT} > takes_value", False, "no longer takes a value"),
            (f"{PORT} > values", ["8080"], "no longer takes any value"),
            ("puzzlebox serve > --memory > takes_value", True, "now takes a value"),
            (f"{KIND} > values", ["minesweeper", "mastermind"], "no longer takes fifteen"),
            (f"{KIND} > required", True, "argument 1 is now required"),
            ("puzzlebox solve > argument 2", {"required": True}, "argument 2 is now required"),
        )

"""What a release's server accepted, where its OpenAPI document allowed more.

Today's document may refuse what the release's server refused. The comparison cannot tell that from
the release's document, so this tightens a copy of it first.
"""

import copy
from typing import Any

from .shapes import Schema

SIZES = ["beginner", "intermediate", "expert"]
# Each game's presets and custom settings at 0a653ba.
FIRST_GAMES = {
    "minesweeper": (
        SIZES + [f"{size}-no-guess" for size in SIZES],
        ["rows", "cols", "mines", "no_guess"],
    ),
    "mastermind": (["standard", "easy"], ["pegs", "colors"]),
    "fifteen": (["standard", "easy"], []),
}


def tightened(commit: str, document: Any) -> Any:
    document = copy.deepcopy(document)
    if commit == "0a653ba":
        _tighten_first_release(document)
    return document


def _tighten_first_release(document: Any) -> None:
    schemas = document["components"]["schemas"]
    schemas["NewGame"] = {"oneOf": [_new_game(schemas["NewGame"], kind) for kind in FIRST_GAMES]}
    for key in ("userKey", "gameKey"):
        schemas["ClassicRequest"]["properties"][key]["format"] = "uuid"
    rankings = ["points"]
    for kind, (presets, _) in FIRST_GAMES.items():
        rankings += [f"daily-{kind}", *(f"{kind}-{preset}" for preset in presets)]
    [ranking, *_] = document["paths"]["/v1/rankings/{ranking}"]["get"]["parameters"]
    ranking["schema"]["enum"] = rankings


def _new_game(of_any_kind: Schema, kind: str) -> Schema:
    presets, settings = FIRST_GAMES[kind]
    layout = {"$ref": f"#/components/schemas/{kind.capitalize()}Layout"}
    fields = {name: of_any_kind["properties"][name] for name in ("daily", "date", *settings)} | {
        "kind": {"type": "string", "const": kind},
        "preset": {"oneOf": [{"type": "string", "enum": presets}, {"type": "null"}]},
        "layout": {"oneOf": [layout, {"type": "null"}]},
    }
    return of_any_kind | {"properties": fields}

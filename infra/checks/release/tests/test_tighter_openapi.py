"""Today's document has unions, enums and formats that the first release's lacked."""

import json
from typing import Any

from .. import openapi
from ..accepted import tightened
from ..releases import ROOT
from .mutations import FIRST_RELEASE, GONE, Mutations

RELEASED = tightened(FIRST_RELEASE.commit, FIRST_RELEASE.recording("openapi.json"))
TODAY = json.loads((ROOT / "shared/api/openapi.json").read_text(encoding="utf-8"))
SCHEMAS = "components > schemas"


def field(schema: str, name: str) -> str:
    return f"{SCHEMAS} > {schema} > properties > {name}"


def without(enum: str, word: str) -> tuple[str, Any]:
    words = TODAY["components"]["schemas"][enum]["enum"]
    return f"{SCHEMAS} > {enum} > enum", [it for it in words if it != word]


class TighterOpenApi(Mutations):
    def setUp(self) -> None:
        self.compare(lambda _, today: openapi.breaks(RELEASED, today), TODAY)

    def test_a_true_enum_format_or_pattern_on_an_answer_is_kept(self) -> None:
        self.assert_kept(
            {},
            {f"{field('ClassicNewCode > allOf > #1', 'possible_colors')} > enum": ["RBGYOPCM"]},
            {f"{field('ScoredGuess', 'code')} > pattern": "^[A-Z]+$"},
        )

    def test_a_false_one_is_reported(self) -> None:
        self.assert_broken(
            (f"{field('User', 'name')} > format", "uuid", "body.name was 'Ada'"),
            (f"{field('ClassicBoard', 'started_at')} > format", "date", "body.started_at was"),
            (f"{field('ScoredGuess', 'code')} > pattern", "^[0-9]+$", "past_guesses[].code was"),
            (*without("ErrorCode", "name_taken"), "409 body.code was 'name_taken'"),
            (*without("ClassicStatus", "over"), "body.status can no longer be 'over'"),
            (*without("Kind", "fifteen"), "games[].kind can no longer be 'fifteen'"),
        )

    def test_what_only_one_games_answer_has_lost_is_reported(self) -> None:
        self.assert_broken(
            (f"{SCHEMAS} > Game > oneOf > #2", GONE, "body.state.tiles is gone"),
            (field("FifteenGame", "share"), GONE, "body.share is gone"),
            (field("FifteenHint", "version"), GONE, "body.version is gone"),
            (
                f"{field('MastermindReplay', 'winner')} > type",
                "integer",
                "body.winner may now be integer",
            ),
        )

    def test_a_request_that_the_release_accepted_and_that_no_longer_fits_is_reported(self) -> None:
        self.assert_broken(
            (*without("MastermindPreset", "easy"), "body.preset can no longer be 'easy'"),
            (*without("MinesweeperAction", "chord"), "action can no longer be 'chord'"),
            (*without("RankingName", "daily-fifteen"), "can no longer be 'daily-fifteen'"),
            (field("NewFifteenGame", "daily"), GONE, "body.daily is gone"),
            (field("NewMinesweeperGame", "mines"), GONE, "body.mines is gone"),
            (f"{field('NewUser', 'name')} > enum", ["Ada"], "can no longer be any string"),
            (f"{field('NewUser', 'name')} > format", "uuid", "body.name has format uuid"),
        )

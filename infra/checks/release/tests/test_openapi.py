from .. import openapi
from .mutations import FIRST_RELEASE, GONE, Mutations, changed

DOCUMENT = FIRST_RELEASE.recording("openapi.json")
SCHEMAS = "components > schemas"
MOVES = "paths > /v1/games/{game_key}/moves > post"
NEW_GAME = f"{SCHEMAS} > NewGame"
ROWS = f"{NEW_GAME} > properties > rows"
KIND = f"{NEW_GAME} > properties > kind"
PROFILE = f"{SCHEMAS} > Profile"
RETRY = f"{MOVES} > responses > 503 > headers > Retry-After"
TEXT = {"type": "string"}


def new_game_without(*fields: str) -> object:
    schema = DOCUMENT["components"]["schemas"]["NewGame"]
    return changed(schema, {f"properties > {field}": GONE for field in fields})


class OpenApi(Mutations):
    def setUp(self) -> None:
        self.compare(openapi.breaks, DOCUMENT)

    def test_additions_are_kept(self) -> None:
        self.assert_kept(
            {},
            {"paths > /v1/races": {"get": {"responses": {}}}},
            {f"{MOVES} > responses > 403": {"description": "`banned`"}},
            {f"{MOVES} > responses > 413 > description": "`body_too_large`, `too_deep`"},
            {f"{MOVES} > parameters > #2": {"in": "query", "name": "after", "schema": TEXT}},
            {f"{MOVES} > security > #1": {}},
            {f"{NEW_GAME} > properties > lights": TEXT},
            {f"{PROFILE} > properties > email": TEXT},
            {f"{ROWS} > maximum": 200},
            {f"{KIND} > pattern": "^(minesweeper|mastermind|fifteen|lights-out)$"},
            {f"{SCHEMAS} > Move > oneOf > #3": {"type": "object", "required": ["press"]}},
        )

    def test_the_same_values_may_be_described_in_another_way(self) -> None:
        one_for_each = [new_game_without("pegs", "colors"), new_game_without("rows", "cols")]
        self.assert_kept(
            {KIND: {"type": "string", "enum": ["fifteen", "mastermind", "minesweeper"]}},
            {
                f"{SCHEMAS} > Start": new_game_without(),
                NEW_GAME: {"$ref": "#/components/schemas/Start"},
            },
            {NEW_GAME: {"oneOf": one_for_each}},
            {f"{MOVES} > parameters > #1 > name": "idempotency-key"},
        )

    def test_a_lost_route_status_code_or_header_is_reported(self) -> None:
        self.assert_broken(
            ("paths > /ranking", GONE, "GET /ranking is gone"),
            ("paths > /v1/me > delete", GONE, "DELETE /v1/me is gone"),
            (f"{MOVES} > operationId", "move", "operationId is no longer make_moves"),
            (f"{MOVES} > responses > 200", GONE, "status 200 is gone"),
            (f"{MOVES} > responses > 401 > description", "`missing_key`", "unknown_key is gone"),
            (f"{MOVES} > responses > 200 > content", {}, "200 body is gone"),
            (RETRY, GONE, "503 header retry-after is gone"),
            (f"{RETRY} > required", False, "retry-after is no longer required"),
        )

    def test_a_request_that_would_now_be_refused_is_reported(self) -> None:
        lacking = [new_game_without("pegs", "colors"), new_game_without("pegs", "rows")]
        self.assert_broken(
            ("paths > /ranking > get > security", [{"user_key": []}], "called with no key"),
            (f"{MOVES} > parameters > #1", GONE, "header idempotency-key is gone"),
            (f"{MOVES} > parameters > #1 > required", True, "idempotency-key is now required"),
            (f"{MOVES} > parameters > #1 > schema > maxLength", 64, "maxLength 64, and had 255"),
            ("paths > /v1/me/key > post > requestBody", {"required": True}, "body is now required"),
            (ROWS, GONE, "body.rows is gone"),
            (f"{ROWS} > minimum", 3, "body.rows has minimum 3, and had 2"),
            (f"{ROWS} > multipleOf", 2, "body.rows has multipleOf 2"),
            (f"{ROWS} > type", "integer", "body.rows is no longer null"),
            (f"{KIND} > pattern", "^(minesweeper|fifteen)$", "can no longer be 'mastermind'"),
            (f"{NEW_GAME} > required", ["kind", "preset"], "body.preset is now required"),
            (NEW_GAME, {"oneOf": lacking}, "body.pegs is gone"),
            (f"{SCHEMAS} > Move > oneOf > #2", GONE, "body.moves[].slide is gone"),
            (f"{SCHEMAS} > ClassicNewUser > additionalProperties", False, "refuses unknown"),
        )

    def test_an_answer_that_would_now_be_misread_is_reported(self) -> None:
        points = f"{PROFILE} > properties > points"
        self.assert_broken(
            (points, GONE, "200 body.points is gone"),
            (points, TEXT, "body.points is no longer integer"),
            (f"{points} > type", ["integer", "null"], "body.points may now be null"),
            (f"{PROFILE} > required", ["name"], "body.points is no longer required"),
            (f"{PROFILE} > properties > created_at > format", "date", "has format date"),
            (f"{SCHEMAS} > FifteenState > properties > tiles", GONE, "body.state.tiles is gone"),
            (f"{SCHEMAS} > GameStatus > enum", ["ready", "won"], "can no longer be 'lost'"),
        )

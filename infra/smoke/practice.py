"""The keyless classic routes, which may be on or off."""

from __future__ import annotations

from collections.abc import Sequence

from .accounts import signed_up
from .client import Api, expect, new_name, placeholders

PRACTICE_ROUTES = (
    "POST /users",
    "PUT /games",
    "POST /games/{name}/{username}/click",
    "GET /games/{name}/{username}/board",
    "POST /player/{playerId}/game",
    "GET /player/{playerId}/game",
    "PUT /player/{playerId}/play",
)


def play_practice(api: Api, id_tokens: Sequence[str]) -> None:
    with signed_up(api, "POST /users", "username", "userKey", id_tokens) as user:
        game = {"name": "smoke", "username": user.name}
        api.call("PUT /games", {**game, "rows": 2, "cols": 2, "mines": 3})
        board = api.call("GET /games/{name}/{username}/board", None, None, **game)
        row, col = divmod([cell for line in board for cell in line].index("E"), 2)
        click = {"row": row, "col": col, "kind": "click"}
        clicked = api.call("POST /games/{name}/{username}/click", click, None, **game)
        expect(clicked["status"] == "won", "opening the only safe cell did not win")

    player = new_name()
    before = api.call("POST /player/{playerId}/game", playerId=player)
    move = "DOWN" if 0 in before["board"][0] else "UP"
    after = api.call("PUT /player/{playerId}/play", {"move": move}, playerId=player)
    saved = api.call("GET /player/{playerId}/game", playerId=player)
    expect(before != after == saved, "the classic 15-puzzle move was not saved")


def has_practice_routes(api: Api) -> bool:
    answer = api.send("GET /player/{playerId}/game", status=404, playerId=new_name())
    return bool(answer.json().get("code") == "game_not_found")


def expect_no_practice(api: Api) -> None:
    for route in PRACTICE_ROUTES:
        values = placeholders(route)
        code = api.send(route, None, None, status=404, headers=None, **values).json().get("code")
        expect(code == "route_not_found", f"{route} is neither on nor off")

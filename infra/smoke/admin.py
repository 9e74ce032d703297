"""The operator's routes. They act only on this test's own users, and change no setting."""

import secrets
from collections.abc import Iterator
from typing import Any

from .client import Api, User, eventually, expect, new_name, placeholders
from .rankings import expect_ranked, expect_rankings_follow_verdicts, ranked_wins

CHANGE_USER = "PATCH /v1/admin/users/{name}"
SET_VERDICT = "PUT /v1/admin/games/{game_key}/verdict"
SET_DAILY = "PUT /v1/admin/dailies/{kind}/{date}"
SET_BLOCKED_NAMES = "PUT /v1/admin/blocked-names"
WHY = {"reason": "Smoke test"}


def expect_admin_refuses(api: Api, routes: set[str], player: User) -> bool:
    """Tries each route with no key and with a player's. Returns whether they are on."""
    is_on = api.send("GET /v1/admin/log", status=(401, 404)).status == 401
    for route in sorted(it for it in routes if " /v1/admin/" in it):
        for caller, code in ((None, "missing_key"), (player, "unknown_key")):
            values = placeholders(route)
            answer = api.send(route, None, caller, status=(401, 404), headers=None, **values)
            found, wanted = answer.json().get("code"), code if is_on else "route_not_found"
            expect(found == wanted, f"{route} refused with {found}, not {wanted}")
    return is_on


def suspects(api: Api, operator: User) -> Iterator[Any]:
    """They come first in the queue, so the rest of it is not read."""
    query = {"limit": "100"}
    while True:
        page = api.call("GET /v1/admin/review", None, operator, **query)
        yield from (game for game in page["games"] if game["cause"] == "suspect")
        if not page["next_cursor"] or any(game["cause"] != "suspect" for game in page["games"]):
            return
        query["cursor"] = page["next_cursor"]


def check_verdicts(api: Api, operator: User, user: User) -> None:
    key = ranked_wins(api, user)[0]["game_key"]
    replay = api.call("GET /v1/admin/games/{game_key}/replay", None, operator, game_key=key)
    expect(replay["winner"] == user.name, "the operator's replay is not of the game")

    def rule(verdict: str) -> None:
        api.call(SET_VERDICT, {"verdict": verdict, **WHY}, operator, game_key=key)
        shown = api.call("GET /v1/games/{game_key}", None, user, game_key=key)["fair_play"]
        expect(shown["verdict"] == verdict, f"a win that was ruled {verdict} shows {shown}")
        expect_rankings_follow_verdicts(api, user)

    def is_queued() -> bool:
        return any(game["game_key"] == key for game in suspects(api, operator))

    rule("suspect")
    eventually(is_queued, "a suspect win is not in the review queue")
    rule("void")
    eventually(lambda: not is_queued(), "a void win is still in the review queue")


def check_ban(api: Api, operator: User, user: User) -> None:
    api.call(CHANGE_USER, {"banned": True, **WHY}, operator, name=user.name)
    refusal = api.send("GET /v1/me", user=user, status=403).json()
    expect(WHY["reason"] in refusal["message"], "a banned player is not told the reason")
    expect_ranked(api, user, 0, fair=False)
    api.call(CHANGE_USER, {"banned": False, **WHY}, operator, name=user.name)
    expect_rankings_follow_verdicts(api, user)


def check_member(api: Api, operator: User) -> None:
    """Takes an account through its life, as a site with its own sign-in would."""
    member = {"external_id": f"smoke-{secrets.token_hex(16)}", "name": new_name()}
    session = api.send("POST /v1/admin/sessions", member, operator, status=201).json()
    user, name = User(session["name"], session["user_key"]), new_name()
    try:
        api.call(CHANGE_USER, {"name": name, **WHY}, operator, name=user.name)
        added = api.call("POST /v1/admin/users/{name}/keys", WHY, operator, name=name)
        profile = api.call("GET /v1/me", None, User(name, added["user_key"]))
        expect(profile["name"] == name, "the new key does not open the renamed account")
        shown = api.call("GET /v1/admin/users/{name}", None, operator, name=name)
        expect(len(shown["keys"]) == 2, "the operator is not shown both keys")
        api.send("DELETE /v1/admin/users/{name}", WHY, operator, status=204, name=name)
        api.send("GET /v1/me", user=user, status=401)
    finally:
        api.send("DELETE /v1/me", user=user, status=(204, 401))

    def logged() -> set[str]:
        entries = api.call("GET /v1/admin/log", None, operator, limit="100")["entries"]
        return {it["action"] for it in entries if it["player_id"] == session["player_id"]}

    eventually(lambda: logged() == {"rename", "add_key", "delete"}, "the log lacks an action")


def check_statistics(api: Api, operator: User) -> None:
    def wins() -> int:
        # Two days, in case the day has just turned.
        days = api.call("GET /v1/admin/stats", None, operator, days="2")["days"]
        return sum(day["wins"] for day in days)

    eventually(lambda: wins() >= 4, "the statistics lack this test's four wins")


def check_settings(api: Api, operator: User) -> None:
    """A success would change the site for everyone, so the two changes are ones that must fail."""
    api.call("GET /v1/admin/blocked-names", None, operator)
    api.send(SET_BLOCKED_NAMES, {"words": 1}, operator, status=400)
    api.send(SET_DAILY, {"layout": {}}, operator, status=400, kind="fifteen", date="2000-01-01")


def act_as_operator(api: Api, operator: User, user: User) -> None:
    """`user` must have two ranked wins, and loses one of them."""
    check_statistics(api, operator)
    check_verdicts(api, operator, user)
    check_ban(api, operator, user)
    check_member(api, operator)
    check_settings(api, operator)

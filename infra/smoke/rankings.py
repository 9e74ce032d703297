"""Finds a user's points in the open and the fair rankings."""

from typing import Any

from .client import Api, User, eventually, expect

COUNTED_IN_FAIR = ("fair", "suspect")
COUNTED_IN_OPEN = (*COUNTED_IN_FAIR, "unfair")


def ranked_wins(api: Api, user: User) -> list[Any]:
    return [
        game for game in api.call("GET /v1/me/games", None, user)["games"] if "fair_play" in game
    ]


def expect_ranked(api: Api, user: User, points: int, *, fair: bool) -> None:
    """With no points, the user must not be listed."""

    def shown() -> list[int]:
        query = {"ranking": "points", "around": user.name, "fair": str(fair).lower()}
        route = "GET /v1/rankings/{ranking}"
        page = api.send(route, None, None, status=(200, 404), headers=None, **query).json()
        return [it["value"] for it in page.get("entries", []) if it["name"] == user.name]

    failure = f"the {'fair' if fair else 'open'} ranking does not show {points} points"
    eventually(lambda: shown() == ([points] if points else []), failure)


def expect_rankings_follow_verdicts(api: Api, user: User) -> None:
    wins = ranked_wins(api, user)
    for fair, counted in ((False, COUNTED_IN_OPEN), (True, COUNTED_IN_FAIR)):
        points = sum(it["points"] for it in wins if it["fair_play"]["verdict"] in counted)
        expect_ranked(api, user, points, fair=fair)


def check_rankings(api: Api, user: User, points: int) -> None:
    judged = sum(game["points"] for game in ranked_wins(api, user))
    expect(judged == points, f"{points} points were won, but wins with a verdict have {judged}")
    expect_rankings_follow_verdicts(api, user)
    eventually(lambda: bool(api.call("GET /ranking")), "the classic ranking is empty")

"""Signing up and in, names, keys and the history."""

from __future__ import annotations

import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from .client import Api, User, expect, new_name

SIGN_IN = "POST /v1/sessions"
UNLINK = "DELETE /v1/me/identities/{identity_id}"


def sign_in_anew(api: Api, name: str, id_tokens: Sequence[str]) -> str:
    expect(id_tokens, "sign-up is closed, so --id-tokens must give two tokens")
    answer = api.send(SIGN_IN, {"id_token": id_tokens[0], "name": name})
    expect(answer.status == 201, "a token's identity has an account, which this test would delete")
    return str(answer.json()["user_key"])


@contextmanager
def signed_up(
    api: Api, route: str, name_field: str, key_field: str, id_tokens: Sequence[str]
) -> Iterator[User]:
    name, once = new_name(), {"Idempotency-Key": secrets.token_hex(16)}
    answer = api.send(route, {name_field: name}, status=(200, 201, 403), headers=once)
    is_open = answer.status != 403
    user = User(name, answer.json()[key_field] if is_open else sign_in_anew(api, name, id_tokens))
    try:
        if is_open:
            again = api.send(route, {name_field: name}, headers=once).json()[key_field]
            expect(again == user.key, f"{route} gave its repeat another key")
        yield user
    finally:
        api.send("DELETE /v1/me", user=user, status=204)
        api.send("GET /v1/me", user=user, status=401)


def rename(api: Api, user: User) -> None:
    old, user.name = user.name, new_name()
    profile = api.call("PATCH /v1/me", {"name": user.name}, user)
    public = api.call("GET /v1/users/{name}", name=user.name)
    expect(public["player_id"] == profile["player_id"], "the new name is another player's")
    api.send("GET /v1/users/{name}", status=404, name=old)


def check_devices(api: Api, user: User) -> None:
    added = api.call("POST /v1/me/keys", {"label": "Phone"}, user)
    phone = User(user.name, added["user_key"])
    current = [
        it["label"] for it in api.call("GET /v1/me/keys", None, phone)["keys"] if it["current"]
    ]
    expect(current == ["Phone"], "the added key is not listed")
    api.send("DELETE /v1/me/keys/{key_id}", user=user, status=204, key_id=added["key_id"])
    api.send("GET /v1/me", user=phone, status=401)


def check_sign_in(api: Api, user: User, id_tokens: Sequence[str]) -> None:
    if not id_tokens:
        api.send(SIGN_IN, {"id_token": "not.a.token"}, status=(401, 404))
        api.send(UNLINK, user=user, status=404, identity_id=secrets.token_hex(16))
        return
    token = {"id_token": id_tokens[0]}
    api.send(SIGN_IN, token, user, status=200)
    expect(api.call(SIGN_IN, token)["name"] == user.name, "signing in reached another account")
    [identity] = api.call("GET /v1/me/keys", None, user)["identities"]
    api.send(UNLINK, user=user, status=204, identity_id=identity["identity_id"])


def check_account(api: Api, user: User, points: int, games: int) -> None:
    old = User(user.name, user.key)
    user.key = api.call("POST /v1/me/key", None, user)["user_key"]
    api.send("GET /v1/me", user=old, status=401)
    expect(api.call("GET /v1/me", None, user)["points"] == points, "the profile's points are wrong")
    for route in ("GET /v1/me/games", "GET /v1/me/export"):
        expect(len(api.call(route, None, user)["games"]) == games, f"{route} lacks a game")

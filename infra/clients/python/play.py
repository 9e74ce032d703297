"""Plays every game and a race: python play.py http://127.0.0.1:8080"""

import sys
import time
from typing import TypeVar
from uuid import UUID

from puzzlebox_api import AuthenticatedClient, Client, models
from puzzlebox_api.api.games import get_game, get_hint, make_moves, new_game
from puzzlebox_api.api.races import get_race, join_race, new_race, start_race
from puzzlebox_api.api.users import create_user

# The generator writes a union out where it is used, and gives it no name.
Game = models.MinesweeperGame | models.MastermindGame | models.FifteenGame
Move = models.MinesweeperMove | models.MastermindMove | models.FifteenMove
Hint = models.MinesweeperHint | models.MastermindHint | models.FifteenHint
NewGame = models.NewMinesweeperGame | models.NewMastermindGame | models.NewFifteenGame
T = TypeVar("T")

URL = sys.argv[1] if len(sys.argv) > 1 else "http://127.0.0.1:8080"


def ok(answer: T | models.Error | None) -> T:
    """An answer's body. A refusal is raised."""
    if answer is None or isinstance(answer, models.Error):
        raise RuntimeError(answer)
    return answer


def sign_up(name: str) -> AuthenticatedClient:
    answer = create_user.sync(client=Client(URL), body=models.NewUser(name=name))
    if isinstance(answer, models.Error) and answer.code == models.ErrorCode.NAME_TAKEN:
        return sign_up(f"{name}+")
    return AuthenticatedClient(URL, token=str(ok(answer).user_key))


def describe_game(game: Game) -> str:
    """`kind` tells which state a game has."""
    if game.kind == "minesweeper":
        return f"{game.state.mines} mines"
    if game.kind == "mastermind":
        return f"the code was {game.state.secret}"
    return f"the top row is {' '.join(map(str, game.state.tiles[0]))}"


def describe_hint(hint: Hint) -> str:
    """A hint has no `kind`, so its class tells whose it is."""
    match hint:
        case models.MinesweeperHint():
            return f"{hint.move.action} {hint.move.row},{hint.move.col}"
        case models.MastermindHint():
            return f"guess {hint.move.guess}"
        case models.FifteenHint():
            return f"slide {hint.move.slide}"


def play(player: AuthenticatedClient, game: Game, move: Move) -> Game:
    body = models.NewMoves(after=game.moves_made, moves=[move])
    return ok(make_moves.sync(game.game_key, client=player, body=body))


def follow_hints(player: AuthenticatedClient, game: Game) -> None:
    while game.status in (models.GameStatus.READY, models.GameStatus.PLAYING):
        hint: Hint = ok(get_hint.sync(game.game_key, client=player))
        print(f"  {describe_hint(hint)}")
        game = play(player, game, hint.move)
    print(f"{game.kind}: {game.status}, {describe_game(game)}")


def play_each_game(player: AuthenticatedClient) -> None:
    def start(body: NewGame) -> Game:
        return ok(new_game.sync(client=player, body=body))

    no_guess = models.MinesweeperPreset.BEGINNER_NO_GUESS
    field = start(models.NewMinesweeperGame(kind="minesweeper", preset=no_guess))
    opening = models.MinesweeperMove(action=models.MinesweeperAction.REVEAL, row=4, col=4)
    follow_hints(player, play(player, field, opening))
    code = models.NewMastermindGame(kind="mastermind", preset=models.MastermindPreset.EASY)
    follow_hints(player, start(code))
    tiles = models.NewFifteenGame(kind="fifteen", preset=models.FifteenPreset.EASY)
    follow_hints(player, start(tiles))


def look(player: AuthenticatedClient, race_key: UUID) -> models.Race:
    return ok(get_race.sync(race_key, client=player))


def race(host: AuthenticatedClient, guest: AuthenticatedClient) -> None:
    body = models.NewMastermindRace(kind="mastermind", layout=models.MastermindLayout("RGBY"))
    race_key = ok(new_race.sync(client=host, body=body)).race_key
    ok(join_race.sync(race_key, client=guest))
    ok(start_race.sync(race_key, client=host))

    for player in (host, guest):
        while (seen := look(player, race_key)).game_key is None:
            time.sleep((seen.starts_in_ms or 0) / 1000)
        game: Game = ok(get_game.sync(seen.game_key, client=player))
        play(player, game, models.MastermindMove(guess="RGBY"))
    finished = look(host, race_key)
    print(f"race: {finished.status}")
    for it in finished.standings:
        print(f"  {it.place}. {it.name} {it.status}")


if __name__ == "__main__":
    ada = sign_up("Ada")
    play_each_game(ada)
    race(ada, sign_up("Bob"))

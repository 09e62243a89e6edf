"""How a state stored in each earlier format becomes one of the next.

An old journal is never changed in place. Its records are copied into a fresh file, as after damage,
so the tables that are worked out from events need no step here.
"""

import json
from collections.abc import Callable
from typing import Any


def _from_1(saved: dict[str, Any]) -> None:
    """Format 1 knew only the four-card game, and kept its hand among the match's fields."""
    game, state = saved["game"], saved.pop("desk")
    saved["state"], state["from_file"] = state, state.pop("adopted")
    state["from_file"]["places"] = [4] * len(state["from_file"]["players"])
    drawn = [player for player in game["players"] if player["exchanged"] is not None]
    game["hand_number"], game["hand"] = game["hand"], {
        "game": "four-card",
        "stock": game.pop("stock"),
        "discards": game.pop("discards"),
        "exchanged": [(player["seat"], player["exchanged"]) for player in drawn],
    }  # fmt: skip
    course = ["betting", "exchange", "betting", "ready"]
    if game["closed"]:
        course = ["exchange", "ready"]
    if game["phase"] == "betting":
        game["stage"] = 2 if any(player["cards"] for player in drawn) else 0
    elif game["phase"] in course:
        game["stage"] = course.index(game["phase"])
    for player in drawn if game["phase"] == "exchange" else ():
        player["acted"] = True


def _from_2(saved: dict[str, Any]) -> None:
    """Each player's result here is a first guess. `results.py` corrects it from the events."""
    game, coming = saved["game"], saved["game"]["coming"]
    house = [
        game["rules"],
        game.get("house"),
        coming and coming[1],
        saved["state"]["from_file"]["rules"],
    ]
    for rules in filter(None, house):
        if rules["lock_limit"] == 4:  # which was the default, and meant every card
            rules["lock_limit"] = 5
    start, begun = game["rules"]["credits"], game["phase"] != "lobby"
    for player in game["players"]:
        if begun and player["seated"]:
            player["played"], player["net"] = bool(game["chart"]), player["credits"] - start
        player["champion"] = player["seat"] in game["champions"]
    if game["rules"].get("win_by") == "credits":
        game["chart"] = [[credits - start for credits in row] for row in game["chart"]]
    _games_own_from_2(game)
    for shown in filter(None, (player["shown"] for player in game["players"])):
        _event_from_2("Shown", shown)
    for variant in filter(
        None, (game["variant"], coming and coming[0], saved["state"]["from_file"]["variant"])
    ):
        variant.setdefault("game", "four-card")


def _games_own_from_2(game: dict[str, Any]) -> None:
    """Move the four-card game's ties out of the shared fields, and say what the phase awaits."""
    awaits = {"betting": "bets", "exchange": "moves", "drawing": "moves", "dice": "pulse"}
    game["awaits"] = awaits.get(game["phase"], "next")
    if game["hand"]["game"] in ("spike", "kessel"):
        game["hand"]["game"] = ""
    if (stake := game["last_stake"]) is None:
        return
    game["own"] = {"game": "four-card", "last_stake": stake}
    for player in (player for player in game["players"] if player["claim"]):
        stayed, said_yes = player["claim"] == "stayed", game["deals"] if player["tie_yes"] else None
        player["own"] = {"game": "four-card", "stayed": stayed, "said_yes": said_yes}
        player["fee"] = stake if game["replay"] and player["dealt_in"] and not stayed else 0


def migrate_event(kind: str, body: bytes) -> bytes:
    event = json.loads(body)
    _event_from_2(kind, event)
    return json.dumps(event).encode()


def _event_from_2(kind: str, event: dict[str, Any]) -> None:
    """Format 1 named no game, and format 2 did not say whose dice were rolled."""
    if kind == "Shown":
        event.setdefault("game", "four-card")
    elif kind in ("Dealt", "RulesChanged"):
        event["variant"].setdefault("game", "four-card")
    elif kind == "Rolled":
        event["game"] = "kessel" if event["name"] else "spike"


MIGRATIONS: dict[int, Callable[[dict[str, Any]], None]] = {1: _from_1, 2: _from_2}
FORMAT = max(MIGRATIONS) + 1

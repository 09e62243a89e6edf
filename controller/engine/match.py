"""The match: what the dealer's Next does, how a match ends, and changes of rules."""

from controller.engine.endings import gather_cards, void_hand
from controller.engine.events import Ending, MatchEnded, RulesChanged, TableNote
from controller.engine.house import HouseRules
from controller.engine.pots import award
from controller.engine.refusal import Refused
from controller.engine.rules import rules_of
from controller.engine.scores import add_to_standings, leaders, stacks
from controller.engine.state import Draft, Game, NextStep
from controller.engine.turns import able_to_play, adopt_rules, deal, end_stage, solvent
from controller.engine.variant import Phase, Variant


def next_step(game: Game) -> NextStep | None:
    match game.phase:
        case Phase.LOBBY:
            return "deal" if len(able_to_play(game)) > 1 else None
        case Phase.BETTING:
            return "end_betting" if game.rules.stakes == "chips" else None
        case Phase.READY:
            return "showdown"
        case Phase.SHOWDOWN:
            if rules_of(game).replayers(game):
                return "replay"
            return "end_match" if ending(game) else "deal"
        case Phase.MATCH_OVER:
            return "new_match"
    return None


def go_on(draft: Draft) -> None:
    game = draft.game
    match next_step(game):
        case "deal" | "replay":
            deal(draft)
        case "end_betting":
            draft.record(TableNote("betting_ended"))
            end_stage(draft)
        case "showdown":
            rules_of(game).showdown(draft)
        case "end_match":
            end_match(draft)
        case "new_match":
            _new_match(draft)
        case None if game.awaits == "pulse":
            raise Refused("waiting_for_pulse")
        case None if game.turn is None:
            raise Refused("too_few_players")
        case None if game.turn:
            raise Refused(f"waiting_for_{game.awaits}", name=game.player(game.turn).name)


def ending(game: Game) -> Ending | None:
    """Why the match is over, or why Next would end it."""
    if game.phase != Phase.SHOWDOWN or rules_of(game).replayers(game):
        return game.ended
    if game.last_hand_played:
        return "last_hand"
    rules = game.next_rules
    ahead = leaders(game)
    # A tie on points plays on. A match for credits lasts its hands and no more.
    if len(ahead) == 1 or rules.win_by == "credits":
        if rules.hands is not None and game.hand_number - game.voided >= rules.hands:
            return "hands"
        if (rules.hands, rules.win_by) == (None, "score") and ahead[0].score >= rules.target_score:
            return "target"
    if len(able_to_play(game)) > 1:
        return None
    went_broke = any(not player.credits for player in game.seated() if player.played)
    return "broke" if len(solvent(game)) == 1 and went_broke else "too_few"


def check_match_is_on(game: Game) -> None:
    if game.phase == Phase.MATCH_OVER:
        raise Refused("match_is_over")


def call_last_hand(draft: Draft) -> None:
    """During a hand, that hand is the last; between hands, the next one."""
    check_match_is_on(draft.game)
    if draft.game.last_hand:
        raise Refused("last_hand_called")
    draft.game.last_hand = True
    draft.record(TableNote("last_hand"))


def end_match(draft: Draft) -> None:
    game = draft.game
    check_match_is_on(game)
    if game.phase == Phase.LOBBY:
        raise Refused("match_not_begun")
    game.ended = ending(game) or "dealer"
    if game.in_hand:
        void_hand(draft)
    rules_of(game).settle_pot(draft)
    game.phase = Phase.MATCH_OVER
    if game.chart:  # a match in which no hand was finished has no winner, and does not count
        for player in leaders(game):
            player.champion = True
        add_to_standings(game)
    if heirs := [player for player in game.seated() if player.played] or game.seated():
        award(draft, heirs, "share", game.sabacc_pot)
    game.sabacc_pot = 0
    players = [player for player in game.everyone() if player.played]
    won = [player for player in players if player.champion]
    seats, names = tuple(player.seat for player in won), tuple(player.name for player in won)
    draft.record(MatchEnded(game.match, seats, stacks(players or game.seated()), game.ended, names))


def _new_match(draft: Draft) -> None:
    game = draft.game
    game.phase, game.match, game.hand_number = Phase.LOBBY, game.match + 1, 0
    adopt_rules(game)
    gather_cards(game)
    game.order = game.departed = game.chart = ()
    game.ended = game.own = None
    game.closed = game.replay = game.last_hand = game.last_hand_played = False
    for player in game.seated():
        player.score, player.net, player.credits = 0, 0, game.rules.credits
        player.played, player.champion, player.own = False, False, None
    draft.record(TableNote("new_match"))


def new_evening(draft: Draft) -> None:
    draft.game.standings = ()
    draft.record(TableNote("new_evening"))


def change_rules(draft: Draft, variant: Variant, house: HouseRules, next_match: bool) -> None:
    game, rules = draft.game, variant.in_force(house)
    was = game.chosen[1].flat() | {"variant": game.chosen[0]}
    changed = [key for key, now in {"variant": variant, **house.flat()}.items() if now != was[key]]
    if game.phase == Phase.LOBBY:
        for player in game.seated():
            player.credits += rules.credits - game.rules.credits
    as_now = (variant, house) == (game.variant, game.house or game.rules)
    game.coming = None if as_now else (variant, house)
    game.coming_waits = (next_match or game.coming_waits) and not as_now
    waits = game.changing_game
    # Cards still on the table are read under the rules that they were dealt by.
    dealt_by = game.variant, game.rules.own, game.rules.stakes
    reads_alike = (variant, rules.own, rules.stakes) == dealt_by
    if not game.in_hand and (reads_alike or not game.holders()):
        adopt_rules(game)
    draft.record(RulesChanged(variant, house, tuple(changed), waits))

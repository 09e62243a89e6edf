"""The game, cut down to what each audience may see."""

from dataclasses import replace

from controller.engine.endings import tie_cards
from controller.engine.match import ending, next_step
from controller.engine.play import offers
from controller.engine.pots import layers
from controller.engine.rules import rules_of
from controller.engine.scores import result
from controller.engine.state import Game, Player
from controller.engine.turns import course
from controller.engine.variant import Phase
from controller.language import player_name
from controller.views.private import SeatView
from controller.views.public import Finish, Pot, PublicSeat, PublicView


def token(game: Game) -> str:
    return f"{game.deals}.{game.pulses}/{game.step}"


def seat_view(game: Game, seat: int, *, blind: bool = False) -> SeatView:
    """If `blind`, as someone sees it who may act for the seat but not look at its cards."""
    player = game.player(seat)
    cards, own = () if blind else player.cards, rules_of(game).as_played(game)
    worth, values = None, tuple[int, ...]()
    if cards and player.shown:  # with what any dice made of it
        worth, values = player.shown.worth, player.shown.values
    elif cards:
        held = own.counted(game, player)
        worth, values = own.appraise(held, game.rules), own.values_of(held)
    return SeatView(seat, cards, player.draws, worth, offers(game, seat, blind=blind), values)


def public_view(game: Game, built: int = 0) -> PublicView:
    """A seat that is neither among the first `built` nor taken is left out, if it is the last."""
    count = max([built, *(player.seat for player in game.seated())])
    won = game.result.winners if game.result else ()
    winners = tuple(seat for seat in won if game.player(seat).dealt_in)  # not a newcomer there
    if game.phase == Phase.MATCH_OVER:
        winners = tuple(player.seat for player in game.players if player.champion)
    return PublicView(
        token=token(game),
        phase=game.phase,
        awaits=game.awaits,
        course=course(game),
        stage=game.stage,
        variant=game.variant,
        rules=game.rules,
        house=game.chosen[1],
        coming=game.coming and (game.coming[0], game.coming[0].in_force(game.coming[1])),
        changing_game=game.changing_game,
        match=game.match,
        hand=game.hand_number,
        closed=game.closed,
        replay=game.replay,
        last_hand=game.last_hand,
        turn=game.turn,
        next_step=next_step(game),
        pulses=game.pulses,
        round=game.round,
        last_round=rules_of(game).last_round(game),
        hand_limit=game.hand_limit,
        dice=game.dice,
        discards=rules_of(game).top_discards(game),
        sabacc_pot=game.sabacc_pot,
        pot=game.pot,
        pots=_pots(game),
        result=game.result,
        winners=winners,
        ending=ending(game),
        seats=tuple(_public_seat(game, player) for player in game.players[:count]),
        chart=game.chart,
        standings=tuple(replace(each, name=player_name(each.name)) for each in game.standings),
        podium=_podium(game) if game.phase == Phase.MATCH_OVER else (),
        own=rules_of(game).open_table(game),
    )


def _podium(game: Game) -> tuple[Finish, ...]:
    players = [player for player in game.everyone() if player.played] or game.seated()
    merits = [(player.champion, result(player, game.next_rules)) for player in players]
    finishes = [
        Finish(
            1 + sum(other > merit for other in merits),
            *(p.seat, player_name(p.name), p.score, p.credits, p.net, p.champion),
        )
        for p, merit in zip(players, merits, strict=True)
    ]
    return tuple(sorted(finishes, key=lambda finish: finish.place))


def _pots(game: Game) -> tuple[Pot, ...]:
    pots = tuple(
        Pot(amount, tuple(player.seat for player in contenders))
        for amount, contenders in (layers(game) if game.in_hand else ())
        if len(contenders) > 1  # the rest is a bet that nobody can call
    )
    return pots if len(pots) > 1 else ()


def _place(game: Game, player: Player) -> int:
    if not player.shown:
        return 0
    own, won = rules_of(game).as_played(game), game.result.winners if game.result else ()
    shown = [each.shown for each in game.players if each.shown]
    # A winner may be level with another hand but for a card drawn for the tie.
    ranks = {s.seat: (own.rank(s.values, s.worth, s.cards), s.seat in won) for s in shown}
    return 1 + sum(other > ranks[player.seat] for other in ranks.values())


def _public_seat(game: Game, player: Player) -> PublicSeat:
    held = player.held
    return PublicSeat(
        seat=player.seat,
        name=player_name(player.name),
        seated=player.seated,
        bot=player.bot,
        sitting_out=player.sitting_out,
        score=player.score,
        credits=player.credits,
        net=player.net,
        played=player.played,
        filled=tuple(place in held for place in player.places),
        folded=player.folded,
        all_in=player.all_in,
        bet=player.bet,
        locked=tuple(place in player.locks for place in player.places),
        fixed=tuple(place for place in player.fixed if place in held),
        shown=player.shown,
        gained=player.gained,
        won=player.won,
        offers=offers(game, player.seat, blind=True),
        face_up=tuple(held.get(n) if n in player.face_up else None for n in player.places),
        moved=player.moved,
        tie_cards=tie_cards(game, player) if player.shown else (),
        dice=player.dice,
        place=_place(game, player),
        own=rules_of(game).open_seat(game, player),
    )

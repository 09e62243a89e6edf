"""What the pages say about shift tokens. Their pictures are in `pictures/`."""

from collections.abc import Iterator
from pathlib import Path

from controller.decks.kessel.art import card_name
from controller.engine.events import Event
from controller.engine.offers import Offer
from controller.games.kessel.token_state import (
    REFUNDS,
    TAXES,
    InForce,
    PrimeChosen,
    Token,
    TokenPlayed,
    TokensDecided,
    TokensVoided,
    tokens_in,
)
from controller.games.kessel.tokens import ChooseDie, PlayToken
from controller.games.pieces import Badge
from controller.language import _, all_of, ngettext, pgettext, player_name
from controller.views.public import PublicSeat, PublicView

PICTURES = Path(__file__).parent / "pictures"


def name(token: Token) -> str:
    return {
        Token.FREE_DRAW: pgettext("token", "Free Draw"),
        Token.REFUND: pgettext("token", "Refund"),
        Token.EXTRA_REFUND: pgettext("token", "Extra Refund"),
        Token.EMBEZZLEMENT: pgettext("token", "Embezzlement"),
        Token.GENERAL_TARIFF: pgettext("token", "General Tariff"),
        Token.TARGET_TARIFF: pgettext("token", "Target Tariff"),
        Token.GENERAL_AUDIT: pgettext("token", "General Audit"),
        Token.TARGET_AUDIT: pgettext("token", "Target Audit"),
        Token.IMMUNITY: pgettext("token", "Immunity"),
        Token.EXHAUSTION: pgettext("token", "Exhaustion"),
        Token.DIRECT_TRANSACTION: pgettext("token", "Direct Transaction"),
        Token.EMBARGO: pgettext("token", "Embargo"),
        Token.MAJOR_FRAUD: pgettext("token", "Major Fraud"),
        Token.MARKDOWN: pgettext("token", "Markdown"),
        Token.COOK_THE_BOOKS: pgettext("token", "Cook the Books"),
        Token.PRIME_SABACC: pgettext("token", "Prime Sabacc"),
    }[token]


def meaning(token: Token) -> str:
    return {
        Token.FREE_DRAW: _("This turn's draw needs no stake."),
        Token.REFUND: _("Take back up to %(amount)d of your stake."),
        Token.EXTRA_REFUND: _("Take back up to %(amount)d of your stake."),
        Token.EMBEZZLEMENT: _("1 credit from each rival's stake joins yours."),
        Token.GENERAL_TARIFF: _("Each rival is taxed %(amount)d."),
        Token.TARGET_TARIFF: _("One rival is taxed %(amount)d."),
        Token.GENERAL_AUDIT: _("Each standing rival is taxed %(amount)d."),
        Token.TARGET_AUDIT: _("One standing rival is taxed %(amount)d."),
        Token.IMMUNITY: _("No rival's token touches you until your next turn."),
        Token.EXHAUSTION: _("One rival discards both cards, and gets new ones."),
        Token.DIRECT_TRANSACTION: _("Swap hands with one rival."),
        Token.EMBARGO: _("The next player must stand, and plays no token."),
        Token.MAJOR_FRAUD: _("At this showdown every impostor is 6."),
        Token.MARKDOWN: _("At this showdown a sylop is 0. Pure Sabacc still wins."),
        Token.COOK_THE_BOOKS: _("At this showdown the higher sabacc wins."),
        Token.PRIME_SABACC: _("Roll two dice, and choose which value makes the best sabacc."),
    }[token] % {"amount": (REFUNDS | TAXES).get(token)}


def rule(count: int) -> str:
    dealt = ngettext(
        "You get %(count)d token for the match, face up.",
        "You get %(count)d tokens for the match, face up.",
        count,
    )
    played = _(
        "Each is played once. Play one at the start of your turn, and then stand or draw as usual. "
        "A rival is standing if their latest turn in this hand was a stand."
    )
    return f"{dealt % {'count': count}} {played}"


def badge(token: Token) -> Badge:
    return Badge(name(token), PICTURES / f"{token}.svg", meaning(token), token)


def badges(view: PublicView, seat: PublicSeat | None) -> list[Badge]:
    return [*map(badge, seat.own.tokens)] if seat else [*_in_force(view)]


def _in_force(view: PublicView) -> Iterator[Badge]:
    """Those that change the showdown stay for as long as its cards are on the table."""
    force: InForce = view.own
    for token in tokens_in(force.terms):
        if token == Token.PRIME_SABACC:
            value = force.terms.prime_sabacc
            yield badge(token)._replace(title=f"{name(token)}: {value}", meaning=_prime(value))
        else:
            yield badge(token)
    if view.awaits != "moves":
        return
    for token, seats in {
        Token.FREE_DRAW: [seat for seat in view.seats if seat.own.playing == Token.FREE_DRAW],
        Token.IMMUNITY: [seat for seat in view.seats if seat.own.immune],
        Token.EMBARGO: [s for s in view.seats if s.holding and s.seat == force.embargoed],
    }.items():
        if seats:
            names = ", ".join(str(seat.name) for seat in seats)
            yield badge(token)._replace(title=f"{name(token)}: {names}")


def moment(view: PublicView) -> Badge | None:
    """The latest token, until another seat moves. It gives way while a move is being chosen."""
    force: InForce = view.own
    if not (force.fresh and view.in_hand) or any(seat.option for seat in view.seats):
        return None
    played = force.played[-1]
    change = _change(played)
    if played.token == Token.PRIME_SABACC and force.dice:
        change = _("The dice show %(dice)s.") % {"dice": all_of(force.dice)}
    elif played.token == Token.PRIME_SABACC:
        change = _prime(force.terms.prime_sabacc)
    return Badge(_play(played), badge(played.token).picture, change, f"{len(force.played)}")


def _play(played: TokenPlayed) -> str:
    told = _("%(name)s plays %(token)s")
    if played.target:
        told = _("%(name)s plays %(token)s on %(rival)s")
    return told % _names(played)


def _names(played: TokenPlayed) -> dict[str, str]:
    people = {"name": player_name(played.name), "rival": player_name(played.rival)}
    return people | {"token": name(played.token)}


def _change(played: TokenPlayed) -> str:
    token, amounts = played.token, played.amounts
    told = {
        Token.EMBEZZLEMENT: _("%(name)s takes %(amount)d from these stakes: %(names)s."),
        Token.IMMUNITY: _("%(name)s is safe from rivals' tokens until their next turn."),
        Token.EXHAUSTION: _("%(rival)s discards %(cards)s, and gets two new cards."),
        Token.DIRECT_TRANSACTION: _("%(name)s and %(rival)s swap hands."),
        Token.EMBARGO: _("%(rival)s must stand, and can play no token."),
        **dict.fromkeys(REFUNDS, _("%(name)s gets %(amount)d back.")),
        **dict.fromkeys(TAXES, _("Taxed: %(each)s.")),
    }
    return told.get(token, meaning(token)) % {
        **_names(played),
        "amount": sum(amount for _who, amount in amounts),
        "names": ", ".join(str(player_name(who)) for who, _amount in amounts),
        "each": ", ".join(f"{player_name(who)!s} −{amount}" for who, amount in amounts),
        "cards": played.discards and all_of(map(card_name, played.discards)),
    }


def _prime(value: int) -> str:
    return _("A sabacc of %(value)d + %(value)d now beats all but Pure Sabacc.") % {"value": value}


def sentence(event: Event) -> str:
    match event:
        case TokenPlayed(token=token):
            # The log's next lines tell of taxes, refunds and dice.
            follows = token in (*TAXES, *REFUNDS, Token.PRIME_SABACC)
            told = f"{_play(event).rstrip('.')}." + ("" if follows else f" {_change(event)}")
            return told.replace("%", "%%")  # a player's name may hold one
        case PrimeChosen(value=value):
            return _prime(value)
        case TokensDecided(tokens):
            told = _("These tokens decide the hand: %(tokens)s.")
            if len(tokens) == 1:
                told = _("%(tokens)s decides the hand.")
            return told % {"tokens": all_of(map(name, tokens))}
        case TokensVoided(amount=amount) if amount < 0:
            told = _("%(name)s returns what was embezzled: %(amount)d.")
            return told % {"name": "%(name)s", "amount": -amount}
    return _("%(name)s gets back what tokens took: %(amount)d.")


def hint(move: PlayToken | ChooseDie) -> str:
    if isinstance(move, ChooseDie):
        return _("Choose the %(value)d.") % vars(move)
    return _("Play %(token)s.") % {"token": name(move.which)}


def turn(view: PublicView, seat: PublicSeat, offer: Offer) -> tuple[str, str, str, str] | None:
    """The headline, its detail, the coach and the phone, where tokens make the turn unusual."""
    title, phone = _("%(name)s to draw or stand"), _("Your turn: draw a card or stand")
    draw = _("%(name)s: press OK to stand, or choose a draw with I–IV and then press OK.")
    moves = [each.move for each in seat.offers.own]
    if isinstance(offer.move, ChooseDie):
        detail = _("A sabacc of that value will beat all but Pure Sabacc.")
        coach = _("%(name)s: press OK for the lower die, or I and then OK for the higher.")
        return _("%(name)s to choose a die"), detail, coach, _("Choose a die")
    if view.own.embargoed == seat.seat:
        title, detail = _("%(name)s must stand"), _("An embargo allows no draw and no token.")
        return title, detail, _("%(name)s: press OK to stand."), _("Your turn: you can only stand")
    if seat.own.playing == Token.FREE_DRAW and offer.action[:4] != "keep":
        return title, meaning(Token.FREE_DRAW), draw, phone
    if not any(isinstance(move, PlayToken) for move in moves):
        return None
    phone = _("Your turn: play a token, draw or stand")
    if not any(each.cost for each in seat.offers.own):
        title, phone = _("%(name)s to play a token or stand"), _("Your turn: play a token or stand")
    if offer.choices:
        coach = _("%(name)s: choose a rival with I–IV, and then press OK.")
        return _("%(name)s to choose a rival"), meaning(Token(offer.token)), coach, phone
    if isinstance(offer.move, PlayToken):
        coach = _("%(name)s: press OK to play this token.")
        return f"{name(offer.move.which)}?", meaning(offer.move.which), coach, phone
    coach = _("%(name)s: press OK to stand, or choose a move with I–IV. Fold turns to more moves.")
    detail = _("A draw costs %(stake)d. A token may be played first.")
    if not any(each.cost for each in seat.offers.own):
        detail = _("Too few credits are left for a draw.")
    return title, detail, coach, phone

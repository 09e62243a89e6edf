"""The templates' whole vocabulary. They call it as `say.outcome(public)`."""

from controller import language
from controller.engine.commands import Move, Stand
from controller.engine.drawing import DRAWING
from controller.engine.events import Moved, Pulsed, Rolled, SeatEvent
from controller.engine.house import HouseRules
from controller.engine.offers import Offer, Offers
from controller.engine.variant import BETTING, READY, Card, Phase, Stage, Variant, Worth
from controller.games import known
from controller.games.pieces import Badge
from controller.games.ruleset import HouseRule, Kind, Turn
from controller.language import _, ngettext, numerals, pgettext
from controller.numerals import NUMERALS
from controller.views.buttons import ok_offer
from controller.views.public import PublicSeat, PublicView
from controller.words import events, history, messages, moves, pieces, results

one_of, signed, name = language.one_of, language.signed, language.player_name
points = language.points
ranking_rules, move_label, kind = results.ranking_rules, moves.move_label, history.word_kind
reference, card_name = known.reference, known.card_name
pots, wall_pots, medals, badges = pieces.pots, pieces.wall_pots, pieces.medals, pieces.badges
moment, badge_used = pieces.moment, pieces.badge_used
message, event, ending = messages.word, events.word_event, events.word_match_end
game, listed_faces = known.words_of, known.listed_faces
past_outcome, past_rules, time = history.word_outcome, history.word_house_rules, history.word_time

LOG_LINES = 14  # more than the tallest screen has room for


def numeral(place: int) -> str:
    return NUMERALS[place - 1]


def variant_title(variant: Variant, listed: list[Variant]) -> str:
    """With its game, since a list that is closed shows no headings, or its id if names tie."""
    own, family = reference(variant).name, game(variant).title()
    if any(other.name == variant.name for other in listed if other is not variant):
        return f"{own} ({variant.id})"
    return own if own in family else f"{own} ({family})"


def sample_cards(variant: Variant) -> tuple[Card, ...]:
    deck = known.RULESETS[variant.game].deck
    return (*deck.suits, *deck.listed)


def turn(seat: PublicSeat, public: PublicView) -> Turn | None:
    """For a seat whose turn it is with the cards."""
    offer = ok_offer(seat) if seat.seat == public.turn else None
    return offer and game(public.variant).turn(public, seat, offer)


def kind_of(worth: Worth, variant: Variant) -> Kind:
    """With no meaning if the hand has no rank yet, as before its dice are rolled."""
    name = game(variant).category_name(worth.category, variant)
    ranked = (each for each in reference(variant).ranking if each.name == name)
    return next(ranked, Kind(name, "", ()))


def cost(offer: Offer, offers: Offers) -> str:
    """A move is called free only beside one that is not."""
    if offer.cost:
        costs = ngettext("costs %(count)s credit", "costs %(count)s credits", offer.cost)
        return costs % {"count": offer.cost}
    return pgettext("cost", "free") if any(each.cost for each in offers.own) else ""


def hint(public: PublicView, move: Move) -> str:
    """With the rival that the move is aimed at, if it is."""
    advice, target = game(public.variant).hint(move), getattr(move, "target", None)
    aim = _("Aim it at: %(name)s.") % {"name": public.seat(target).name} if target else ""
    return f"{advice} {aim}".strip()


def badges_in_play(public: PublicView) -> list[Badge]:
    """Each that has something to explain, once, whoever has it."""
    found = (badge for seat in (None, *public.seats) for badge in badges(public, seat))
    return [badge for badge in dict.fromkeys(found) if badge.meaning]


def stage(which: Stage, variant: Variant) -> str:
    shared = {BETTING: _("Betting"), DRAWING: pgettext("phase", "Cards"), READY: _("Showdown")}
    return reference(variant).stages.get(which.phase) or shared[which]


def course(variant: Variant, rules: HouseRules) -> list[str]:
    """The stages of a round, for the rules page."""
    stages = (each for each in variant.stages if each != BETTING or rules.betting == "open")
    return [stage(each, variant) for each in stages]


def stakes(variant: Variant, rules: HouseRules) -> list[str]:
    """What a player pays to be dealt in."""
    if rules.stakes == "chips":
        return [_("Bet with the chips on the felt.")]
    sentences = {
        "pot": _("You start with %(credits)s credits, and the ante is %(ante)s."),
        "sabacc_pot": _(
            "A second ante of %(ante)s goes to the sabacc pot, which grows until someone wins it."
        ),
    }
    return [sentences[pot] % vars(rules) for pot in variant.antes]


def has_rounds(variant: Variant) -> bool:
    return bool(getattr(variant, "rounds", 1) > 1)


def round_number(public: PublicView) -> str:
    """Nothing in a game of one round."""
    if not public.in_hand or not has_rounds(public.variant):
        return ""
    if public.round == public.last_round:
        return _("Last round")
    return _("Round %(number)s of %(count)s") % {"number": public.round, "count": public.last_round}


def hand_limit(public: PublicView) -> str:
    if public.hand_limit == max(public.variant.hand_sizes):
        return ""
    return _("A hand holds four cards at most, as a seat here has four places.")


def pulse_button(public: PublicView) -> str:
    return reference(public.variant).pulse_button or _("Shift the free cards")


def latest_events(public: PublicView) -> list[str]:
    return [event(each) for each in reversed(public.log[-LOG_LINES:])]


def phase(public: PublicView) -> str:
    if public.paused:
        return _("Paused")
    if public.awaits == "pulse":
        return reference(public.variant).pulse_awaited
    shared: dict[str, str] = {
        Phase.LOBBY: _("Waiting for the deal"),
        Phase.BETTING: pgettext("phase", "Betting"),
        Phase.READY: _("Ready for the showdown"),
        Phase.SHOWDOWN: _("The hand is over"),
        Phase.MATCH_OVER: _("The match is over"),
    }
    return shared.get(public.phase) or stage(public.course[public.stage], public.variant)


def next_step(public: PublicView) -> str:
    return {
        None: pgettext("button", "Next"),
        "deal": pgettext("button", "Deal"),
        "replay": pgettext("button", "Replay"),
        "end_betting": pgettext("button", "End betting"),
        "showdown": pgettext("button", "Showdown"),
        "end_match": pgettext("button", "End the match"),
        "new_match": pgettext("button", "New match"),
    }[public.next_step]


def status(seat: PublicSeat, public: PublicView) -> str:
    """What a seat's plate says, on the wall and in a phone's list."""
    words = game(public.variant)
    if seat.shown:
        return words.word_worth(seat.shown.worth, public.variant)
    if seat.holding and public.in_hand:
        return " · ".join(filter(None, [_("All in") if seat.all_in else "", words.status(seat)]))
    if seat.offers.own and (offered := words.status(seat)):
        return offered
    if seat.sitting_out:
        return _("Sitting out")
    if seat.folded:
        return _("Folded")
    if broke(seat, public):
        if not public.variant.elimination:
            return _("Needs a rebuy to play")
        return _("Out of the match") if seat.played else _("Waits for the next match")
    return _("Computer player") if seat.bot and public.phase == Phase.LOBBY else ""


def seat_state(seat: PublicSeat, public: PublicView) -> str:
    """The same where there is no room to show the sum or the bet beside it."""
    if seat.shown:
        worth, words = seat.shown.worth, game(public.variant)
        return f"{words.category_name(worth.category, public.variant)}: {words.figure(worth)}"
    if seat.bet and seat.holding and not seat.all_in:
        return _("Bet: %(amount)s") % {"amount": seat.bet}
    return status(seat, public)


def own_rules() -> dict[str, HouseRule]:
    return {
        key: rule for each in known.RULESETS.values() for key, rule in each.house_rules().items()
    }


def own_moves(offers: Offers, *, blind: bool) -> list[Offer]:
    """The game's own moves that a page offers."""
    return [offer for offer in offers.own if not (blind and offer.reveals)]


def next_rules(public: PublicView) -> HouseRules:
    return public.coming[1] if public.coming and not public.changing_game else public.rules


def goal(public: PublicView) -> str:
    rules = next_rules(public)
    if public.last_hand:
        return _("Last hand")
    if (rules.hands, rules.win_by) == (None, "credits"):
        if public.variant.elimination:
            return _("The last with credits wins")
        return _("Playing until only one has credits")
    if rules.hands is None:
        return _("Playing to %(score)s") % {"score": rules.target_score}
    hands = ngettext("Playing %(count)s hand", "Playing %(count)s hands", rules.hands)
    return hands % {"count": rules.hands}


def usual_length(variant: Variant) -> str:
    return match_rule(variant, variant.in_force(HouseRules(win_by="credits")))


def match_rule(variant: Variant, rules: HouseRules) -> str:
    """What wins the match."""
    if rules.hands is None:
        first = _("The first to lead with %(target_score)s points wins the match.")
        last = _("Play goes on until only one has credits. Whoever has won most takes the match.")
        if variant.elimination:
            last = _("The last player with any credits wins the match.")
        return (first if rules.win_by == "score" else last) % vars(rules)
    best = ngettext(
        "The highest score after %(hands)s hand wins the match.",
        "The highest score after %(hands)s hands wins the match.",
        rules.hands,
    )
    richest = ngettext(
        "Whoever has won most credits after %(hands)s hand takes the match.",
        "Whoever has won most credits after %(hands)s hands takes the match.",
        rules.hands,
    )
    return (best if rules.win_by == "score" else richest) % vars(rules)


def broke(seat: PublicSeat, public: PublicView) -> bool:
    """Whether the seat will be dealt nothing until it has a rebuy."""
    may_win = seat.holding and not public.result
    banked = next_rules(public).stakes == "credits" and public.phase != Phase.MATCH_OVER
    return banked and seat.seated and not seat.credits and not may_win


def last_pulse(seat: PublicSeat, public: PublicView) -> str:
    """What the latest pulse did to a hand, until a move changes it again."""
    for event in reversed(public.log if seat.holding and not public.result else ()):
        match event:
            case SeatEvent(seat.seat) if _changed_cards(event):
                break
            case Rolled():
                break
            case Pulsed(number, locks):
                shifted = tuple(
                    place
                    for place in seat.places
                    if seat.filled[place - 1] and place not in locks[seat.seat]
                )
                if not shifted:
                    return _("Pulse %(number)s: all your cards stayed.") % {"number": number}
                sentence = _("Pulse %(number)s shifted: %(cards)s.")
                return sentence % {"number": number, "cards": numerals(shifted)}
    return ""


def _changed_cards(event: SeatEvent) -> bool:
    if isinstance(event, Moved):
        return event.action != Stand.action()
    return bool(getattr(event, "places", ()))


def has_shifted(public: PublicView) -> bool:
    """Whether the dealer's latest Pulse shifted cards, and did not only roll dice."""
    latest = [event for event in public.log if isinstance(event, Pulsed | Rolled)][-1:]
    return any(isinstance(event, Pulsed) for event in latest)


def outcome(public: PublicView) -> str:
    if public.phase == Phase.MATCH_OVER:
        names = ", ".join(map(str, public.champions))
        return _("Match won by: %(names)s") % {"names": names} if names else _("No winner")
    if not public.result:
        return ""
    result = results.word_result(public.result, public.shown, public.tie_cards, public.variant)
    return results.with_causes(result, public.log)


def faults(public: PublicView) -> list[str]:
    """Each once, though a shared pad's fault comes once for every seat that uses it."""
    return list(dict.fromkeys(message(fault.message) for fault in public.faults))

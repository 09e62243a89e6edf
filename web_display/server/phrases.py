"""The templates' whole vocabulary. They call it as `say.outcome(public)`."""

from controller import language
from controller.game.events import Exchanged, Moved, Pulsed, Rolled
from controller.game.rules import Card, HouseRules, Phase, Variant
from controller.language import _, ngettext, numerals, pgettext
from controller.rulesets import known
from controller.rulesets.ruleset import Reference, Turn
from controller.views.buttons import ok_offer
from controller.views.public import PublicSeat, PublicView
from controller.words import events, history, messages, results
from hardware import NUMERALS

one_of, signed, name = language.one_of, language.signed, language.player_name
ranking_rules = results.ranking_rules
message, event, ending = messages.word, events.word_event, events.word_match_end
game, listed_faces = known.words_of, known.listed_faces
past_outcome, past_rules, time = history.word_outcome, history.word_house_rules, history.word_time

LOG_LINES = 14  # more than the tallest screen has room for


def numeral(place: int) -> str:
    return NUMERALS[place - 1]


def reference(variant: Variant) -> Reference:
    return game(variant).reference(variant)


def variant_title(variant: Variant, listed: list[Variant]) -> str:
    """With its game, since a list that is closed shows no headings, or its id if names tie."""
    own, family = reference(variant).name, game(variant).title()
    if any(other.name == variant.name for other in listed if other is not variant):
        return f"{own} ({variant.id})"
    return own if own in family else f"{own} ({family})"


def sample_cards(variant: Variant) -> tuple[Card, ...]:
    art = known.RULESETS[variant.game].art
    return (*art.SUITS, *art.LISTED)


def turn(seat: PublicSeat, public: PublicView) -> Turn | None:
    """For a seat whose turn it is with the cards."""
    offer = ok_offer(seat) if seat.seat == public.turn else None
    return offer and game(public.variant).turn(public, seat, offer)


def stage(which: Phase) -> str:
    names = {
        Phase.BETTING: _("Betting"),
        Phase.EXCHANGE: pgettext("phase", "Exchange"),
        Phase.DRAWING: pgettext("phase", "Cards"),
        Phase.DICE: pgettext("phase", "Dice"),
    }
    return names.get(which) or _("Showdown")


def round_number(public: PublicView) -> str:
    """Nothing in a game of one round."""
    if not public.in_hand or Phase.DRAWING not in public.course:
        return ""
    if public.round == public.last_round:
        return _("Last round")
    return _("Round %(number)s of %(count)s") % {"number": public.round, "count": public.last_round}


def hand_limit(public: PublicView) -> str:
    if public.hand_limit == max(public.variant.hand_sizes):
        return ""
    return _("A hand holds four cards at most, as a seat here has four places.")


def pulse_button(public: PublicView) -> str:
    return _("Roll the dice") if public.variant.has_dice else _("Shift the free cards")


def latest_events(public: PublicView) -> list[str]:
    return [event(each) for each in reversed(public.log[-LOG_LINES:])]


def phase(public: PublicView) -> str:
    if public.paused:
        return _("Paused")
    return {
        Phase.LOBBY: _("Waiting for the deal"),
        Phase.BETTING: pgettext("phase", "Betting"),
        Phase.EXCHANGE: pgettext("phase", "Exchange"),
        Phase.DRAWING: pgettext("phase", "Cards"),
        Phase.DICE: _("Waiting for the dice"),
        Phase.READY: _("Ready for the showdown"),
        Phase.SHOWDOWN: _("The hand is over"),
        Phase.MATCH_OVER: _("The match is over"),
    }[public.phase]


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
    words, tie = game(public.variant), seat.offers.get("rejoin")
    if seat.shown:
        return words.word_worth(seat.shown.worth, public.variant)
    if tie and not seat.tie_yes:
        return _("May rejoin for %(amount)s") % {"amount": tie.cost}
    if seat.holding and public.in_hand:
        return " · ".join(filter(None, [_("All in") * seat.all_in, words.status(seat)]))
    if seat.sitting_out:
        return _("Sitting out")
    if seat.folded:
        return _("Folded")
    if broke(seat, public):
        if not public.variant.elimination:
            return _("Needs a rebuy to play")
        return _("Out of the match") if seat.played else _("Waits for the next match")
    return _("Computer player") * (seat.bot and public.phase is Phase.LOBBY)


def seat_state(seat: PublicSeat, public: PublicView) -> str:
    """The same where there is no room to show the sum or the bet beside it."""
    if seat.shown:
        worth, words = seat.shown.worth, game(public.variant)
        return f"{words.category_name(worth.category, public.variant)}: {words.figure(worth)}"
    if seat.bet and seat.holding and not seat.all_in:
        return _("Bet: %(amount)s") % {"amount": seat.bet}
    return status(seat, public)


def tie_answer(seat: PublicSeat) -> str:
    return (_("Rejoins") if seat.folded else _("Demands closed betting")) * seat.tie_yes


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
    banked = next_rules(public).stakes == "credits" and public.phase is not Phase.MATCH_OVER
    return banked and seat.seated and not seat.credits and not may_win


def last_pulse(seat: PublicSeat, public: PublicView) -> str:
    """What the latest pulse did to a hand, until an exchange changes it again."""
    for event in reversed(public.log if seat.holding and not public.result else ()):
        match event:
            case Exchanged() if event.seat == seat.seat and event.places:
                break
            case Moved() if event.seat == seat.seat and event.action != "stand":
                break
            case Rolled() if event.dice[0] != event.dice[1]:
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


def outcome(public: PublicView) -> str:
    if public.phase is Phase.MATCH_OVER:
        names = ", ".join(map(str, public.champions))
        return _("Match won by: %(names)s") % {"names": names} if names else _("No winner")
    if not public.result:
        return ""
    return results.word_result(public.result, public.shown, public.tie_cards, public.variant)


def faults(public: PublicView) -> list[str]:
    """Each once, though a shared pad's fault comes once for every seat that uses it."""
    return list(dict.fromkeys(message(fault.message) for fault in public.faults))

"""The two lines in the middle of the wall: what is happening, and why or what comes next."""

from collections.abc import Iterable
from typing import NamedTuple

from controller.engine.events import Awarded, HandEnded, Pulsed, SeatNote
from controller.engine.variant import Phase
from controller.language import _, all_of, ngettext, points
from controller.views.public import PublicSeat, PublicView
from controller.words.events import names, word_ending, word_event, word_match_end
from controller.words.results import with_causes, word_decider
from web_display.server import phrases
from web_display.wall.scores import evening_places


class Headline(NamedTuple):
    title: str
    detail: str = ""
    tone: str = "plain"  # or "pulse", "alarm", "win"


def headline(view: PublicView) -> Headline:
    if view.evening_over:
        best = all_of(row.name for place, row in evening_places(view) if place == 1)
        title = _("The evening goes to %(name)s") % {"name": best}
        return Headline(title, _("Thank you for playing."), "win")
    if view.paused:
        return Headline(_("Paused"), _("The hand waits, just as it is."), "alarm")
    if view.pulse == "held":
        detail = _("Waiting for these players' pads: %(names)s.")
        holders = all_of(view.seat(seat).name for seat in view.held_by)
        return Headline(_("The pulse is held"), detail % {"names": holders}, "alarm")
    if view.awaits == "pulse":
        return Headline(phrases.phase(view), phrases.reference(view.variant).pulse)
    if view.countdown is not None:
        return Headline(_("A pulse is coming"), _("Lock the cards you want to keep."), "pulse")
    if view.phase == Phase.MATCH_OVER:
        return _champions(view)
    if view.phase == Phase.SHOWDOWN and view.result:
        return _result(view, view.result)
    if view.turn is not None:
        return _turn(view, view.seat(view.turn))
    if view.phase == Phase.BETTING:
        return Headline(_("Place your chips"), _("The dealer ends the betting."))
    if view.phase == Phase.READY:
        warning = _("A pulse may still come: lock the cards you want to keep.")
        return Headline(_("Ready for the showdown"), warning if view.pulse_may_come else "")
    if view.party:
        return Headline(_("Take your seats"), _("Scan the code, and type your name."))
    if view.next_step is None:
        return Headline(_("Take your seats"), _("A hand needs two players."))
    return Headline(_("Take your seats"), _("The dealer deals when everyone is ready."))


def news(view: PublicView) -> str:
    """What the room should know besides the headline, when there is no notice."""
    match view.log[-1:]:
        # Until something else happens, so that no hand is on a stranger's phone unnoticed.
        case [SeatNote(what="phone_paired" | "phone_approved" | "phone_stands_in") as note]:
            return word_event(note)
        case [event] if event.notable:
            return word_event(event)
        case [Pulsed()] if not view.pulses_at_will:
            return " ".join(word_event(e) for e in view.log[-2:] if e.notable or e is view.log[-1])
    if view.next_step == "end_match":
        return match_end_warning(view)
    if view.party and not any(seat.seated for seat in view.seats):
        return _("Host: your own code is in the terminal.")
    if view.phase == Phase.LOBBY:
        return rebuy_advice(view, view.seats)
    if view.phase == Phase.SHOWDOWN:  # once: from the next deal on, the plate says it
        return rebuy_advice(view, [seat for seat in view.seats if seat.shown])
    return ""


def match_end_warning(view: PublicView) -> str:
    return word_match_end(view.ending) + " " + _("The dealer ends the match next.")


def rebuy_advice(view: PublicView, seats: Iterable[PublicSeat]) -> str:
    broke = [seat.name for seat in seats if phrases.broke(seat, view)]
    line = _("Out of credits: %(names)s. To be dealt in, rebuy on the dealer console.")
    if view.variant.elimination:
        line = _("Out of the match: %(names)s.")
    return line % {"names": all_of(broke)} if broke else ""


def _turn(view: PublicView, seat: PublicSeat) -> Headline:
    if turn := phrases.turn(seat, view):
        return Headline(turn.title, turn.warning or turn.detail)
    detail = _("Check, or make a bet.")
    if (call := seat.offers.get("call")) and call.cost:
        detail = _("It costs %(amount)s to call.") % {"amount": call.cost}
    return Headline(_("%(name)s to bet") % {"name": seat.name}, detail)


def _result(view: PublicView, result: HandEnded) -> Headline:
    if result.how == "void":
        return Headline(_("The hand is void"), _("All stakes go back."))
    if result.bonus is None:
        title = _("A tie") if result.winners else _("Nobody wins")
        return Headline(title, phrases.outcome(view), "win")
    title = _("%(name)s wins") % {"name": names(result.winners, result.players)}
    why = word_decider(result, view.shown, view.tie_cards, view.variant) or word_ending(result)
    if view.rules.win_by == "score":
        why += " " + _("The win adds %(points)s.") % {"points": points(view.variant.bonus)}
    if any(isinstance(event, Awarded) and event.why == "won" for event in view.log):
        why += " " + _("The winner takes the sabacc pot too.")
    return Headline(title, with_causes(why, view.log), "win")


def _champions(view: PublicView) -> Headline:
    detail = ngettext("After %(count)s hand", "After %(count)s hands", view.hand)
    detail %= {"count": view.hand}
    if view.ending:
        detail += f". {word_match_end(view.ending)}"
    if not (won := view.champions):
        return Headline(_("The match is over"), detail)
    title = _("%(name)s wins the match") if len(won) == 1 else _("Joint winners: %(name)s")
    return Headline(title % {"name": all_of(won)}, detail, "win")

"""Why the rules refused a command, as one would tell a colleague."""

from collections.abc import Callable

from controller.game.refusal import Message
from controller.words.language import _

# Each is looked up when it is needed, in the language then being spoken.
REFUSALS: dict[str, Callable[[], str]] = {
    "unknown_command": lambda: _("The table does not know that command. Reload the page."),
    "bad_seat": lambda: _("This table has no such seat."),
    "bad_places": lambda: _("Choose among cards 1 to 4, each at most once."),
    "bad_name": lambda: _("A name must be one line of plain text, of length 1 to %(most)s."),
    "bad_reason": lambda: _("Give a reason: one line of plain text, of length 1 to %(most)s."),
    "bad_bet": lambda: _("A bet must be a whole number of credits, from 1 to all that you have."),
    "bad_rebuy": lambda: _("A rebuy must be a whole number of credits, from 1 to %(most)s."),
    "bad_correction": lambda: _(
        "A correction is the points to add or take away: a whole number from −%(most)s to "
        "%(most)s, other than 0."
    ),
    "bad_rule_number": lambda: _("Set %(rule)s to a number from %(least)s to %(most)s."),
    "bad_rule_choice": lambda: _("Set %(rule)s to one of the choices offered."),
    "name_taken": lambda: _("%(name)s is already at the table. Choose another name."),
    "seat_empty": lambda: _("Nobody is in seat %(seat)s. The dealer can seat a player there."),
    "seat_taken": lambda: _("%(name)s is in seat %(seat)s. Choose an empty seat."),
    "too_few_players": lambda: _(
        "A hand needs two players. Seat another, or bring back one who is sitting out."
    ),
    "waiting_for_bet": lambda: _("The betting is not over: %(name)s is to act."),
    "waiting_for_exchange": lambda: _("The exchange is not over: %(name)s is to act."),
    "not_your_turn": lambda: _("Wait for your turn: %(name)s is to act."),
    "not_in_hand": lambda: _("%(name)s holds no cards in this hand."),
    "not_betting": lambda: _("There is no betting now."),
    "real_chips": lambda: _("Bet with the chips on the felt. The dealer's Next ends the round."),
    "no_bet_to_fold_to": lambda: _("You may fold only when facing a bet. Checking is free."),
    "cannot_raise": lambda: _("%(name)s cannot raise now, only call or fold."),
    "raise_out_of_range": lambda: _("The whole bet must come to between %(least)s and %(most)s."),
    "not_exchanging": lambda: _("Cards cannot be exchanged now."),
    "exchange_count": lambda: _(
        "That number of cards cannot be exchanged. Anyone may exchange this many: %(allowed)s."
    ),
    "no_hand_to_pulse": lambda: _("A pulse comes between the deal and the showdown. Deal first."),
    "no_pulses_left": lambda: _("No pulses are left in this hand: the house limit is %(limit)s."),
    "nothing_to_show": lambda: _(
        "%(name)s has nothing to show. Only a hand that everyone folded to is shown by choice."
    ),
    "no_tie_to_answer": lambda: _("%(name)s has no tie to answer."),
    "already_answered": lambda: _("That answer already stands for %(name)s."),
    "cannot_afford_rejoin": lambda: _(
        "Rejoining costs %(cost)s, which is more than %(name)s has. The dealer can give a rebuy."
    ),
    "already_sitting_out": lambda: _("%(name)s is already sitting out."),
    "not_sitting_out": lambda: _("%(name)s is not sitting out."),
    "rebuy_in_hand": lambda: _("%(name)s is in this hand. Rebuy when it is over."),
    "rebuy_with_chips": lambda: _("The table keeps no credits when you play with real chips."),
    "rebuy_too_large": lambda: _("A rebuy may not take %(name)s above %(most)s. Give less."),
    "no_hand_to_void": lambda: _("A hand can be voided only between its deal and its showdown."),
    "nothing_to_undo": lambda: _("Nothing to undo. Undo stops at a deal, draw, pulse or reveal."),
    "last_hand_called": lambda: _("The last hand has already been called."),
    "match_not_begun": lambda: _("The match has not begun. Next deals its first hand."),
    "match_is_over": lambda: _("The match is over. Next starts a new one."),
}


def word_refusal(message: Message) -> str:
    return REFUSALS[message.code]() % {
        name: ", ".join(map(str, value)) if isinstance(value, tuple) else value
        for name, value in message.args.items()
    }

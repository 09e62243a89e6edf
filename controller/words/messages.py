"""Any message in words, as one would tell a colleague: a refusal, or a notice on the wall."""

from collections import ChainMap
from collections.abc import Callable

from controller.engine.refusal import Message
from controller.games.known import RULESETS
from controller.language import _, player_name
from controller.words.faults import FAULTS, word_fault, word_lapse

# Each is looked up when it is needed, in the language then being spoken.
REFUSALS: dict[str, Callable[[], str]] = {
    "unknown_command": lambda: _("The table does not know that command. Reload the page."),
    "bad_seat": lambda: _("This table has no such seat."),
    "bad_places": lambda: _("“%(field)s” must list different cards of this seat, by number."),
    "bad_whole": lambda: _("“%(field)s” must be a whole number from %(least)s to %(most)s."),
    "bad_number": lambda: _("“%(field)s” must be a number from %(least)s to %(most)s."),
    "bad_flag": lambda: _("“%(field)s” must be true or false."),
    "bad_line": lambda: _("“%(field)s” must be one line of plain text, of length 1 to %(most)s."),
    "bad_name": lambda: _("A name needs 1 to %(most)s letters, digits or signs that can be seen."),
    "name_unchanged": lambda: _("That player is already called %(name)s. Type the new name."),
    "bad_join": lambda: _("Choose two different names that have played at this table."),
    "join_seated": lambda: _("%(name)s is at the table. Rename that seat instead."),
    "rebuy_in_elimination": lambda: _("This game has no rebuys. The next match starts afresh."),
    "bad_choice": lambda: _("“%(field)s” must be one of: %(choices)s."),
    "bad_field": lambda: _("“%(field)s” is missing, or is not known here."),
    "bad_correction": lambda: _(
        "A correction is the points or credits to add or take away, other than 0."
    ),
    "hand_under_way": lambda: _("That must wait until this hand is over."),
    "name_taken": lambda: _("%(name)s is already at the table. Choose another name."),
    "seat_empty": lambda: _("Nobody is in seat %(seat)s. The dealer can seat a player there."),
    "seat_taken": lambda: _("%(name)s is in seat %(seat)s. Choose an empty seat."),
    "too_few_players": lambda: _(
        "A hand needs two players. Seat another, or bring back one who is sitting out."
    ),
    "waiting_for_bets": lambda: _("The betting is not over: %(name)s is to act."),
    "not_your_turn": lambda: _("Wait for your turn: %(name)s is to act."),
    "not_in_hand": lambda: _("%(name)s holds no cards in this hand."),
    "not_this_game": lambda: _("That move belongs to another game. Reload the page."),
    "not_drawing": lambda: _("This is not a turn with the cards."),
    "waiting_for_moves": lambda: _("The round is not over: %(name)s is to act."),
    "waiting_for_pulse": lambda: _("The dealer's Pulse comes first."),
    "not_time_for_pulse": lambda: _("In this game Pulse has its own moment. The wall says when."),
    "not_offered": lambda: _("That move cannot be made now. Look again, then choose."),
    "too_few_places": lambda: _(
        "%(name)s cannot be dealt in: this game needs a seat with %(count)s places."
    ),
    "card_count": lambda: _("For that move, choose this many cards: %(counts)s."),
    "not_betting": lambda: _("There is no betting now."),
    "real_chips": lambda: _("Bet with the chips on the felt. The dealer's Next ends the round."),
    "no_bet_to_fold_to": lambda: _("You may fold only when facing a bet. Checking is free."),
    "cannot_raise": lambda: _("%(name)s cannot raise now, only call or fold."),
    "raise_out_of_range": lambda: _("The whole bet must come to between %(least)s and %(most)s."),
    "no_hand_to_pulse": lambda: _("A pulse comes between the deal and the showdown. Deal first."),
    "no_pulses_left": lambda: _("No pulses are left in this hand: the house limit is %(limit)s."),
    "already_sitting_out": lambda: _("%(name)s is already sitting out."),
    "not_sitting_out": lambda: _("%(name)s is not sitting out."),
    "rebuy_in_hand": lambda: _("%(name)s is in this hand. Change their credits when it is over."),
    "rebuy_with_chips": lambda: _("The table keeps no credits when you play with real chips."),
    "rebuy_too_large": lambda: _("A rebuy may not take %(name)s above %(most)s. Give less."),
    "no_hand_to_void": lambda: _("A hand can be voided only between its deal and its showdown."),
    "nothing_to_undo": lambda: _("Nothing to undo. Undo stops at a deal, draw, pulse or reveal."),
    "last_hand_called": lambda: _("The last hand has already been called."),
    "match_not_begun": lambda: _("The match has not begun. Next deals its first hand."),
    "match_is_over": lambda: _("The match is over. Next starts a new one."),
}
NOTICES: dict[str, Callable[[], str]] = {
    "board_seated": lambda: _("A board has taken seat %(seat)s."),
    "not_configured": lambda: _("This table is not set up yet. Run sabacc setup."),
    "seats_moved": lambda: _(
        "table.toml has moved seats in mid-hand. Finish on phones or the console, or void the hand."
    ),
    "variant_broken": lambda: _(
        "The variant file %(file)s cannot be used. Run sabacc variants to see why."
    ),
    "variant_misnamed": lambda: _("%(file)s is not read as a variant: its name must end in .toml."),
    "table_full": lambda: _("All the seats are taken. Ask the host to free one."),
    "table_paused": lambda: _("The game is paused. The dealer console can resume it."),
    "table_busy": lambda: _("The table did not answer in time, and did nothing. Try again."),
    "table_error": lambda: _("Something went wrong and nothing was changed. See the table's log."),
    "shutting_down": lambda: _("The table is shutting down. The game is saved."),
    "not_yours": lambda: _("This phone may not do that. Pair it with your seat first."),
    "stale_page": lambda: _("The game has moved on. Look again, then choose."),
    "pulse_pending": lambda: _("A pulse is on its way. Wait for it, or the dealer's Back cancels."),
    "pulse_cancelled": lambda: _("The pulse was cancelled."),
    "displays_settling": lambda: _("The new cards are still appearing. Press again in a moment."),
    "lock_window": lambda: _("Players have a moment to lock their new cards. Then press again."),
    "lock_limit": lambda: _("The house limit on locked cards is %(limit)s. Free one first."),
    "lock_fixed": lambda: _("It is too late to change that: the choice is made."),
    "locks_by_pad": lambda: _("This seat's locks are not set by hand while it can set its own."),
    "no_chip_card": lambda: _("That seat has no such chip card."),
    "not_a_spare": lambda: _("That tag is not a spare. Set a spare tag on a pad, then choose it."),
    "not_a_spare_card": lambda: _("That card is not a spare. Wake a spare, then choose it."),
    "card_works": lambda: _("That card is working, so it can be swapped only between hands."),
    "holder_shows": lambda: _("Only the player who sees a hand may show it."),
    "holder_has_privilege": lambda: _(
        "Only the player who sees a hand may choose that many of its cards."
    ),
    "not_pairable": lambda: _("A phone can be paired only with a seat that a person is in."),
    "request_gone": lambda: _("That phone is no longer asking. It can ask again."),
    "join_at_seat": lambda: _("At this table the dealer gives out the seats. Ask for one."),
    "cannot_vouch": lambda: _("Only a player in this hand, who is not the dealer, can confirm."),
    "not_ahead": lambda: _("There is nothing to check or stand on in advance just now."),
    "no_evening": lambda: _("No match has been finished this evening."),
    "no_phone": lambda: _("No phone is paired with that seat."),
    "computer_seat": lambda: _("%(name)s is a computer player, and needs no help."),
    "press_out_of_turn": lambda: _("%(name)s, wait for your turn."),
    "press_between_hands": lambda: _(
        "%(name)s, wait for the deal. Hold Fold to sit out or to come back."
    ),
    "press_when_broke": lambda: _("%(name)s has no credits. The dealer console can give a rebuy."),
    "press_when_out": lambda: _("%(name)s is out of this match, and plays in the next."),
    "next_too_soon": lambda: _("Next waits a moment, in case of a double press. Press it again."),
    "fold_too_late": lambda: _("The hand was already over. Hold Fold again to sit out."),
    "sequence_wrong": lambda: _(
        "%(name)s: a phone's sequence went wrong, so that press did nothing. Wait, and try again."
    ),
    "button_unused": lambda: _("%(name)s: that button does nothing now. The wall says which do."),
    "move_too_soon": lambda: _("Look at what has changed first, then press again."),
    "choose_first": lambda: _("%(name)s: choose with I–IV first."),
    "hold_to_fold": lambda: _("To fold, hold the Fold button for a second."),
    "nothing_to_dial": lambda: _("%(name)s cannot raise now. OK calls."),
    "disk_full": lambda: _(
        "The disk is full, so the game is paused. Free some space, but keep the table's own files."
    ),
    "disk_read_only": lambda: _(
        "The disk is read-only, so the game is paused. It resumes once the disk can be written."
    ),
    "disk_error": lambda: _("The disk is failing, so the game is paused. Check the SD card."),
    "journal_recovered": lambda: _(
        "The journal was damaged, and is kept as %(file)s. The game was recovered whole. "
        "Hands of history saved: %(hands)s."
    ),
    "journal_rewound": lambda: _(
        "The journal was damaged, and is kept as %(file)s. The game went back a little. "
        "Hands of history saved: %(hands)s."
    ),
    "journal_lost": lambda: _(
        "The journal was damaged, and is kept as %(file)s. The game starts afresh. "
        "Hands of history saved: %(hands)s."
    ),
}


def word(message: Message) -> str:
    if message == Message("lock_limit", {"limit": 0}):
        return _("There is no stasis in this hand.")
    if message.code in FAULTS:
        return word_fault(message)
    if message.code == "pulse_lapsed":
        return word_lapse(message.args["seats"])
    args = message.args | {"name": player_name(str(message.args.get("name")))}
    known = ChainMap(NOTICES, REFUSALS, *(dict(each.words.REFUSALS) for each in RULESETS.values()))
    return known[message.code]() % {
        name: ", ".join(map(str, value)) if isinstance(value, tuple) else value
        for name, value in args.items()
    }

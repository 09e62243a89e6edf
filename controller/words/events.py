"""The public log: one sentence an event.

All are in the present tense, with names only as subjects or after a colon, because Russian past
tenses need the player's gender and other positions need the name declined.
"""

from collections.abc import Iterable, Sequence
from typing import Any

from controller.engine import events as ev
from controller.engine.commands import Stand
from controller.engine.house import HouseRules
from controller.engine.limits import MAX_PLACES
from controller.engine.names import unnamed
from controller.engine.variant import Variant
from controller.games.known import RULESETS, card_name, reference
from controller.language import _, all_of, ngettext, numerals, player_name, signed


def word_event(event: ev.Event) -> str:
    moved = isinstance(event, ev.Moved) and event.action != Stand.action()
    if moved or isinstance(event, ev.Rolled) or type(event).__module__ != ev.__name__:
        return _games_own(event)
    match event:
        case ev.SeatEvent():
            sentence, words = _seat_event(event)
            return sentence % {**vars(event), "name": player_name(event.name), **words}
        case ev.Joined(was, name):
            sentence = _("%(was)s and %(name)s count as one player.")
            return sentence % {"was": player_name(was), "name": player_name(name)}
        case ev.Dealt():
            return _dealt(event)
        case ev.Pulsed():
            return _pulsed(event)
        case ev.Unwon():
            return _unwon(event)
        case ev.HandEnded():
            return word_ending(event)
        case ev.MatchEnded():
            return f"{word_match_end(event.why)} {_match_ended(event)}".strip()
        case ev.RulesChanged():
            return _rules_changed(event)
        case ev.Undone():
            return _undone(event)
        case ev.TableNote():
            return _table_note(event)
    raise TypeError(f"no words for {type(event).__name__}")


def _seat_event(event: ev.SeatEvent) -> tuple[str, dict[str, str]]:
    """The sentence, and the words that it needs beyond the event's own fields."""
    match event:
        case ev.Staked():
            return _staked(event), {}
        case ev.Folded():
            return _("%(name)s folds."), {}
        case ev.Moved():
            return _("%(name)s stands."), {}
        case ev.Vouched():
            sentence = _(
                "%(witness)s confirms the new phone of %(name)s. It shows their cards now."
            )
            return sentence, {"witness": player_name(event.witness)}
        case ev.TurnedUp():
            cards = ", ".join(card_name(card, event.game) for card in event.cards)
            if event.why == "tie":
                return _("%(name)s draws to break the tie: %(cards)s."), {"cards": cards}
            return _("%(name)s turns face up: %(cards)s."), {"cards": cards}
        case ev.Charged() | ev.Awarded():
            return _beside_the_pot(event), {}
        case ev.Shown():
            game = RULESETS[event.game].words
            cards = ", ".join(card_name(card, event.game) for card in event.cards)
            words = {"cards": cards, "hand": game.word_worth(event.worth)}
            return _("%(name)s shows %(cards)s: %(hand)s."), words
        case ev.Paid():
            return _paid(event), {}
        case ev.Corrected():
            changes = {"points": event.points, "credits": event.credits}
            return _corrected(event), {key: signed(f"{n:+}") for key, n in changes.items()}
        case ev.Rebought():
            return ngettext(
                "%(name)s buys %(amount)d credit.",
                "%(name)s buys %(amount)d credits.",
                event.amount,
            ), {}
        case ev.Renamed():
            return _("%(was)s is now called %(name)s."), {"was": player_name(event.was)}
        case ev.SeatNote():
            return _seat_note(event), {}
    raise TypeError(f"no words for {type(event).__name__}")


def names(seats: Iterable[int], players: Sequence[ev.Stack]) -> str:
    by_seat = {player.seat: player.name for player in players}
    return all_of(player_name(by_seat.get(seat) or unnamed(seat)) for seat in seats)


def word_ending(ended: ev.HandEnded) -> str:
    """The end of a hand, without the cards that decided it."""
    if ended.how == "void":
        return _("The hand is void, and all stakes go back.")
    if ended.how == "no_winner":
        return _("No hand can win, so the pot goes to the sabacc pot.")
    split = _("%(names)s tie and split the pot.") if ended.for_a_pot else _("%(names)s tie.")
    return {
        "best_hand": _("%(names)s wins the hand."),
        "all_folded": _("%(names)s wins: everyone else folds."),
        "split": split,
        "replay": _("%(names)s tie. The pot stays for a replay."),
    }[ended.how] % {"names": names(ended.winners, ended.players)}


def _dealt(dealt: ev.Dealt) -> str:
    if not dealt.replay:
        return _("Hand %(hand)d is dealt.") % vars(dealt)
    if dealt.carried:
        return _("Hand %(hand)d replays the tie, with %(carried)d in the pot.") % vars(dealt)
    return _("Hand %(hand)d replays the tie.") % vars(dealt)


def _staked(staked: ev.Staked) -> str:
    plain, all_in = {
        "ante": (_("%(name)s antes %(amount)d."), _("%(name)s antes %(amount)d and is all-in.")),
        "rejoin": (
            _("%(name)s pays %(amount)d to rejoin."),
            _("%(name)s pays %(amount)d to rejoin and is all-in."),
        ),
        "draw": (_("%(name)s stakes %(amount)d."),) * 2,
        "check": (_("%(name)s checks."), _("%(name)s checks.")),
        "call": (_("%(name)s calls %(amount)d."), _("%(name)s calls %(amount)d and is all-in.")),
        "bet": (_("%(name)s bets %(to)d."), _("%(name)s bets %(to)d and is all-in.")),
        "raise": (_("%(name)s raises to %(to)d."), _("%(name)s raises to %(to)d and is all-in.")),
    }[staked.how]
    return all_in if staked.all_in else plain


def _corrected(corrected: ev.Corrected) -> str:
    if not corrected.credits:
        return _("%(name)s: the dealer corrects the score by %(points)s (%(reason)s).")
    if not corrected.points:
        return _("%(name)s: the dealer corrects the credits by %(credits)s (%(reason)s).")
    return _(
        "%(name)s: the dealer corrects the score by %(points)s "
        "and the credits by %(credits)s (%(reason)s)."
    )


def _paid(paid: ev.Paid) -> str:
    return {
        "uncalled": _("%(name)s takes back an uncalled bet of %(amount)d."),
        "pot": _("%(name)s takes the pot of %(amount)d."),
        "side_pot": _("%(name)s takes a side pot of %(amount)d."),
        "split": _("%(name)s takes a share of %(amount)d."),
        "refund": _("%(name)s gets %(amount)d back."),
    }[paid.why]


def _beside_the_pot(event: ev.Charged | ev.Awarded) -> str:
    if not event.amount:  # real chips, or an empty sabacc pot
        due = isinstance(event, ev.Charged)
        return _("%(name)s owes the penalty.") if due else _("%(name)s wins the sabacc pot.")
    return {
        "ante": _("%(name)s antes %(amount)d to the sabacc pot."),
        "penalty": _("%(name)s pays a penalty of %(amount)d to the sabacc pot."),
        "tax": _("%(name)s is taxed %(amount)d."),
        "absent": _("%(name)s misses the hand, and loses %(amount)d."),
        "won": _("%(name)s takes %(amount)d from the sabacc pot."),
        "share": _("%(name)s takes a share of the sabacc pot: %(amount)d."),
        "refund": _("%(name)s gets %(amount)d back from the sabacc pot."),
    }[event.why]


def _unwon(unwon: ev.Unwon) -> str:
    if unwon.to == "bank":
        return _("Lost stakes leave the game: %(amount)d.") % vars(unwon)
    return _("Nobody wins a pot of %(amount)d, which goes to the sabacc pot.") % vars(unwon)


def _games_own(event: Any) -> str:
    """The game gives the sentence, and its event's fields are put into words for it."""
    words = vars(event).copy()
    for key, value in vars(event).items():
        if key in ("name", "rival"):
            words[key] = player_name(value)
        elif key in ("taken", "discarded") and value:
            words[key] = card_name(value, event.game)
        elif key == "places":
            words |= {key: numerals(value), "count": len(value)}
        elif key == "dice":
            words[key] = all_of(value)
    return str(RULESETS[event.game].words.sentence(event) % words)


def _pulsed(pulsed: ev.Pulsed) -> str:
    locked = sum(map(len, pulsed.locks.values()))
    words = {"number": pulsed.number, "count": locked}
    if locked:
        sentence = ngettext(
            "Pulse %(number)d: %(count)d card stays in stasis.",
            "Pulse %(number)d: %(count)d cards stay in stasis.",
            locked,
        )
    else:
        sentence = _("Pulse %(number)d: every card shifts.")
    unheard = [
        _("Seat %(seat)d's pad does not answer, so its last locks stand.") % {"seat": seat}
        for seat in pulsed.unheard
    ]
    return " ".join([sentence % words, *unheard])


def _match_ended(ended: ev.MatchEnded) -> str:
    if not ended.winners:
        return _("Match %(match)d ends with no winner.") % {"match": ended.match}
    words = {"names": all_of(map(player_name, ended.champions)), "match": ended.match}
    if len(ended.winners) == 1:
        return _("%(names)s wins match %(match)d.") % words
    return _("%(names)s share match %(match)d.") % words


def word_match_end(why: ev.Ending | None) -> str:
    return {
        "target": _("The target score is reached."),
        "hands": _("All the match's hands are played."),
        "last_hand": _("The dealer's last hand is played."),
        "dealer": _("The dealer ends the match."),
        "broke": _("Only one player has credits left."),
        "too_few": _("Fewer than two can play."),
        None: "",
    }[why]


def word_rules(rules: HouseRules, variant: Variant, keys: Iterable[str]) -> list[str]:
    """A phrase for each of these rules."""
    words = {**vars(rules), "variant": reference(variant).name}
    if (rules.hands, rules.win_by) == (None, "credits"):
        goal = _("a match until only one player has credits")
    elif rules.hands is None:
        goal = _("a match to %(target_score)d")
    else:
        goal = _("hands in a match: %(hands)d")
    phrases = {
        "variant": _("variant: %(variant)s"),
        "betting": _("open betting") if rules.betting == "open" else _("closed stakes"),
        "stakes": _("real chips") if rules.stakes == "chips" else _("the table keeps the credits"),
        "ante": _("ante %(ante)d"),
        "credits": _("credits at the start of a match: %(credits)d"),
        "pulses_per_hand": _("no limit on pulses")
        if rules.pulses_per_hand is None
        else _("pulses a hand: %(pulses_per_hand)d"),
        "lock_window": _("%(lock_window)s s to lock"),
        "pulse_countdown": _("%(pulse_countdown)s s of warning"),
        "auto_pulse": _("the table pulses by itself")
        if rules.auto_pulse
        else _("only the dealer pulses"),
        "turn_clock": _("%(turn_clock)d s for a turn") if rules.turn_clock else _("no turn clock"),
        "lock_limit": _("no limit on locks")
        if rules.lock_limit == MAX_PLACES
        else _("locks a seat: %(lock_limit)d"),
        "target_score": goal,
        "hands": goal,
        "win_by": _("the credits won decide the match")
        if rules.win_by == "credits"
        else _("points win the match"),
        "hints": _("hints allowed") if rules.hints else _("no hints"),
    }
    for ruleset in RULESETS.values():
        phrases |= {key: rule.choices[rules[key]][1] for key, rule in ruleset.house_rules().items()}
    words |= {key: f"{value:g}" for key, value in words.items() if isinstance(value, float)}
    return list(dict.fromkeys(phrases[key] % words for key in keys))


def _rules_changed(change: ev.RulesChanged) -> str:
    changes = word_rules(change.rules, change.variant, change.changed)
    if not changes:
        return _("The rules stay as they are.")
    sentence = _("New rules for the hands to come: %(changes)s.")
    if change.next_match:
        sentence = _("New rules for the next match: %(changes)s.")
    return sentence % {"changes": "; ".join(changes)}


def _undone(undone: ev.Undone) -> str:
    betting = _("The dealer takes back the last betting move.")
    return {
        "Call": betting,
        "Raise": betting,
        "Fold": _("The dealer takes back a fold."),
        "Stand": _("The dealer takes back a decision to stand."),
        "Correct": _("The dealer takes back a correction."),
        "Rebuy": _("The dealer takes back a rebuy."),
        "ChangeRules": _("The dealer takes back a change of rules."),
        "Remove": _("The dealer takes back the removal of a player."),
        "VoidHand": _("The dealer takes back the voiding of the hand."),
        "EndMatch": _("The dealer takes back the end of the match."),
    }.get(undone.what, _("The dealer takes back the last action."))


def _seat_note(note: ev.SeatNote) -> str:
    return {
        "seated": _("%(name)s takes seat %(seat)d."),
        "removed": _("%(name)s leaves the table."),
        "moved": _("%(name)s moves to seat %(seat)d."),
        "sat_out": _("%(name)s sits out."),
        "sat_in": _("%(name)s is back in."),
        "acted_for": _("%(name)s: the dealer acts for this seat."),
        "locked_by_hand": _("%(name)s: the dealer sets the locks by hand."),
        "tag_bound": _("%(name)s gets a spare chip card."),
        "card_swapped": _("%(name)s: the dealer swaps in a spare live card."),
        "phone_paired": _("%(name)s pairs a phone."),
        "phone_approved": _("%(name)s: the dealer approves a phone, from the next deal."),
        "phone_stands_in": _("%(name)s: the dealer approves a phone in place of a lost board."),
        "phone_unpaired": _("%(name)s no longer has a phone paired."),
        "timed_out": _("%(name)s runs out of time."),
    }[note.what]


def _table_note(note: ev.TableNote) -> str:
    return {
        "betting_ended": _("The betting round ends."),
        "last_hand": _("The dealer calls the last hand."),
        "new_match": _("A new match begins."),
        "new_evening": _("A new evening begins."),
        "paused": _("The game is paused."),
        "resumed": _("The game goes on."),
    }[note.what]

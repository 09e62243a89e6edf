"""What the console can ask for, by the last word of its URL."""

from controller.game import commands as game
from controller.game.rules import MAX_CREDITS, MAX_NAME, MAX_REASON, RULE_RANGES, HouseRules
from controller.views import orders as table
from controller.views.private import Views
from controller.words.language import LANGUAGES
from web_display.fields import Fields
from web_display.orders import MAX_ID, SEAT_ACTIONS, Build

MAX_POINTS = RULE_RANGES["target_score"][1]


def _rules(fields: Fields, views: Views) -> game.ChangeRules:
    def whole(name: str) -> int:
        return fields.whole(name, *RULE_RANGES[name])

    def optional(name: str) -> int | None:
        return whole(name) if fields.given(name) else None

    def seconds(name: str) -> float:
        return fields.seconds(name, *RULE_RANGES[name])

    variants = {variant.id: variant for variant in views.dealer.variants}
    rules = HouseRules(
        betting=fields.choice("betting", ("open", "closed")),
        stakes=fields.choice("stakes", ("credits", "chips")),
        ante=whole("ante"),
        credits=whole("credits"),
        ties=fields.choice("ties", ("replay", "split")),
        pulses_per_hand=optional("pulses_per_hand"),
        lock_window=seconds("lock_window"),
        pulse_countdown=seconds("pulse_countdown"),
        auto_pulse=fields.flag("auto_pulse"),
        lock_limit=whole("lock_limit"),
        idiots_array=fields.choice("idiots_array", ("suit-cards", "by-value")),
        target_score=whole("target_score"),
        hands=optional("hands"),
        hints=fields.flag("hints"),
    )
    return game.ChangeRules(variants[fields.choice("variant", variants)], rules)


def _seat(fields: Fields, views: Views) -> game.SeatPlayer:
    return game.SeatPlayer(fields.seat(), fields.text("name", MAX_NAME), fields.flag("bot"))


def _correct(fields: Fields, views: Views) -> game.CorrectScore:
    points = fields.whole("points", -MAX_POINTS, MAX_POINTS)
    return game.CorrectScore(fields.seat(), points, fields.text("reason", MAX_REASON))


def _bind(fields: Fields, views: Views) -> table.BindTag:
    return table.BindTag(fields.seat(), fields.place(), fields.text("uid", MAX_ID).upper())


ACTIONS: dict[str, Build] = SEAT_ACTIONS | {
    "next": lambda fields, views: game.Next(),
    "pulse": lambda fields, views: game.Pulse(),
    "back": lambda fields, views: table.Back(),
    "undo": lambda fields, views: game.Undo(),
    "pause": lambda fields, views: table.Pause(fields.flag("paused")),
    "void": lambda fields, views: game.VoidHand(),
    "last-hand": lambda fields, views: game.CallLastHand(),
    "end-match": lambda fields, views: game.EndMatch(),
    "new-evening": lambda fields, views: game.NewEvening(),
    "rules": _rules,
    "seat": _seat,
    "rename": lambda fields, views: game.Rename(fields.seat(), fields.text("name", MAX_NAME)),
    "remove": lambda fields, views: game.Remove(fields.seat()),
    "rebuy": lambda fields, views: game.Rebuy(
        fields.seat(), fields.whole("amount", 1, MAX_CREDITS)
    ),
    "correct": _correct,
    "bind": _bind,
    "approve": lambda fields, views: table.ApprovePhone(fields.whole("request", 1, 10**9)),
    "revoke": lambda fields, views: table.Unpair(fields.seat()),
    "language": lambda fields, views: table.SetLanguage(fields.choice("language", LANGUAGES)),
    "shut-down": lambda fields, views: table.ShutDown(),
}

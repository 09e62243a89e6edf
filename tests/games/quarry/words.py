"""What the pages say about Quarry. The catalogues have none of it, so it is always in English."""

from controller.engine.events import Moved, Rolled
from controller.games.pieces import Badge, Medal
from controller.games.ruleset import Decider, HouseRule, Kind, Reference, Turn
from controller.language import addition, signed

REFUSALS = {"no_nudge": lambda: "You cannot nudge the quarry now."}


def title():
    return "Quarry"


def category_name(category, variant=None):
    return category.title()


def word_worth(worth, variant=None):
    return f"Astray by {worth.total}" if worth.total else "Bullseye"


def arithmetic(values, worth):
    return f"{addition(values)} = {signed(sum(values))}"


def explain(worth, variant):
    return f"{word_worth(worth)}."


def figure(worth):
    return str(worth.total)


def deciders(variant):
    return {"closeness": Decider("The closer hand wins", lambda hand, _: hand.worth.total)}


def reference(variant, rules):
    return Reference(
        name=variant.name,
        aim="Aim for the quarry.",
        ranks="Cards run from −10 to +10",
        special="Bullseye",
        recipe="exactly the quarry",
        turn="Retain one or two cards, and then nudge the quarry.",
        brief="retain and nudge",
        ranking=[
            Kind("Bullseye", "exactly the quarry", ("circles+1", "circles+2", "squares-3")),
            Kind("Astray", "the closer the better", ("circles+1", "circles+2", "squares+3")),
        ],
        summary="The closest to the quarry.",
        pulse="Pulse shifts the free cards.",
        ties="Level hands split the pot.",
        stakes="The best hand takes the pot.",
        stages={"retaining": "Retaining", "nudging": "Nudging"},
    )


def turn(view, seat, offer):
    task = "Retain cards, or stand." if view.phase == "retaining" else "Nudge the quarry, or stand."
    return Turn(f"{seat.name} to play", task, "", task, task, label(offer, len(seat.selected)))


def label(offer, chosen):
    return f"{offer.action.title()} {signed(offer.token)}".strip()


def hint(move):
    return f"{move.action().title()}."


def sentence(event):
    if isinstance(event, Rolled):
        return "The die sets the quarry: %(dice)s."
    if isinstance(event, Moved):
        return "%(name)s retains %(places)s."
    return "%(name)s nudges the quarry by %(by)+d."


def status(seat):
    return "Retained" if seat.moved and seat.moved.places else ""


def medals(view):
    return [Medal("die", "Die", dice=view.dice), Medal("quarry", "Quarry", signed(view.own))]


def badges(view, seat):
    return [Badge(f"Nudges: {len(seat.own)}")] if seat else []


def house_rules():
    choices = {"lasts": ("Last", "nudges last"), "fades": ("Fade", "nudges fade with the hand")}
    return {"drift": HouseRule("Nudges", choices)}

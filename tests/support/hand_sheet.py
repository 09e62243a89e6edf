"""Whole hands on one board. `python -m tests.support.hand_sheet` redraws the docs' picture."""

from PIL import Image

from controller.config.variants import load_variants
from controller.faces.hand import Controls, HandPicture, Place, hand_pixels, held_sideways
from controller.games.known import face_of
from tests.support.contact_sheet import GAP, IMAGES

VARIANTS = load_variants()
MARKS = {"L": "locked", "C": "chosen", "V": "cursor", "U": "face_up"}


def places(variant, cards):
    """Reads "coins-3/LV -" as a locked card under the cursor, and an empty place."""
    split = (word.partition("/") for word in cards.split())
    return tuple(
        Place(
            None if card == "-" else face_of(card, VARIANTS[variant]),
            **{MARKS[mark]: True for mark in marks},
        )
        for card, _, marks in split
    )


def examples():
    return [
        HandPicture(
            places("old-republic", "sabers-7/L jedi-master/L flasks-ace/V dark-jedi"),
            *("11", "185", "To call 10", "Your turn"),
            Controls("Mark", "Move", "Choose", "Lock"),
        ),
        HandPicture(
            places("traditional", "coins-11/LU demise staves-4 star flasks-2"),
            *("−13", "160", "Pot 75", "Raise to 40?"),
            Controls("Yes", "Amount", "", "No"),
            asking=True,
        ),
        HandPicture(
            places("corellian-spike", "circles+3 triangles-10/CV squares+9 sylop -"),
            *("+2", "240", "Pot 30", "Swap for −8"),
            Controls("Unmark", "Move", "Choose"),
        ),
        HandPicture(
            places("kessel", "sand-2 blood-impostor"),
            *("?", "5", "Staked 1", "Lando is thinking"),
        ),
    ]


def sheet(hands, across=2, zoom=2):
    boards = [held_sideways(hand_pixels(hand)) for hand in hands]
    width, height = (side + GAP for side in boards[0].size)
    page = Image.new("L", (across * width, -(-len(boards) // across) * height), 60)
    for n, board in enumerate(boards):
        x, y = n % across * width + GAP // 2, n // across * height + GAP // 2
        page.paste(255, (x - 3, y - 3, x + board.width + 3, y + board.height + 3))
        page.paste(board, (x, y))
    return page.resize((page.width * zoom, page.height * zoom), Image.Resampling.NEAREST)


if __name__ == "__main__":
    sheet(examples()).quantize(3).save(IMAGES / "hand.png", optimize=True)

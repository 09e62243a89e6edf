"""Read a journal that is thought to be sound. Anything amiss raises."""

from pathlib import Path

from controller.journal.database import SEALED, reading, stored_events, stored_state
from controller.journal.errors import Damaged
from controller.journal.hand import STEPS, read_hand
from controller.journal.records import read_event, read_state, unseal
from controller.journal.wal import Wal
from controller.journal.writing import Tip

# The pages that play will write to next: the same few, however long the history.
GROWING_ENDS = (
    "SELECT * FROM hands ORDER BY id DESC LIMIT 1",
    "SELECT max(match_id) FROM hands",
    "SELECT * FROM tallies LIMIT 1",
    "SELECT * FROM tallies ORDER BY match_id DESC LIMIT 1",
)


def read_tip(path: Path, wal: Wal) -> Tip:
    with reading(path) as db:
        for query in GROWING_ENDS:
            db.execute(query).fetchall()
        snapshots = [unseal(row) for (row,) in db.execute(f"SELECT {SEALED} FROM snapshots")]
        row = db.execute(f"SELECT {SEALED} FROM events ORDER BY id DESC LIMIT 1").fetchone()
        last_event = unseal(row[0]) if row else None
        if parts := stored_state(db):
            key = parts[0].key
            hand = read_hand(key // STEPS, stored_events(db, key // STEPS))
            tip = Tip(read_state(parts), parts[0].commit, key, hand)
        elif snapshots:
            raise Damaged
        else:  # new, or all that a recovery found was history
            tip = Tip.after(last_event)
    if wal.lost_commits(tip.commit) or (last_event and last_event.key >= tip.key):
        raise Damaged
    return tip


def check_everything(path: Path) -> None:
    with reading(path) as db:
        if db.execute("PRAGMA integrity_check").fetchall() != [("ok",)]:
            raise Damaged
        for (row,) in db.execute(f"SELECT {SEALED} FROM events"):
            read_event(unseal(row))

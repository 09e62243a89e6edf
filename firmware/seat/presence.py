"""What lies on one antenna. One read finds a tag; only eight clean misses in a row lose it."""

MISSES_TO_LOSE = 8
TAGS_A_READ = 2  # the most that a PN532 lists
TALLEST_STACK = 4
FEWEST_SCAN_READS, MOST_SCAN_READS = 2, 6
SCAN_RISK = 1e-5  # of missing a card that was set down at the instant of the press
DOUBT = 3  # misses added to each count, so that a few good reads prove little (the rule of three)


def is_random(uid: str) -> bool:
    """Phones and some bank cards make up a UID like this at every read (ISO 14443-3)."""
    return len(uid) == 8 and uid.startswith("08")


class Presence:
    def __init__(self) -> None:
        self._misses: dict[str, int] = {}  # by UID, since it was last heard
        self._clean_reads = 0
        # For the miss rate. A miss counts only once the same tag has been heard again.
        self.missed = 0
        self.heard = 0

    @property
    def tags(self) -> tuple[str, ...]:
        return tuple(sorted(self._misses))

    @property
    def known(self) -> bool:
        """Whether an empty `tags` means that nothing is there."""
        return self._clean_reads == MISSES_TO_LOSE

    @property
    def losing(self) -> bool:
        """Whether a listed tag was missed by the last read."""
        return any(self._misses.values())

    def read(self, uids: list[str]) -> bool:
        """Take one clean read. Say whether `tags` or `known` changed."""
        before = (self.tags, self.known)
        self._clean_reads = min(self._clean_reads + 1, MISSES_TO_LOSE)
        for uid in uids:
            if uid in self._misses or not is_random(uid):  # a phone proves nothing of the pad
                self.heard += 1
                self.missed += self._misses.get(uid, 0)
        if len(uids) == TAGS_A_READ and len(self._misses) <= TALLEST_STACK:
            uids = uids + list(self._misses)  # a full answer has no room for the rest of a stack
        self._misses = {tag: n + 1 for tag, n in self._misses.items() if n + 1 < MISSES_TO_LOSE}
        for uid in uids:
            self._misses[uid] = 0
        return before != (self.tags, self.known)

    def fault(self) -> bool:
        """The reader failed, so the slot is unknown. Say whether that is a change."""
        changed = bool(self._misses) or self.known
        self._misses = {}
        self._clean_reads = 0
        return changed


def scan_reads(counts: tuple[tuple[int, int], ...]) -> int:
    """How often a scan reads an empty slot, given each slot's misses and hits.

    A pad counts as a bad one until every slot has proved itself on a resting tag.
    """
    rate = max((missed + DOUBT) / (missed + DOUBT + heard) for missed, heard in counts)
    reads = FEWEST_SCAN_READS
    while reads < MOST_SCAN_READS and rate**reads > SCAN_RISK:
        reads += 1
    return reads

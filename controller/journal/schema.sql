-- Journal format 3. Any change here needs a new format: see migrations.py.
PRAGMA page_size = 4096;
PRAGMA application_id = 1396851523;  -- "SBCC"
PRAGMA user_version = 3;

-- The game as it stands: compressed JSON, in parts that each fit a page.
CREATE TABLE state (part INTEGER PRIMARY KEY, seal TEXT, body BLOB);

-- Every public event, as JSON. `id` is the hand's id times 2^32, plus the step.
CREATE TABLE events (id INTEGER PRIMARY KEY, kind TEXT, seal TEXT, body TEXT);

-- These four are worked out from the events. `counts` is JSON, so a new statistic needs no column.
CREATE TABLE hands (id INTEGER PRIMARY KEY, match_id INT, match_number INT, hand_number INT);
CREATE INDEX hands_by_match ON hands (match_id);
-- The first hand of each evening, and the wall time of its deal.
CREATE TABLE evenings (hand INTEGER PRIMARY KEY, match_id INT, at INT);
-- A match's tallies start afresh where a name changed or an evening began: `since` is that hand, or 0.
CREATE TABLE tallies (
    match_id INT, since INT, name TEXT, counts TEXT, PRIMARY KEY (match_id, since, name)
) WITHOUT ROWID;
CREATE TABLE renames (hand INTEGER PRIMARY KEY, match_id INT, changes TEXT);

-- The state at the last two deals. It comes last, so as not to lie next to what it backs up.
CREATE TABLE snapshots (hand INT, part INT, seal TEXT, body BLOB);

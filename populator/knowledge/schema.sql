-- Statements are separated by empty lines.
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL);

CREATE TABLE candidates (
    id INTEGER PRIMARY KEY,
    source TEXT NOT NULL,  -- the extractor that owns the row
    subject TEXT NOT NULL,
    predicate TEXT NOT NULL,
    object TEXT NOT NULL,
    subject_key TEXT NOT NULL,  -- the names folded, for look-ups
    object_key TEXT NOT NULL,
    seed INTEGER NOT NULL DEFAULT 0,
    confidence REAL NOT NULL,
    score REAL NOT NULL,
    rejected_by TEXT,
    round INTEGER,
    accepted_round INTEGER,
    verdict INTEGER,  -- copied from the verdict that applies
    superseded INTEGER NOT NULL DEFAULT 0,  -- a row under the user's names stands for this one
    -- Target, seed and fate make the row's shelf. The fate is '' if accepted, and NULL if superseded.
    target TEXT AS (iif(predicate = 'type', object, predicate)) STORED,
    fate TEXT AS (
        CASE WHEN superseded THEN NULL WHEN verdict THEN '' WHEN NOT verdict THEN 'verdict'
        ELSE coalesce(rejected_by, '') END
    ) STORED,
    standing REAL AS (coalesce(verdict, confidence)) STORED,
    scores TEXT,
    weights TEXT,
    aliases TEXT
);

CREATE INDEX candidates_by_subject ON candidates (subject_key);

CREATE INDEX candidates_with_verdicts ON candidates (verdict) WHERE verdict IS NOT NULL;

CREATE INDEX candidates_with_aliases ON candidates (subject_key, aliases) WHERE aliases IS NOT NULL;

CREATE INDEX superseded_candidates ON candidates (id) WHERE superseded;

CREATE INDEX renamed_candidates ON candidates (id) WHERE source = 'renaming';

-- Every shelf is kept in each order, so that a page of any selection is a merge of a few short reads.
CREATE INDEX shelves_by_standing ON candidates (target, seed, fate, standing DESC);

CREATE INDEX shelves_by_subject ON candidates (target, seed, fate, subject_key, object_key);

CREATE INDEX shelves_by_object ON candidates (target, seed, fate, object_key);

CREATE TABLE shelves (
    target TEXT NOT NULL,
    seed INTEGER NOT NULL,
    fate TEXT NOT NULL,
    size INTEGER NOT NULL,
    PRIMARY KEY (target, seed, fate)
) WITHOUT ROWID;

CREATE TRIGGER shelve AFTER INSERT ON candidates BEGIN
    INSERT INTO shelves VALUES (new.target, new.seed, new.fate, 1) ON CONFLICT DO UPDATE SET size = size + 1;
END;

CREATE TRIGGER unshelve AFTER DELETE ON candidates BEGIN
    UPDATE shelves SET size = size - 1 WHERE (target, seed, fate) = (old.target, old.seed, old.fate);
END;

CREATE TRIGGER reshelve AFTER UPDATE OF rejected_by, verdict, superseded ON candidates
WHEN old.fate IS NOT new.fate BEGIN
    UPDATE shelves SET size = size - 1 WHERE (target, seed, fate) = (old.target, old.seed, old.fate);
    INSERT INTO shelves SELECT new.target, new.seed, new.fate, 1 WHERE new.fate IS NOT NULL
    ON CONFLICT DO UPDATE SET size = size + 1;
END;

CREATE VIEW facts AS SELECT
    id, subject, predicate, object, standing AS confidence,
    iif(fate = '', 'accepted', 'rejected') AS status,
    seed, score, nullif(fate, '') AS rejected_by, round, accepted_round,
    CASE verdict WHEN 1 THEN 'correct' WHEN 0 THEN 'wrong' END AS verdict,
    source, aliases, scores, weights, subject_key, object_key
FROM candidates WHERE NOT superseded;

CREATE TABLE evidence (
    fact INTEGER NOT NULL REFERENCES candidates ON DELETE CASCADE,
    rank INTEGER NOT NULL,
    snippet TEXT NOT NULL,
    subject_start INTEGER,
    subject_end INTEGER,
    object_start INTEGER,
    object_end INTEGER,
    title TEXT NOT NULL,
    url TEXT NOT NULL,
    pattern TEXT NOT NULL,
    PRIMARY KEY (fact, rank)
);

CREATE INDEX evidence_by_pattern ON evidence (pattern, fact) WHERE pattern != '';

CREATE TABLE patterns (
    source TEXT NOT NULL,
    predicate TEXT NOT NULL,
    text TEXT NOT NULL,
    support INTEGER NOT NULL,
    precision REAL NOT NULL,
    score REAL NOT NULL,
    used INTEGER NOT NULL,
    scores TEXT NOT NULL,
    examples TEXT NOT NULL
);

CREATE TABLE rounds (
    number INTEGER PRIMARY KEY,
    requests INTEGER NOT NULL,
    accepted INTEGER NOT NULL,
    queries TEXT NOT NULL
);

CREATE TABLE history (
    round INTEGER NOT NULL,
    subject TEXT NOT NULL,
    predicate TEXT NOT NULL,
    object TEXT NOT NULL,
    accepted INTEGER NOT NULL,
    confidence REAL NOT NULL
);

CREATE INDEX history_by_subject ON history (subject);

CREATE TABLE verdicts (
    subject TEXT NOT NULL,
    predicate TEXT NOT NULL,
    object TEXT NOT NULL,
    correct INTEGER NOT NULL,
    note TEXT NOT NULL,
    was_accepted INTEGER,  -- what the extractor held when the fact was first judged
    confidence REAL,
    PRIMARY KEY (subject, predicate, object)
);

CREATE TABLE renamings (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    new_name TEXT NOT NULL,
    class TEXT NOT NULL  -- '' for every use of the name
);

CREATE TABLE switched_off (target TEXT NOT NULL, pattern TEXT NOT NULL, PRIMARY KEY (target, pattern));

CREATE TABLE edits (id INTEGER PRIMARY KEY, summary TEXT NOT NULL, undoing TEXT NOT NULL);

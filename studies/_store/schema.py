"""The schema, as named migrations. A released migration is never edited: add another."""

from sqlite_utils import Database, Migrations

APPLICATION_ID = 0x546E646D  # "Tndm", in the file's header

MIGRATIONS = Migrations("tandem")

_STATISTICS = """
    move TEXT NOT NULL,
    q REAL,
    visits INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    draws INTEGER NOT NULL,
    losses INTEGER NOT NULL,
    proven TEXT CHECK (proven IN ('win', 'draw', 'loss')),
    proven_within INTEGER
"""

_MATCHES = f"""
CREATE TABLE matches (
    id TEXT PRIMARY KEY NOT NULL,
    game TEXT NOT NULL,
    rules_version INTEGER NOT NULL,
    program_version TEXT NOT NULL,
    person_side TEXT NOT NULL CHECK (person_side IN ('first', 'second')),
    assisted INTEGER NOT NULL,
    seed INTEGER NOT NULL,
    started_at TEXT NOT NULL,
    ended_at TEXT,
    result TEXT CHECK (result IN ('first', 'second', 'draw')),
    resigned INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE engines (
    match_id TEXT NOT NULL REFERENCES matches (id),
    role TEXT NOT NULL,
    name TEXT NOT NULL,
    profile TEXT NOT NULL,
    simulations INTEGER,
    seconds REAL,
    exploration REAL NOT NULL,
    threads INTEGER NOT NULL,
    reuse_tree INTEGER NOT NULL,
    seed INTEGER NOT NULL,
    PRIMARY KEY (match_id, role)
);
CREATE TABLE runs (
    match_id TEXT NOT NULL REFERENCES matches (id),
    run INTEGER NOT NULL,
    from_ply INTEGER NOT NULL,
    program_version TEXT NOT NULL,
    search_version INTEGER NOT NULL,
    started_at TEXT NOT NULL,
    PRIMARY KEY (match_id, run)
);
CREATE TABLE moves (
    match_id TEXT NOT NULL,
    ply INTEGER NOT NULL,
    run INTEGER NOT NULL,
    side TEXT NOT NULL CHECK (side IN ('first', 'second')),
    player TEXT NOT NULL,
    move TEXT NOT NULL,
    thinking_seconds REAL NOT NULL,
    played_at TEXT NOT NULL,
    PRIMARY KEY (match_id, ply),
    FOREIGN KEY (match_id, run) REFERENCES runs (match_id, run)
);
CREATE TABLE advice (
    match_id TEXT NOT NULL,
    run INTEGER NOT NULL,
    ply INTEGER NOT NULL,
    interval INTEGER NOT NULL,
    complete INTEGER NOT NULL,
    best TEXT NOT NULL,
    simulations INTEGER NOT NULL,
    search_seconds REAL NOT NULL,
    turn_seconds REAL NOT NULL,
    PRIMARY KEY (match_id, run, ply, interval),
    FOREIGN KEY (match_id, run) REFERENCES runs (match_id, run)
);
CREATE TABLE advice_moves (
    match_id TEXT NOT NULL,
    run INTEGER NOT NULL,
    ply INTEGER NOT NULL,
    interval INTEGER NOT NULL,
    {_STATISTICS},
    disabled INTEGER NOT NULL,
    prioritised INTEGER NOT NULL,
    PRIMARY KEY (match_id, run, ply, interval, move),
    FOREIGN KEY (match_id, run, ply, interval) REFERENCES advice (match_id, run, ply, interval)
) WITHOUT ROWID;
CREATE TABLE steering (
    match_id TEXT NOT NULL,
    run INTEGER NOT NULL,
    ply INTEGER NOT NULL,
    step INTEGER NOT NULL,
    after_interval INTEGER NOT NULL,
    action TEXT NOT NULL,
    moves TEXT NOT NULL,
    turn_seconds REAL NOT NULL,
    PRIMARY KEY (match_id, run, ply, step),
    FOREIGN KEY (match_id, run) REFERENCES runs (match_id, run)
);
CREATE TABLE grades (
    match_id TEXT NOT NULL,
    ply INTEGER NOT NULL,
    q REAL NOT NULL,
    best_q REAL NOT NULL,
    rank INTEGER NOT NULL,
    loss REAL NOT NULL,
    good INTEGER NOT NULL,
    mistake INTEGER NOT NULL,
    choice_matters INTEGER NOT NULL,
    seed INTEGER NOT NULL,
    search_version INTEGER NOT NULL,
    graded_at TEXT NOT NULL,
    PRIMARY KEY (match_id, ply),
    FOREIGN KEY (match_id, ply) REFERENCES moves (match_id, ply)
);
CREATE TABLE grade_moves (
    match_id TEXT NOT NULL,
    ply INTEGER NOT NULL,
    {_STATISTICS},
    PRIMARY KEY (match_id, ply, move),
    FOREIGN KEY (match_id, ply) REFERENCES grades (match_id, ply)
) WITHOUT ROWID;
CREATE VIEW graded_moves AS
SELECT match_id, game, assisted, ply, move, thinking_seconds,
       q, best_q, rank, loss, good, mistake, choice_matters
FROM moves JOIN matches ON matches.id = match_id LEFT JOIN grades USING (match_id, ply)
WHERE player = 'person'
"""

_JOBS = """
CREATE TABLE jobs (
    id TEXT PRIMARY KEY NOT NULL,
    kind TEXT NOT NULL,
    recipe TEXT NOT NULL,
    program_version TEXT NOT NULL,
    started_at TEXT NOT NULL
);
CREATE TABLE job_results (
    job_id TEXT NOT NULL REFERENCES jobs (id),
    task INTEGER NOT NULL,
    result TEXT NOT NULL,
    finished_at TEXT NOT NULL,
    PRIMARY KEY (job_id, task)
)
"""

_STUDIES = """
CREATE TABLE protocols (
    id TEXT PRIMARY KEY NOT NULL,
    name TEXT NOT NULL,
    version INTEGER NOT NULL,
    content TEXT NOT NULL
);
CREATE TABLE participants (
    id TEXT PRIMARY KEY NOT NULL,
    code TEXT,
    kind TEXT NOT NULL CHECK (kind IN ('live', 'pilot', 'simulated')),
    protocol_id TEXT NOT NULL REFERENCES protocols (id),
    slot INTEGER NOT NULL,
    group_name TEXT NOT NULL,
    replaces TEXT REFERENCES participants (id) DEFERRABLE INITIALLY DEFERRED,
    enrolled_at TEXT
);
CREATE TABLE withdrawals (
    id TEXT PRIMARY KEY NOT NULL,
    participant_id TEXT NOT NULL REFERENCES participants (id),
    reason TEXT NOT NULL,
    erased INTEGER NOT NULL,
    withdrawn_at TEXT NOT NULL
);
CREATE TABLE visits (
    participant_id TEXT NOT NULL REFERENCES participants (id),
    visit INTEGER NOT NULL,
    from_step TEXT NOT NULL,
    cause TEXT NOT NULL,
    gap_seconds REAL,
    computer INTEGER,
    program_version TEXT NOT NULL,
    started_at TEXT NOT NULL,
    ended_at TEXT,
    PRIMARY KEY (participant_id, visit)
);
CREATE TABLE steps (
    participant_id TEXT NOT NULL,
    step TEXT NOT NULL,
    visit INTEGER NOT NULL,
    declined INTEGER NOT NULL,
    seconds REAL,
    finished_at TEXT NOT NULL,
    PRIMARY KEY (participant_id, step),
    FOREIGN KEY (participant_id, visit) REFERENCES visits (participant_id, visit)
);
CREATE TABLE answers (
    participant_id TEXT NOT NULL REFERENCES participants (id),
    step TEXT NOT NULL,
    questionnaire TEXT,
    question TEXT NOT NULL,
    answer TEXT,
    revision INTEGER NOT NULL,
    answered_at TEXT NOT NULL,
    PRIMARY KEY (participant_id, step, question)
);
CREATE TABLE check_tries (
    participant_id TEXT NOT NULL REFERENCES participants (id),
    step TEXT NOT NULL,
    question TEXT NOT NULL,
    try INTEGER NOT NULL,
    answer TEXT NOT NULL,
    correct INTEGER NOT NULL,
    tried_at TEXT NOT NULL,
    PRIMARY KEY (participant_id, step, question, try)
);
CREATE TABLE study_matches (
    participant_id TEXT NOT NULL REFERENCES participants (id),
    step TEXT NOT NULL,
    match_id TEXT NOT NULL UNIQUE REFERENCES matches (id),
    sitting INTEGER NOT NULL,
    block INTEGER NOT NULL,
    number INTEGER NOT NULL,
    training INTEGER NOT NULL,
    optional INTEGER NOT NULL,
    condition TEXT NOT NULL,
    steering TEXT NOT NULL,
    advice TEXT NOT NULL,
    aids TEXT NOT NULL,
    PRIMARY KEY (participant_id, step)
);
CREATE TABLE first_choices (
    match_id TEXT NOT NULL,
    ply INTEGER NOT NULL,
    run INTEGER NOT NULL,
    move TEXT NOT NULL,
    turn_seconds REAL NOT NULL,
    PRIMARY KEY (match_id, ply),
    FOREIGN KEY (match_id, run) REFERENCES runs (match_id, run)
);
CREATE TABLE local (
    key TEXT PRIMARY KEY NOT NULL,
    value TEXT NOT NULL
);
CREATE VIEW participant_matches AS
SELECT participant_id, code, kind, version, slot, group_name,
       EXISTS (SELECT 1 FROM withdrawals w WHERE w.participant_id = participants.id) AS withdrawn,
       match_id, sitting, block, number, training, optional, condition, game, assisted, resigned,
       CASE WHEN result = 'draw' THEN 50 ELSE 100 * (result = person_side) END AS score
FROM study_matches
JOIN participants ON participants.id = participant_id
JOIN protocols ON protocols.id = protocol_id
JOIN matches ON matches.id = match_id;
CREATE VIEW participant_moves AS
SELECT participant_id, code, kind, withdrawn, training, optional, condition, graded_moves.*
FROM participant_matches JOIN graded_moves USING (match_id)
"""

_ANALYSIS = f"""
CREATE TABLE regrades (
    match_id TEXT NOT NULL,
    simulations INTEGER NOT NULL,
    ply INTEGER NOT NULL,
    q REAL NOT NULL,
    best_q REAL NOT NULL,
    rank INTEGER NOT NULL,
    loss REAL NOT NULL,
    good INTEGER NOT NULL,
    mistake INTEGER NOT NULL,
    choice_matters INTEGER NOT NULL,
    seed INTEGER NOT NULL,
    search_version INTEGER NOT NULL,
    graded_at TEXT NOT NULL,
    PRIMARY KEY (match_id, simulations, ply),
    FOREIGN KEY (match_id, ply) REFERENCES moves (match_id, ply)
);
CREATE TABLE regrade_moves (
    match_id TEXT NOT NULL,
    simulations INTEGER NOT NULL,
    ply INTEGER NOT NULL,
    {_STATISTICS},
    PRIMARY KEY (match_id, simulations, ply, move),
    FOREIGN KEY (match_id, simulations, ply) REFERENCES regrades (match_id, simulations, ply)
) WITHOUT ROWID;
CREATE TABLE unsteered_advice (
    match_id TEXT NOT NULL,
    ply INTEGER NOT NULL,
    best TEXT NOT NULL,
    simulations INTEGER NOT NULL,
    search_version INTEGER NOT NULL,
    PRIMARY KEY (match_id, ply),
    FOREIGN KEY (match_id, ply) REFERENCES moves (match_id, ply)
);
CREATE INDEX participants_by_code ON participants (code);
CREATE VIEW baseline_matches AS
SELECT job_id, json_extract(recipe, '$.kind') AS kind,
       json_extract(recipe, '$.setting.game') AS game, task + 1 AS number,
       json_extract(result, '$.score') AS score, json_extract(result, '$.length') AS length
FROM jobs JOIN job_results ON job_id = jobs.id WHERE jobs.kind = 'baseline'
"""

_LEARNING = """
CREATE TABLE branches (
    match_id TEXT PRIMARY KEY NOT NULL REFERENCES matches (id),
    parent_id TEXT,
    cause TEXT NOT NULL
);
CREATE TABLE aid_uses (
    id TEXT PRIMARY KEY NOT NULL,
    match_id TEXT NOT NULL REFERENCES matches (id),
    ply INTEGER NOT NULL,
    aid TEXT NOT NULL,
    action TEXT NOT NULL,
    move TEXT,
    used_at TEXT NOT NULL
);
CREATE INDEX aid_uses_by_move ON aid_uses (match_id, ply)
"""

_FORKS = """
CREATE TABLE set_aside (
    id TEXT PRIMARY KEY NOT NULL,
    subject_id TEXT NOT NULL,
    choice INTEGER NOT NULL,
    content TEXT NOT NULL
)
"""

_GRADE = """
    q REAL NOT NULL,
    best_q REAL NOT NULL,
    rank INTEGER NOT NULL,
    loss REAL NOT NULL,
    good INTEGER NOT NULL,
    mistake INTEGER NOT NULL,
    choice_matters INTEGER NOT NULL
"""

# A table WITHOUT ROWID must begin with its key, or SQLite 3.40's integrity check calls it damaged.
_HINDSIGHT = f"""
ALTER TABLE grades ADD COLUMN sound INTEGER;
ALTER TABLE grades ADD COLUMN label TEXT;
ALTER TABLE grade_moves ADD COLUMN sound INTEGER;
ALTER TABLE regrades RENAME TO old_regrades;
ALTER TABLE regrade_moves RENAME TO old_regrade_moves;
CREATE TABLE regrades (
    match_id TEXT NOT NULL,
    simulations INTEGER NOT NULL,
    ply INTEGER NOT NULL,
    {_GRADE},
    seed INTEGER NOT NULL,
    search_version INTEGER NOT NULL,
    graded_at TEXT NOT NULL,
    sound INTEGER,
    label TEXT,
    grading TEXT NOT NULL,
    PRIMARY KEY (match_id, grading, ply),
    FOREIGN KEY (match_id, ply) REFERENCES moves (match_id, ply)
);
CREATE TABLE regrade_moves (
    match_id TEXT NOT NULL,
    simulations INTEGER NOT NULL,
    ply INTEGER NOT NULL,
    {_STATISTICS},
    sound INTEGER,
    grading TEXT NOT NULL,
    PRIMARY KEY (match_id, grading, ply, move),
    FOREIGN KEY (match_id, grading, ply) REFERENCES regrades (match_id, grading, ply)
);
INSERT INTO regrades SELECT *, NULL, NULL, CAST(simulations AS TEXT) FROM old_regrades;
INSERT INTO regrade_moves SELECT *, NULL, CAST(simulations AS TEXT) FROM old_regrade_moves;
DROP TABLE old_regrade_moves;
DROP TABLE old_regrades;
CREATE TABLE assessments (
    match_id TEXT NOT NULL,
    grading TEXT NOT NULL,
    ply INTEGER NOT NULL,
    content TEXT NOT NULL,
    PRIMARY KEY (match_id, grading, ply),
    FOREIGN KEY (match_id, ply) REFERENCES moves (match_id, ply)
);
CREATE TABLE hindsight (
    match_id TEXT NOT NULL,
    grading TEXT NOT NULL,
    ply INTEGER NOT NULL,
    {_GRADE},
    sound INTEGER,
    label TEXT NOT NULL,
    turning_point INTEGER NOT NULL,
    PRIMARY KEY (match_id, grading, ply),
    FOREIGN KEY (match_id, ply) REFERENCES moves (match_id, ply)
) WITHOUT ROWID;
DROP VIEW graded_moves;
CREATE VIEW graded_moves AS
SELECT match_id, game, assisted, ply, move, thinking_seconds,
       q, best_q, rank, loss, good, mistake, choice_matters, sound, label
FROM moves JOIN matches ON matches.id = match_id LEFT JOIN grades USING (match_id, ply)
WHERE player = 'person'
"""

_TRIALS = """
ALTER TABLE study_matches ADD COLUMN support TEXT NOT NULL DEFAULT '{}';
CREATE TABLE trials (
    match_id TEXT PRIMARY KEY NOT NULL REFERENCES matches (id),
    position TEXT NOT NULL,
    number INTEGER NOT NULL,
    practice INTEGER NOT NULL,
    content TEXT NOT NULL
);
CREATE TABLE ratings (
    match_id TEXT NOT NULL,
    ply INTEGER NOT NULL,
    rating TEXT NOT NULL,
    run INTEGER NOT NULL,
    value INTEGER NOT NULL,
    seconds REAL NOT NULL,
    PRIMARY KEY (match_id, ply, rating),
    FOREIGN KEY (match_id, run) REFERENCES runs (match_id, run)
);
CREATE TABLE timeouts (
    match_id TEXT NOT NULL,
    ply INTEGER NOT NULL,
    run INTEGER NOT NULL,
    PRIMARY KEY (match_id, ply),
    FOREIGN KEY (match_id, run) REFERENCES runs (match_id, run)
);
CREATE TABLE events (
    participant_id TEXT NOT NULL,
    visit INTEGER NOT NULL,
    number INTEGER NOT NULL,
    step TEXT NOT NULL,
    event TEXT NOT NULL,
    match_id TEXT,
    ply INTEGER,
    detail TEXT,
    place TEXT,
    clock_seconds REAL NOT NULL,
    happened_at TEXT NOT NULL,
    PRIMARY KEY (participant_id, visit, number),
    FOREIGN KEY (participant_id, visit) REFERENCES visits (participant_id, visit)
) WITHOUT ROWID;
DROP VIEW participant_matches;
CREATE VIEW participant_matches AS
SELECT participant_id, code, kind, version, slot, group_name,
       EXISTS (SELECT 1 FROM withdrawals w WHERE w.participant_id = participants.id) AS withdrawn,
       match_id, sitting, block, number, training, optional, condition, game, assisted, resigned,
       CASE WHEN result = 'draw' THEN 50 ELSE 100 * (result = person_side) END AS score
FROM study_matches
JOIN participants ON participants.id = participant_id
JOIN protocols ON protocols.id = protocol_id
JOIN matches ON matches.id = match_id
WHERE match_id NOT IN (SELECT match_id FROM trials)
"""

# The tables that hold a match and a participant's history, each after those that it refers to.
DERIVED_TABLES = (
    "grades", "grade_moves", "regrades", "regrade_moves", "assessments", "hindsight",
    "unsteered_advice",
)  # fmt: skip
MATCH_TABLES = (
    "engines", "runs", "moves", "advice", "advice_moves", "steering", "first_choices",
    "branches", "aid_uses", "trials", "ratings", "timeouts", "discards", *DERIVED_TABLES,
)  # fmt: skip
HISTORY_TABLES = ("visits", "steps", "answers", "check_tries", "study_matches", "events")


def _run(db: Database, script: str) -> None:
    # One by one, because `executescript` would commit the transaction around the migration.
    for statement in script.split(";"):
        db.execute(statement)


@MIGRATIONS(name="matches")
def _matches(db: Database) -> None:
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    _run(db, _MATCHES)


@MIGRATIONS(name="jobs")
def _jobs(db: Database) -> None:
    _run(db, _JOBS)


@MIGRATIONS(name="studies")
def _studies(db: Database) -> None:
    _run(db, _STUDIES)


@MIGRATIONS(name="analysis")
def _analysis(db: Database) -> None:
    _run(db, _ANALYSIS)


@MIGRATIONS(name="learning")
def _learning(db: Database) -> None:
    _run(db, _LEARNING)


@MIGRATIONS(name="evolved")
def _evolved(db: Database) -> None:
    db.execute("ALTER TABLE engines ADD COLUMN depth INTEGER")
    db.execute("ALTER TABLE engines ADD COLUMN weights TEXT")


@MIGRATIONS(name="sheets")
def _sheets(db: Database) -> None:
    db.execute("CREATE TABLE sheets (name TEXT PRIMARY KEY NOT NULL, text TEXT NOT NULL)")


@MIGRATIONS(name="forks")
def _forks(db: Database) -> None:
    _run(db, _FORKS)


@MIGRATIONS(name="player specs")
def _player_specs(db: Database) -> None:
    db.execute("ALTER TABLE engines ADD COLUMN version INTEGER NOT NULL DEFAULT 1")
    db.execute("ALTER TABLE engines ADD COLUMN parameters TEXT NOT NULL DEFAULT '{}'")


@MIGRATIONS(name="hindsight")
def _hindsight(db: Database) -> None:
    _run(db, _HINDSIGHT)


@MIGRATIONS(name="trials")
def _trials(db: Database) -> None:
    _run(db, _TRIALS)


@MIGRATIONS(name="discards")
def _discards(db: Database) -> None:
    db.execute(
        "CREATE TABLE discards (match_id TEXT PRIMARY KEY NOT NULL REFERENCES matches (id), "
        "discarded_at TEXT NOT NULL)"
    )

ALTER TABLE threads ADD COLUMN turn INTEGER NOT NULL DEFAULT 0;  -- highest for the last to write
ALTER TABLE threads ADD COLUMN origin_hash TEXT;  -- where it may be resumed from
ALTER TABLE threads ADD COLUMN resumed_token_hash TEXT;
ALTER TABLE threads ADD COLUMN resumed_at TEXT;
UPDATE threads SET turn = (SELECT count(*) FROM threads AS other
                           WHERE other.active_at <= threads.active_at);

-- Each write that moves a record in its list, so that a cursor can keep the order that it began in.
CREATE TABLE moves (seq INTEGER PRIMARY KEY, record TEXT NOT NULL, stage INTEGER);
CREATE INDEX moves_by_record ON moves (record, seq, stage);
INSERT INTO moves (record) SELECT id FROM plans ORDER BY updated_at, seq;
INSERT INTO moves (record) SELECT opinion_id FROM challenges ORDER BY seq;
INSERT INTO moves (record, stage)
SELECT id, CASE progress WHEN 'open' THEN 0 WHEN 'in_progress' THEN 1 ELSE 2 END FROM audits;

DROP INDEX bulletins_by_scope;
CREATE INDEX bulletins_by_scope ON bulletins (scope, seq, at, thread);
DROP INDEX opinions_standing;
CREATE INDEX opinions_standing ON opinions (scope, doubt, seq DESC, expires_at)
    WHERE replaced_by IS NULL;

ALTER TABLE audits ADD COLUMN closed_at TEXT;
ALTER TABLE findings ADD COLUMN evidence TEXT NOT NULL DEFAULT '[]';
ALTER TABLE findings ADD COLUMN fixed_by TEXT;
ALTER TABLE findings ADD COLUMN changed_by TEXT;  -- the last thread to set its status

ALTER TABLE intents ADD COLUMN paths TEXT NOT NULL DEFAULT '[]';
-- Each pair of intents that collided, both ways round.
CREATE TABLE collisions (
    intent_id TEXT NOT NULL REFERENCES intents (id),
    rival_id TEXT NOT NULL REFERENCES intents (id),
    PRIMARY KEY (intent_id, rival_id)
) WITHOUT ROWID;
INSERT INTO collisions
SELECT own.id, rival.id FROM intents AS own JOIN intents AS rival
ON rival.scope = own.scope AND rival.thread != own.thread
AND rival.ends_at > own.at AND own.ends_at > rival.at;

ALTER TABLE messages ADD COLUMN intent_id TEXT;  -- in a collision, the thread's own
ALTER TABLE messages ADD COLUMN dismissed_at TEXT;
ALTER TABLE messages ADD COLUMN is_withdrawn INTEGER NOT NULL DEFAULT 0;
CREATE INDEX messages_by_subject ON messages (about_id);
CREATE INDEX messages_by_rule ON messages (thread, rule);
UPDATE messages SET intent_id = (
    SELECT id FROM intents WHERE thread = messages.thread AND scope = messages.scope
    AND at <= messages.at ORDER BY seq DESC
) WHERE kind = 'collision';

ALTER TABLE lint_history ADD COLUMN bulletin_id TEXT;
ALTER TABLE lint_history ADD COLUMN is_withdrawn INTEGER NOT NULL DEFAULT 0;
CREATE INDEX lint_by_bulletin ON lint_history (bulletin_id);
UPDATE lint_history SET bulletin_id = (
    SELECT id FROM bulletins WHERE thread = lint_history.thread AND at = lint_history.at
    AND kind = 'post' AND excerpt(text) = lint_history.excerpt
) WHERE rule NOT IN
    ('bulletin_flood', 'duplicate_plan', 'untargeted_plan', 'stalled', 'unread_opinion');

-- Earlier formats hold these two rules' advice on real requests for approval too. It is kept as
-- history, and given to no thread again.
UPDATE lint_history SET is_withdrawn = rule IN ('needless_permission', 'question_has_default');
UPDATE messages SET is_withdrawn = 1 WHERE rule IN ('needless_permission', 'question_has_default');

-- The words of each record, under its `seq`.
CREATE VIRTUAL TABLE bulletins_search USING fts5 (terms, detail = none, tokenize = "ascii tokenchars '+#'");
CREATE VIRTUAL TABLE opinions_search USING fts5 (terms, detail = none, tokenize = "ascii tokenchars '+#'");
CREATE VIRTUAL TABLE audits_search USING fts5 (terms, detail = none, tokenize = "ascii tokenchars '+#'");

CREATE VIEW bulletins_text AS SELECT seq, text FROM bulletins;
CREATE VIEW opinions_text AS SELECT seq, printf(
    '%s %s %s %s', subject, rationale,
    (SELECT group_concat(value, ' ') FROM json_each(tags)),
    (SELECT group_concat(value, ' ') FROM json_each(evidence))
) AS text FROM opinions;
CREATE VIEW audits_text AS SELECT seq, printf(
    '%s %s %s %s %s %s', target, type, summary, artifact,
    (SELECT group_concat(value, ' ') FROM json_each(parked)),
    (SELECT group_concat(printf('%s %s', title, detail), ' ') FROM findings WHERE audit_id = id)
) AS text FROM audits;

INSERT INTO bulletins_search (rowid, terms) SELECT seq, search_terms(text) FROM bulletins_text;
INSERT INTO opinions_search (rowid, terms) SELECT seq, search_terms(text) FROM opinions_text;
INSERT INTO audits_search (rowid, terms) SELECT seq, search_terms(text) FROM audits_text;

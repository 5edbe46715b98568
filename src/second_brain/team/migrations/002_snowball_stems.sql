-- Index the subjects of opinions by the stems that search uses.
DELETE FROM opinion_words;
INSERT INTO opinion_words (rowid, keywords)
SELECT seq, stored_keywords(subject) FROM opinions WHERE replaced_by IS NULL;

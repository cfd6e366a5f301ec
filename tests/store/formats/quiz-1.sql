BEGIN TRANSACTION;
CREATE TABLE attempts (
        position INTEGER PRIMARY KEY,
        id TEXT NOT NULL UNIQUE,
        deck TEXT NOT NULL,
        input TEXT NOT NULL,
        learner TEXT NOT NULL,
        answer TEXT NOT NULL,
        lang TEXT NOT NULL,
        created TEXT NOT NULL,
        disputed INTEGER NOT NULL DEFAULT 0,
        verdict TEXT,
        basis TEXT
    );
INSERT INTO "attempts" VALUES(1,'one','deck','犬がいる。','learner','There is dog.','ja','2026-12-25T10:00:00+00:00',1,'{"outcome":"fail","score":0.0,"explanation":"","findings":[{"kind":"grammar","message":"Add ''a''.","answer_text":"dog","correction":"a dog"}],"metrics":{}}','b');
CREATE TABLE rulings (
        input TEXT NOT NULL,
        answer TEXT NOT NULL,
        outcome TEXT NOT NULL CHECK (outcome IN ('pass', 'fail')),
        PRIMARY KEY (input, answer)
    );
INSERT INTO "rulings" VALUES('犬がいる。','There is dog.','fail');
CREATE INDEX attempts_by_deck ON attempts (deck);
CREATE INDEX attempts_by_input ON attempts (input);
CREATE INDEX attempts_by_basis ON attempts (basis);
COMMIT;
PRAGMA user_version = 1;

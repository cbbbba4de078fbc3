BEGIN TRANSACTION;
CREATE TABLE bases (fingerprint TEXT PRIMARY KEY, time INTEGER NOT NULL, record TEXT NOT NULL);
CREATE TABLE checks (
        id INTEGER PRIMARY KEY, source TEXT NOT NULL, name TEXT NOT NULL, operation TEXT NOT NULL,
        had_trouble INTEGER NOT NULL DEFAULT 0, UNIQUE (source, name));
INSERT INTO "checks" VALUES(1,'tests','adds','',0);
INSERT INTO "checks" VALUES(2,'tests','rounds','',1);
CREATE TABLE results (
        run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE, check_id INTEGER NOT NULL,
        status TEXT NOT NULL, pending TEXT NOT NULL, violations TEXT NOT NULL,
        message TEXT NOT NULL, PRIMARY KEY (run, check_id)) WITHOUT ROWID;
INSERT INTO "results" VALUES(1,1,'passed','','','');
INSERT INTO "results" VALUES(1,2,'failed','','failed','expected 3, got 2');
CREATE TABLE runs (
        id INTEGER PRIMARY KEY, uid TEXT NOT NULL UNIQUE, time INTEGER NOT NULL, kind TEXT NOT NULL,
        commit_id TEXT NOT NULL, is_dirty INTEGER NOT NULL, commit_time INTEGER NOT NULL,
        depth INTEGER NOT NULL);
INSERT INTO "runs" VALUES(1,'01a2cb94f53c7f8c288b1371cc17',1798711866684,'record','',0,1798711866684,0);
CREATE TABLE sources (
        run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE, name TEXT NOT NULL,
        is_whole INTEGER NOT NULL, PRIMARY KEY (run, name)) WITHOUT ROWID;
INSERT INTO "sources" VALUES(1,'tests',1);
CREATE INDEX troubled_checks ON checks (id) WHERE had_trouble;
COMMIT;
PRAGMA application_id = 1936746356;
PRAGMA user_version = 1;

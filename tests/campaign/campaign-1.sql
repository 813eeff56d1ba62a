-- A campaign in format 1. Every later release must open it whole, so never edit it.
PRAGMA application_id = 1297044044;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE events (id INTEGER PRIMARY KEY, time INTEGER NOT NULL, command TEXT NOT NULL, summary TEXT NOT NULL, undone INTEGER NOT NULL DEFAULT 0, before BLOB);
INSERT INTO "events" VALUES(1,1798916934,'pool add','Graven has morale 2, from Charisma 15',0,CAST('{"pools":[]}' AS BLOB));
INSERT INTO "events" VALUES(2,1798916934,'pool temp','Temporary 3: Graven 2 → 5',0,CAST('{"pools":[{"name":"Graven","side":"party","base":2,"current":2}]}' AS BLOB));
INSERT INTO "events" VALUES(3,1798916934,'hire','Bo refuses, with ill will, rolled 2',0,CAST('{"ill_will":[]}' AS BLOB));
INSERT INTO "events" VALUES(4,1798916935,'hire','Hilda accepts, rolled 9 +1',0,CAST('{"retainers":[],"charisma":{}}' AS BLOB));
INSERT INTO "events" VALUES(5,1798916935,'fight start','B/X fight: 6 × Goblin, 1 × Ogre (B/X bestiary)',0,CAST('{"fight":null}' AS BLOB));
INSERT INTO "events" VALUES(6,1798916935,'fight kill','Goblin #1 killed; Goblin holds: fights on, rolled 5; Ogre holds: fights on, rolled 5',0,CAST('{"fight":{"ruleset":"bx","groups":[{"name":"Goblin","side":"foes","figures":{"morale":"7 (9 with king)","name":"Goblin","hit_dice":"1-1","hp":"3","number_appearing":"2d4"},"creatures":[[3,3,"standing"],[3,3,"standing"],[3,3,"standing"],[3,3,"standing"],[3,3,"standing"],[3,3,"standing"]],"system":"bx","source":"B/X bestiary","lasting":{"with-king":null}},{"name":"Ogre","side":"foes","figures":{"morale":"10","name":"Ogre","hit_dice":"4+1","hp":"19","number_appearing":"1d6"},"creatures":[[19,19,"standing"]],"system":"bx","source":"B/X bestiary","leads":true}]}}' AS BLOB));
CREATE TABLE state (part TEXT PRIMARY KEY, data BLOB NOT NULL);
INSERT INTO "state" VALUES('pools',CAST('[{"name":"Graven","side":"party","base":2,"current":2,"temporary":3}]' AS BLOB));
INSERT INTO "state" VALUES('ill_will',CAST('["ur"]' AS BLOB));
INSERT INTO "state" VALUES('retainers',CAST('[{"name":"Hilda","loyalty":8,"ruleset":"bx","dice":"2d6","employer":"Aldo"}]' AS BLOB));
INSERT INTO "state" VALUES('charisma',CAST('{"aldo":13}' AS BLOB));
INSERT INTO "state" VALUES('fight',CAST('{"ruleset":"bx","groups":[{"name":"Goblin","side":"foes","figures":{"morale":"7 (9 with king)","name":"Goblin","hit_dice":"1-1","hp":"3","number_appearing":"2d4"},"creatures":[[3,3,"dead"],[3,3,"standing"],[3,3,"standing"],[3,3,"standing"],[3,3,"standing"],[3,3,"standing"]],"system":"bx","source":"B/X bestiary","lasting":{"with-king":null},"fired":["first-death"],"passes":1},{"name":"Ogre","side":"foes","figures":{"morale":"10","name":"Ogre","hit_dice":"4+1","hp":"19","number_appearing":"1d6"},"creatures":[[19,19,"standing"]],"system":"bx","source":"B/X bestiary","leads":true,"fired":["first-death"],"passes":1}]}' AS BLOB));
CREATE INDEX undoable ON events (id) WHERE before IS NOT NULL;
COMMIT;

-- What release 0.1.0 held when it was killed: a rated duel, a rated race and a co-op run under way, a quick match that
-- had not started, and one that was over. These rows suit schema 1 of both databases. Never edit them.

INSERT INTO players (id, name, name_key, generated_name, name_locked, password_hash, bot, banned, deleted, room_code, created_at, changed_at) VALUES
('pd9d880aaff8331b2219d', 'Ann', 'ann', 0, 0, '$argon2id$v=19$m=19456,t=2,p=1$e2qy6p/9CXwFrpVn2kPqEQ$5+ERJcvlFv5Rl2sBi4P99KJ1nCdBhdxC7wTXNDuH1jI', 0, 0, 0, '7RD4FK', 1798279414253, 1798279414485),
('p7a6dbb4afff8773dc88f', 'Bo', 'bo', 0, 0, '$argon2id$v=19$m=19456,t=2,p=1$gGlos5nx1Dc2vKdV7L+t8w$D7gk8Q/19E5D5YdCIRysRJSV/c7qRH8IWi6QgYGWpBA', 0, 0, 0, '7RD4FK', 1798279414505, 1798279414614);
INSERT INTO rooms (code, state, created_at, opened_by, unwanted, node, epoch, status, listed) VALUES
('T3GDHD', '{"setup":{"game":"sky-raid","mode":"versus","level":"normal","rules_version":1,"params":null},"owner":null,"public":false,"from_queue":false,"seats":[{"player":"pd9d880aaff8331b2219d"},{"player":"p7a6dbb4afff8773dc88f"}],"match_id":"1a2b1ce4454d643cb05c52cf766"}', 1798279414770, NULL, 0, NULL, 0, NULL, 0),
('4HGKPH', '{"setup":{"game":"grid-strike","mode":"versus","level":"normal","rules_version":1,"params":null},"owner":null,"public":false,"from_queue":true,"seats":[{"player":"pd9d880aaff8331b2219d"},{"player":"p7a6dbb4afff8773dc88f"}],"match_id":"1a2b1ce450058479312e43ec47d"}', 1798279414978, NULL, 0, NULL, 0, NULL, 0),
('FXJ4GC', '{"setup":{"game":"link","mode":"versus","level":"normal","rules_version":1,"params":null},"owner":null,"public":false,"from_queue":true,"seats":[{"player":"pd9d880aaff8331b2219d"},{"player":"p7a6dbb4afff8773dc88f"}],"match_id":"1a2b1ce45e3b70e6d0c66518016"}', 1798279415184, NULL, 0, NULL, 0, NULL, 0),
('XJXXR3', '{"setup":{"game":"sky-raid","mode":"coop","level":"arcade","rules_version":1,"params":null},"owner":"pd9d880aaff8331b2219d","public":false,"from_queue":false,"seats":[{"player":"pd9d880aaff8331b2219d"},{"player":"p7a6dbb4afff8773dc88f"}],"match_id":"1a2b1ce46460965e0640a3447c1"}', 1798279415308, 'pd9d880aaff8331b2219d', 0, NULL, 0, NULL, 0),
('7RD4FK', '{"setup":{"game":"mines","mode":"versus","level":"beginner","rules_version":1,"params":null},"owner":null,"public":false,"from_queue":true,"seats":[{"player":"pd9d880aaff8331b2219d"},{"player":"p7a6dbb4afff8773dc88f"}],"match_id":null}', 1798279419087, NULL, 0, NULL, 0, NULL, 0);
INSERT INTO matches (id, deal, started_at, result, expiry_from) VALUES
('1a2b1ce4454d643cb05c52cf766', '{"setup":{"game":"sky-raid","mode":"versus","level":"normal","rules_version":1,"params":null},"seed":"b7014b4368b4b71fa649898ecd04f708cb79e3c66cc23d7210515180d603803a","cards":null}', 1798279417868, '{"match_id":"1a2b1ce4454d643cb05c52cf766","game":"sky-raid","mode":"versus","level":"normal","reason":"resigned","duration_ms":1100,"ranked":true,"unranked_reason":null,"seats":[{"player":{"id":"pd9d880aaff8331b2219d","name":"","guest":false,"bot":false,"generated_name":false},"outcome":"lost","score":0,"subscore":0,"stats":{"hits":0,"kills":0,"shots":0},"records":[{"board":"sky-raid.versus.normal","period":"all","rank":1,"personal_best":true}],"rating":{"before":1500,"after":1338}},{"player":{"id":"p7a6dbb4afff8773dc88f","name":"","guest":false,"bot":false,"generated_name":false},"outcome":"won","score":0,"subscore":0,"stats":{"hits":0,"kills":0,"shots":0},"records":[{"board":"sky-raid.versus.normal","period":"all","rank":1,"personal_best":true}],"rating":{"before":1500,"after":1662}}],"finished_at":"2026-12-26T10:03:38.966Z"}', 1798279418966),
('1a2b1ce450058479312e43ec47d', '{"setup":{"game":"grid-strike","mode":"versus","level":"normal","rules_version":1,"params":null},"seed":"f107808d86c46aa4b42057aed8cff394f9c81d5aa659ddf9200974c9ba346e45","cards":null}', 1798279418040, NULL, NULL),
('1a2b1ce45e3b70e6d0c66518016', '{"setup":{"game":"link","mode":"versus","level":"normal","rules_version":1,"params":null},"seed":"3c8944867c1ad4a992da0e9fee5c825f7bf1aafc581cd831c71dbe1fdd0ebe89","cards":{"gravity":false,"tiles":[[34,36,11,25,24,22,14,8,17,27,36,13,14,7,34,7,36,35],[24,1,19,1,17,28,16,27,4,20,9,31,36,22,9,4,31,35],[6,26,25,5,34,12,31,16,6,20,16,32,21,17,4,31,32,12],[11,26,26,1,25,29,34,30,23,15,12,35,28,20,15,23,17,5],[13,19,9,24,25,5,18,21,3,14,22,35,30,15,19,4,6,29],[11,8,3,8,2,24,26,9,18,14,18,30,20,18,1,6,19,5],[32,22,28,7,15,16,30,2,3,10,11,29,29,10,10,32,28,13],[13,27,33,23,21,2,2,7,33,3,33,12,21,8,10,27,33,23]]}}', 1798279418267, NULL, NULL),
('1a2b1ce46460965e0640a3447c1', '{"setup":{"game":"sky-raid","mode":"coop","level":"arcade","rules_version":1,"params":null},"seed":"a764926856cc29e8f1a6707c43a3f0a0b1faa1caa9a8baa7438e30a258b0ec5b","cards":null}', 1798279418366, NULL, NULL);
INSERT INTO journal_tail (match_id, chunk, reached, entries) VALUES
('1a2b1ce4454d643cb05c52cf766', 0, 24, ''),
('1a2b1ce450058479312e43ec47d', 0, 15, ''),
('1a2b1ce4454d643cb05c52cf766', 1, 54, ''),
('1a2b1ce450058479312e43ec47d', 1, 45, ''),
('1a2b1ce46460965e0640a3447c1', 0, 24, ''),
('1a2b1ce4454d643cb05c52cf766', 2, 66, '{"at":67,"seat":0,"event":"resign"},'),
('1a2b1ce46460965e0640a3447c1', 1, 54, '{"at":37,"seat":0,"input":{"dx":1.0,"dy":0.0,"fire":true}},'),
('1a2b1ce450058479312e43ec47d', 2, 75, '{"at":58,"seat":0,"input":{"dx":1.0,"dy":0.0,"fire":true}},'),
('1a2b1ce45e3b70e6d0c66518016', 0, 699, '{"at":699,"seat":0,"input":{"action":"hint"}},'),
('1a2b1ce46460965e0640a3447c1', 2, 84, ''),
('1a2b1ce450058479312e43ec47d', 3, 105, ''),
('1a2b1ce450058479312e43ec47d', 4, 135, ''),
('1a2b1ce46460965e0640a3447c1', 3, 114, '');
INSERT INTO history (player_id, finished_at, match_id) VALUES
('p7a6dbb4afff8773dc88f', 1798279418966, '1a2b1ce4454d643cb05c52cf766'),
('pd9d880aaff8331b2219d', 1798279418966, '1a2b1ce4454d643cb05c52cf766');
INSERT INTO ratings (player_id, board, rating, deviation, volatility) VALUES
('p7a6dbb4afff8773dc88f', 'sky-raid.versus.normal', 1662310894, 290318964, 60000),
('pd9d880aaff8331b2219d', 'sky-raid.versus.normal', 1337689106, 290318964, 60000);

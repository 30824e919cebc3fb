-- A database in the third format: one of the second, upgraded, with a simulated fork, a match under
-- the learned referee and two simulated trials.
PRAGMA application_id = 1416520813;
BEGIN TRANSACTION;
CREATE TABLE "_sqlite_migrations" (
   "id" INTEGER PRIMARY KEY,
   "migration_set" TEXT,
   "name" TEXT,
   "applied_at" TEXT
);
INSERT INTO "_sqlite_migrations" VALUES(1,'tandem','matches','2026-12-25 11:25:52.487703+00:00');
INSERT INTO "_sqlite_migrations" VALUES(2,'tandem','jobs','2026-12-25 11:25:52.488448+00:00');
INSERT INTO "_sqlite_migrations" VALUES(3,'tandem','studies','2026-12-25 13:55:22.064433+00:00');
INSERT INTO "_sqlite_migrations" VALUES(4,'tandem','analysis','2026-12-25 15:40:51.790053+00:00');
INSERT INTO "_sqlite_migrations" VALUES(5,'tandem','learning','2026-12-25 15:40:51.790553+00:00');
INSERT INTO "_sqlite_migrations" VALUES(6,'tandem','evolved','2026-12-25 18:24:10.168035+00:00');
INSERT INTO "_sqlite_migrations" VALUES(7,'tandem','sheets','2026-12-25 18:24:10.168352+00:00');
INSERT INTO "_sqlite_migrations" VALUES(8,'tandem','forks','2026-12-26 10:53:54.474909+00:00');
INSERT INTO "_sqlite_migrations" VALUES(9,'tandem','player specs','2026-12-26 10:53:54.477174+00:00');
INSERT INTO "_sqlite_migrations" VALUES(10,'tandem','hindsight','2026-12-26 21:07:50.455089+00:00');
INSERT INTO "_sqlite_migrations" VALUES(11,'tandem','trials','2026-12-26 21:07:50.456559+00:00');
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
INSERT INTO "advice" VALUES('ad06588cf03f4324911bb9b72941c93b',1,1,1,1,'3',1000,9.40150000133144203573e-04,2.44094900062918895855e-03);
INSERT INTO "advice" VALUES('ad06588cf03f4324911bb9b72941c93b',1,1,2,1,'3',2000,1.80338600057439180091e-03,6.13205900026514427736e-03);
INSERT INTO "advice" VALUES('ad06588cf03f4324911bb9b72941c93b',1,3,1,1,'4',1000,8.34972999655292369425e-04,1.38545300069381482899e-03);
INSERT INTO "advice" VALUES('c87f3d49552249a29fa891c037c9a7eb',1,1,1,1,'b2',100,2.29242399996110179927e-03,4.14053200006492261309e-03);
INSERT INTO "advice" VALUES('c87f3d49552249a29fa891c037c9a7eb',1,3,1,1,'a3',100,4.90696999804640654474e-04,1.83519799998066446278e-03);
INSERT INTO "advice" VALUES('c87f3d49552249a29fa891c037c9a7eb',1,5,1,1,'b3',100,0.000348435999967478,1.9499370000630733557e-03);
INSERT INTO "advice" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,1,1,1,'c3',100,5.80525599980319384485e-03,6.26789199941413244232e-03);
INSERT INTO "advice" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,1,2,1,'c3',200,6.03004899949155515059e-03,7.61039999997592531144e-03);
INSERT INTO "advice" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,1,3,1,'c3',300,0.00625088600008894,8.45266699980129487812e-03);
INSERT INTO "advice" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,3,1,1,'c2',100,7.9750100030651083216e-04,1.03915799991227686405e-03);
INSERT INTO "advice" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,3,2,1,'c2',200,1.07249800021236296743e-03,1.82626399873697664588e-03);
INSERT INTO "advice" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,3,3,1,'a1',300,1.25475799995911074802e-03,2.566690998719423078e-03);
INSERT INTO "advice" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,5,1,1,'b1',100,0.00060700900030497,8.37960999888309743255e-04);
INSERT INTO "advice" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,5,2,1,'b1',200,7.76109000071301124989e-04,1.53533400043670553714e-03);
INSERT INTO "advice" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,5,3,1,'b1',300,9.66431000051670707762e-04,2.3039320012685493566e-03);
INSERT INTO "advice" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,7,1,1,'a3',100,5.95622000219009350985e-04,8.32894000268424861133e-04);
INSERT INTO "advice" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,7,2,1,'a3',200,0.000756791000640078,1.42177599991555325686e-03);
INSERT INTO "advice" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,7,3,1,'a3',300,9.14925000870425719767e-04,1.98230599926318973302e-03);
INSERT INTO "advice" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,9,1,1,'c2',100,4.74913999823911581188e-04,6.581749994438723661e-04);
INSERT INTO "advice" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,9,2,1,'c2',200,6.01782000558159779757e-04,9.61723000727943144738e-04);
INSERT INTO "advice" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,9,3,1,'c2',300,7.45695000659907236695e-04,1.32322900117287645116e-03);
INSERT INTO "advice" VALUES('783a32cc0e84446797f91ff0dae7d243',1,1,1,1,'a3',100,4.86762000036833342164e-04,1.36186999952769838273e-03);
INSERT INTO "advice" VALUES('1b372e617d4a42a4884ce9b7e9cc416e',1,3,1,1,'a3',0,0.0,1.45463000080781057476e-04);
INSERT INTO "advice" VALUES('a232331349c341d8bf45ce1b3c2ee242',1,3,1,1,'b2',0,0.0,9.7703000392357353121e-05);
CREATE TABLE advice_moves (
    match_id TEXT NOT NULL,
    run INTEGER NOT NULL,
    ply INTEGER NOT NULL,
    interval INTEGER NOT NULL,
    
    move TEXT NOT NULL,
    q REAL,
    visits INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    draws INTEGER NOT NULL,
    losses INTEGER NOT NULL,
    proven TEXT CHECK (proven IN ('win', 'draw', 'loss')),
    proven_within INTEGER
,
    disabled INTEGER NOT NULL,
    prioritised INTEGER NOT NULL,
    PRIMARY KEY (match_id, run, ply, interval, move),
    FOREIGN KEY (match_id, run, ply, interval) REFERENCES advice (match_id, run, ply, interval)
) WITHOUT ROWID;
INSERT INTO "advice_moves" VALUES('1b372e617d4a42a4884ce9b7e9cc416e',1,3,1,'a1',8.90997924804687499965e+01,0,0,0,0,NULL,NULL,0,0);
INSERT INTO "advice_moves" VALUES('1b372e617d4a42a4884ce9b7e9cc416e',1,3,1,'a2',87.854736328125,0,0,0,0,NULL,NULL,0,0);
INSERT INTO "advice_moves" VALUES('1b372e617d4a42a4884ce9b7e9cc416e',1,3,1,'a3',99.0,0,0,0,0,NULL,NULL,0,0);
INSERT INTO "advice_moves" VALUES('1b372e617d4a42a4884ce9b7e9cc416e',1,3,1,'b3',4.87399291992187428963e+01,0,0,0,0,NULL,NULL,0,0);
INSERT INTO "advice_moves" VALUES('1b372e617d4a42a4884ce9b7e9cc416e',1,3,1,'c1',89.524658203125,0,0,0,0,NULL,NULL,0,0);
INSERT INTO "advice_moves" VALUES('1b372e617d4a42a4884ce9b7e9cc416e',1,3,1,'c2',8.83946533203125142143e+01,0,0,0,0,NULL,NULL,0,0);
INSERT INTO "advice_moves" VALUES('1b372e617d4a42a4884ce9b7e9cc416e',1,3,1,'c3',99.0,0,0,0,0,NULL,NULL,0,0);
INSERT INTO "advice_moves" VALUES('783a32cc0e84446797f91ff0dae7d243',1,1,1,'a1',7.30769230769230802033e+01,13,9,1,3,NULL,NULL,0,0);
INSERT INTO "advice_moves" VALUES('783a32cc0e84446797f91ff0dae7d243',1,1,1,'a2',30.0,5,1,1,3,NULL,NULL,0,0);
INSERT INTO "advice_moves" VALUES('783a32cc0e84446797f91ff0dae7d243',1,1,1,'a3',87.5,20,16,3,1,NULL,NULL,0,0);
INSERT INTO "advice_moves" VALUES('783a32cc0e84446797f91ff0dae7d243',1,1,1,'b1',6.36363636363636331338e+01,11,6,2,3,NULL,NULL,0,0);
INSERT INTO "advice_moves" VALUES('783a32cc0e84446797f91ff0dae7d243',1,1,1,'b2',7.14285714285714305998e+01,14,8,4,2,NULL,NULL,0,0);
INSERT INTO "advice_moves" VALUES('783a32cc0e84446797f91ff0dae7d243',1,1,1,'b3',5.55555555555555571336e+01,9,5,0,4,NULL,NULL,0,0);
INSERT INTO "advice_moves" VALUES('783a32cc0e84446797f91ff0dae7d243',1,1,1,'c1',0.0,3,0,0,3,NULL,NULL,0,0);
INSERT INTO "advice_moves" VALUES('783a32cc0e84446797f91ff0dae7d243',1,1,1,'c2',65.0,10,6,1,3,NULL,NULL,0,0);
INSERT INTO "advice_moves" VALUES('783a32cc0e84446797f91ff0dae7d243',1,1,1,'c3',80.0,15,12,0,3,NULL,NULL,0,0);
INSERT INTO "advice_moves" VALUES('a232331349c341d8bf45ce1b3c2ee242',1,3,1,'a2',7.81848754882812642125e+01,0,0,0,0,NULL,NULL,0,0);
INSERT INTO "advice_moves" VALUES('a232331349c341d8bf45ce1b3c2ee242',1,3,1,'a3',86.2445068359375,0,0,0,0,NULL,NULL,0,0);
INSERT INTO "advice_moves" VALUES('a232331349c341d8bf45ce1b3c2ee242',1,3,1,'b2',8.90997924804687499965e+01,0,0,0,0,NULL,NULL,0,0);
INSERT INTO "advice_moves" VALUES('a232331349c341d8bf45ce1b3c2ee242',1,3,1,'b3',5.61394653320312499991e+01,0,0,0,0,NULL,NULL,0,0);
INSERT INTO "advice_moves" VALUES('a232331349c341d8bf45ce1b3c2ee242',1,3,1,'c1',5.317474365234375e+01,0,0,0,0,NULL,NULL,0,0);
INSERT INTO "advice_moves" VALUES('a232331349c341d8bf45ce1b3c2ee242',1,3,1,'c2',67.4744873046875,0,0,0,0,NULL,NULL,0,0);
INSERT INTO "advice_moves" VALUES('a232331349c341d8bf45ce1b3c2ee242',1,3,1,'c3',50.0,0,0,0,0,NULL,NULL,0,0);
INSERT INTO "advice_moves" VALUES('ad06588cf03f4324911bb9b72941c93b',1,1,1,'1',5.18181818181818201187e+01,165,74,23,68,NULL,NULL,0,0);
INSERT INTO "advice_moves" VALUES('ad06588cf03f4324911bb9b72941c93b',1,1,1,'2',4.90825688073394488224e+01,109,45,17,47,NULL,NULL,0,0);
INSERT INTO "advice_moves" VALUES('ad06588cf03f4324911bb9b72941c93b',1,1,1,'3',5.4576271186440678206e+01,295,147,28,120,NULL,NULL,0,0);
INSERT INTO "advice_moves" VALUES('ad06588cf03f4324911bb9b72941c93b',1,1,1,'4',4.48529411764705869796e+01,68,25,11,32,NULL,NULL,0,0);
INSERT INTO "advice_moves" VALUES('ad06588cf03f4324911bb9b72941c93b',1,1,1,'5',5.42279411764705869796e+01,272,132,31,109,NULL,NULL,0,0);
INSERT INTO "advice_moves" VALUES('ad06588cf03f4324911bb9b72941c93b',1,1,1,'6',4.47761194029850742017e+01,67,26,8,33,NULL,NULL,0,0);
INSERT INTO "advice_moves" VALUES('ad06588cf03f4324911bb9b72941c93b',1,1,1,'7',3.33333333333333357026e+01,24,7,2,15,NULL,NULL,0,0);
INSERT INTO "advice_moves" VALUES('ad06588cf03f4324911bb9b72941c93b',1,1,2,'1',5.18181818181818201187e+01,165,74,23,68,NULL,NULL,1,0);
INSERT INTO "advice_moves" VALUES('ad06588cf03f4324911bb9b72941c93b',1,1,2,'2',4.90825688073394488224e+01,109,45,17,47,NULL,NULL,1,0);
INSERT INTO "advice_moves" VALUES('ad06588cf03f4324911bb9b72941c93b',1,1,2,'3',5.4576271186440678206e+01,295,147,28,120,NULL,NULL,0,0);
INSERT INTO "advice_moves" VALUES('ad06588cf03f4324911bb9b72941c93b',1,1,2,'4',4.48529411764705869796e+01,68,25,11,32,NULL,NULL,0,0);
INSERT INTO "advice_moves" VALUES('ad06588cf03f4324911bb9b72941c93b',1,1,2,'5',5.35770440251572352971e+01,1272,609,145,518,NULL,NULL,0,1);
INSERT INTO "advice_moves" VALUES('ad06588cf03f4324911bb9b72941c93b',1,1,2,'6',4.47761194029850742017e+01,67,26,8,33,NULL,NULL,0,0);
INSERT INTO "advice_moves" VALUES('ad06588cf03f4324911bb9b72941c93b',1,1,2,'7',3.33333333333333357026e+01,24,7,2,15,NULL,NULL,0,0);
INSERT INTO "advice_moves" VALUES('ad06588cf03f4324911bb9b72941c93b',1,3,1,'1',36.8421052631579,19,6,2,11,NULL,NULL,0,0);
INSERT INTO "advice_moves" VALUES('ad06588cf03f4324911bb9b72941c93b',1,3,1,'2',5.81896551724137935926e+01,116,62,11,43,NULL,NULL,0,0);
INSERT INTO "advice_moves" VALUES('ad06588cf03f4324911bb9b72941c93b',1,3,1,'3',4.48275862068965551526e+01,29,10,6,13,NULL,NULL,0,0);
INSERT INTO "advice_moves" VALUES('ad06588cf03f4324911bb9b72941c93b',1,3,1,'4',6.44230769230769197966e+01,364,225,19,120,NULL,NULL,0,0);
INSERT INTO "advice_moves" VALUES('ad06588cf03f4324911bb9b72941c93b',1,3,1,'5',6.14795918367346914132e+01,196,115,11,70,NULL,NULL,0,0);
INSERT INTO "advice_moves" VALUES('ad06588cf03f4324911bb9b72941c93b',1,3,1,'6',6.16915422885572155547e+01,201,117,14,70,NULL,NULL,0,0);
INSERT INTO "advice_moves" VALUES('ad06588cf03f4324911bb9b72941c93b',1,3,1,'7',5.53333333333333357009e+01,75,40,3,32,NULL,NULL,0,0);
INSERT INTO "advice_moves" VALUES('c87f3d49552249a29fa891c037c9a7eb',1,1,1,'a1',70.0,10,6,2,2,NULL,NULL,0,0);
INSERT INTO "advice_moves" VALUES('c87f3d49552249a29fa891c037c9a7eb',1,1,1,'a2',12.5,4,0,1,3,NULL,NULL,0,0);
INSERT INTO "advice_moves" VALUES('c87f3d49552249a29fa891c037c9a7eb',1,1,1,'a3',40.0,5,2,0,3,NULL,NULL,0,0);
INSERT INTO "advice_moves" VALUES('c87f3d49552249a29fa891c037c9a7eb',1,1,1,'b1',84.375,16,13,1,2,NULL,NULL,0,0);
INSERT INTO "advice_moves" VALUES('c87f3d49552249a29fa891c037c9a7eb',1,1,1,'b2',90.0,20,16,4,0,NULL,NULL,0,0);
INSERT INTO "advice_moves" VALUES('c87f3d49552249a29fa891c037c9a7eb',1,1,1,'b3',65.0,10,6,1,3,NULL,NULL,0,0);
INSERT INTO "advice_moves" VALUES('c87f3d49552249a29fa891c037c9a7eb',1,1,1,'c1',7.30769230769230802033e+01,13,9,1,3,NULL,NULL,0,0);
INSERT INTO "advice_moves" VALUES('c87f3d49552249a29fa891c037c9a7eb',1,1,1,'c2',50.0,6,3,0,3,NULL,NULL,0,0);
INSERT INTO "advice_moves" VALUES('c87f3d49552249a29fa891c037c9a7eb',1,1,1,'c3',84.375,16,13,1,2,NULL,NULL,0,0);
INSERT INTO "advice_moves" VALUES('c87f3d49552249a29fa891c037c9a7eb',1,3,1,'a2',75.0,12,8,2,2,NULL,NULL,0,0);
INSERT INTO "advice_moves" VALUES('c87f3d49552249a29fa891c037c9a7eb',1,3,1,'a3',94.0,25,22,3,0,NULL,NULL,0,0);
INSERT INTO "advice_moves" VALUES('c87f3d49552249a29fa891c037c9a7eb',1,3,1,'b2',9.04761904761904816024e+01,21,17,4,0,NULL,NULL,0,0);
INSERT INTO "advice_moves" VALUES('c87f3d49552249a29fa891c037c9a7eb',1,3,1,'b3',7.85714285714285694001e+01,14,10,2,2,NULL,NULL,0,0);
INSERT INTO "advice_moves" VALUES('c87f3d49552249a29fa891c037c9a7eb',1,3,1,'c1',56.25,8,4,1,3,NULL,NULL,0,0);
INSERT INTO "advice_moves" VALUES('c87f3d49552249a29fa891c037c9a7eb',1,3,1,'c2',6.11111111111111142673e+01,9,5,1,3,NULL,NULL,0,0);
INSERT INTO "advice_moves" VALUES('c87f3d49552249a29fa891c037c9a7eb',1,3,1,'c3',7.27272727272727337322e+01,11,8,0,3,NULL,NULL,0,0);
INSERT INTO "advice_moves" VALUES('c87f3d49552249a29fa891c037c9a7eb',1,5,1,'a2',2.8571428571428572952e+01,14,1,6,7,NULL,NULL,0,0);
INSERT INTO "advice_moves" VALUES('c87f3d49552249a29fa891c037c9a7eb',1,5,1,'a3',30.0,15,3,3,9,NULL,NULL,0,0);
INSERT INTO "advice_moves" VALUES('c87f3d49552249a29fa891c037c9a7eb',1,5,1,'b3',5.42553191489361736916e+01,47,15,21,11,NULL,NULL,0,0);
INSERT INTO "advice_moves" VALUES('c87f3d49552249a29fa891c037c9a7eb',1,5,1,'c2',1.8181818181818183433e+01,11,0,4,7,NULL,NULL,0,0);
INSERT INTO "advice_moves" VALUES('c87f3d49552249a29fa891c037c9a7eb',1,5,1,'c3',2.30769230769230766493e+01,13,2,2,9,NULL,NULL,0,0);
INSERT INTO "advice_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,1,1,'a1',5.45454545454545467473e+01,11,5,2,4,NULL,NULL,0,0);
INSERT INTO "advice_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,1,1,'a2',50.0,9,4,1,4,NULL,NULL,0,0);
INSERT INTO "advice_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,1,1,'a3',6.53846153846153868008e+01,13,8,1,4,NULL,NULL,0,0);
INSERT INTO "advice_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,1,1,'b1',6.42857142857142918037e+01,14,9,0,5,NULL,NULL,0,0);
INSERT INTO "advice_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,1,1,'b2',50.0,8,4,0,4,NULL,NULL,0,0);
INSERT INTO "advice_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,1,1,'b3',4.16666666666666642973e+01,6,2,1,3,NULL,NULL,0,0);
INSERT INTO "advice_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,1,1,'c1',5.90909090909090934946e+01,11,6,1,4,NULL,NULL,0,0);
INSERT INTO "advice_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,1,1,'c2',43.75,8,3,1,4,NULL,NULL,0,0);
INSERT INTO "advice_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,1,1,'c3',77.5,20,15,1,4,NULL,NULL,0,0);
INSERT INTO "advice_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,1,2,'a1',5.45454545454545467473e+01,11,5,2,4,NULL,NULL,1,0);
INSERT INTO "advice_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,1,2,'a2',50.0,9,4,1,4,NULL,NULL,1,0);
INSERT INTO "advice_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,1,2,'a3',6.34920634920634938689e+01,63,35,10,18,NULL,NULL,0,0);
INSERT INTO "advice_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,1,2,'b1',6.42857142857142918037e+01,14,9,0,5,NULL,NULL,1,0);
INSERT INTO "advice_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,1,2,'b2',50.0,8,4,0,4,NULL,NULL,1,0);
INSERT INTO "advice_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,1,2,'b3',4.16666666666666642973e+01,6,2,1,3,NULL,NULL,1,0);
INSERT INTO "advice_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,1,2,'c1',5.90909090909090934946e+01,11,6,1,4,NULL,NULL,1,0);
INSERT INTO "advice_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,1,2,'c2',43.75,8,3,1,4,NULL,NULL,1,0);
INSERT INTO "advice_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,1,2,'c3',6.35714285714285694001e+01,70,40,9,21,NULL,NULL,0,0);
INSERT INTO "advice_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,1,3,'a1',5.45454545454545467473e+01,11,5,2,4,NULL,NULL,1,0);
INSERT INTO "advice_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,1,3,'a2',50.0,9,4,1,4,NULL,NULL,1,0);
INSERT INTO "advice_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,1,3,'a3',6.34920634920634938689e+01,63,35,10,18,NULL,NULL,1,0);
INSERT INTO "advice_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,1,3,'b1',6.42857142857142918037e+01,14,9,0,5,NULL,NULL,1,0);
INSERT INTO "advice_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,1,3,'b2',50.0,8,4,0,4,NULL,NULL,1,0);
INSERT INTO "advice_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,1,3,'b3',4.16666666666666642973e+01,6,2,1,3,NULL,NULL,1,0);
INSERT INTO "advice_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,1,3,'c1',5.90909090909090934946e+01,11,6,1,4,NULL,NULL,1,0);
INSERT INTO "advice_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,1,3,'c2',43.75,8,3,1,4,NULL,NULL,1,0);
INSERT INTO "advice_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,1,3,'c3',6.35294117647058840256e+01,170,99,18,53,NULL,NULL,0,0);
INSERT INTO "advice_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,3,1,'a1',50.0,11,5,1,5,NULL,NULL,0,0);
INSERT INTO "advice_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,3,1,'a2',5.83333333333333357026e+01,12,5,4,3,NULL,NULL,0,0);
INSERT INTO "advice_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,3,1,'a3',2.8571428571428572952e+01,7,1,2,4,NULL,NULL,0,0);
INSERT INTO "advice_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,3,1,'b1',6.07142857142857152999e+01,14,7,3,4,NULL,NULL,0,0);
INSERT INTO "advice_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,3,1,'b3',6.66666666666666714053e+01,18,12,0,6,NULL,NULL,0,0);
INSERT INTO "advice_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,3,1,'c1',5.76923076923076934025e+01,13,7,1,5,NULL,NULL,0,0);
INSERT INTO "advice_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,3,1,'c2',74.0,25,17,3,5,NULL,NULL,0,0);
INSERT INTO "advice_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,3,2,'a1',5.11363636363636331338e+01,44,19,7,18,NULL,NULL,0,0);
INSERT INTO "advice_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,3,2,'a2',5.83333333333333357026e+01,12,5,4,3,NULL,NULL,1,0);
INSERT INTO "advice_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,3,2,'a3',2.8571428571428572952e+01,7,1,2,4,NULL,NULL,1,0);
INSERT INTO "advice_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,3,2,'b1',6.07142857142857152999e+01,14,7,3,4,NULL,NULL,1,0);
INSERT INTO "advice_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,3,2,'b3',50.0,43,21,1,21,NULL,NULL,0,0);
INSERT INTO "advice_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,3,2,'c1',5.76923076923076934025e+01,13,7,1,5,NULL,NULL,1,0);
INSERT INTO "advice_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,3,2,'c2',5.74626865671641766635e+01,67,34,9,24,NULL,NULL,0,0);
INSERT INTO "advice_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,3,3,'a1',4.44444444444444428663e+01,144,54,20,70,NULL,NULL,0,0);
INSERT INTO "advice_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,3,3,'a2',5.83333333333333357026e+01,12,5,4,3,NULL,NULL,1,0);
INSERT INTO "advice_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,3,3,'a3',2.8571428571428572952e+01,7,1,2,4,NULL,NULL,1,0);
INSERT INTO "advice_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,3,3,'b1',6.07142857142857152999e+01,14,7,3,4,NULL,NULL,1,0);
INSERT INTO "advice_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,3,3,'b3',50.0,43,21,1,21,NULL,NULL,1,0);
INSERT INTO "advice_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,3,3,'c1',5.76923076923076934025e+01,13,7,1,5,NULL,NULL,1,0);
INSERT INTO "advice_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,3,3,'c2',5.74626865671641766635e+01,67,34,9,24,NULL,NULL,1,0);
INSERT INTO "advice_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,5,1,'a2',25.0,12,3,0,9,NULL,NULL,0,0);
INSERT INTO "advice_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,5,1,'a3',2.91666666666666678509e+01,12,2,3,7,NULL,NULL,0,0);
INSERT INTO "advice_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,5,1,'b1',6.07843137254901932919e+01,51,22,18,11,NULL,NULL,0,0);
INSERT INTO "advice_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,5,1,'c1',25.0,12,3,0,9,NULL,NULL,0,0);
INSERT INTO "advice_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,5,1,'c2',2.69230769230769233506e+01,13,2,3,8,NULL,NULL,0,0);
INSERT INTO "advice_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,5,2,'a2',25.0,12,3,0,9,NULL,NULL,1,0);
INSERT INTO "advice_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,5,2,'a3',2.6086956521739129045e+01,23,4,4,15,NULL,NULL,0,0);
INSERT INTO "advice_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,5,2,'b1',5.67857142857142847e+01,140,44,71,25,NULL,NULL,0,0);
INSERT INTO "advice_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,5,2,'c1',25.0,12,3,0,9,NULL,NULL,1,0);
INSERT INTO "advice_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,5,2,'c2',2.69230769230769233506e+01,13,2,3,8,NULL,NULL,1,0);
INSERT INTO "advice_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,5,3,'a2',25.0,12,3,0,9,NULL,NULL,1,0);
INSERT INTO "advice_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,5,3,'a3',2.6086956521739129045e+01,23,4,4,15,NULL,NULL,0,0);
INSERT INTO "advice_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,5,3,'b1',5.54166666666666642973e+01,240,60,146,34,NULL,NULL,0,1);
INSERT INTO "advice_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,5,3,'c1',25.0,12,3,0,9,NULL,NULL,1,0);
INSERT INTO "advice_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,5,3,'c2',2.69230769230769233506e+01,13,2,3,8,NULL,NULL,1,0);
INSERT INTO "advice_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,7,1,'a2',2.14285714285714270479e+01,14,3,0,11,NULL,NULL,0,0);
INSERT INTO "advice_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,7,1,'a3',5.53333333333333357009e+01,75,8,67,0,NULL,NULL,0,0);
INSERT INTO "advice_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,7,1,'c2',1.36363636363636366868e+01,11,0,3,8,NULL,NULL,0,0);
INSERT INTO "advice_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,7,2,'a2',1.66666666666666678513e+01,18,3,0,15,NULL,NULL,0,0);
INSERT INTO "advice_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,7,2,'a3',5.3508771929824561651e+01,171,12,159,0,NULL,NULL,0,0);
INSERT INTO "advice_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,7,2,'c2',1.36363636363636366868e+01,11,0,3,8,NULL,NULL,1,0);
INSERT INTO "advice_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,7,3,'a2',1.66666666666666678513e+01,18,3,0,15,NULL,NULL,0,0);
INSERT INTO "advice_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,7,3,'a3',52.5830258302583,271,14,257,0,NULL,NULL,0,1);
INSERT INTO "advice_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,7,3,'c2',1.36363636363636366868e+01,11,0,3,8,NULL,NULL,1,0);
INSERT INTO "advice_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,9,1,'c2',50.0,100,0,100,0,NULL,NULL,0,0);
INSERT INTO "advice_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,9,2,'c2',50.0,200,0,200,0,NULL,NULL,0,0);
INSERT INTO "advice_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,9,3,'c2',50.0,300,0,300,0,NULL,NULL,0,1);
CREATE TABLE aid_uses (
    id TEXT PRIMARY KEY NOT NULL,
    match_id TEXT NOT NULL REFERENCES matches (id),
    ply INTEGER NOT NULL,
    aid TEXT NOT NULL,
    action TEXT NOT NULL,
    move TEXT,
    used_at TEXT NOT NULL
);
INSERT INTO "aid_uses" VALUES('d13186c484024005a459bc3c20d9fb97','417a558c78e1466696789215dc1108fa',3,'rules','opened',NULL,'2026-12-25T15:40:59.794+00:00');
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
INSERT INTO "answers" VALUES('634a2774e16e4cb79e980d50e5a8616d','block1/check',NULL,'ok','Yes',1,'2026-12-25T13:55:22.093+00:00');
INSERT INTO "answers" VALUES('634a2774e16e4cb79e980d50e5a8616d','end/ask:after','after','comment','Zoë''s remark',1,'2026-12-25T13:55:29.602+00:00');
INSERT INTO "answers" VALUES('634a2774e16e4cb79e980d50e5a8616d','end/ask:after','after','fun','1',1,'2026-12-25T13:55:29.602+00:00');
INSERT INTO "answers" VALUES('8cabdf2d93c04aeca577da4aca9aee41','block1/check',NULL,'ok','Yes',1,'2026-12-25T13:55:29.656+00:00');
INSERT INTO "answers" VALUES('a49cbdcbcf294d059adb3763e8b5519c','block1/check',NULL,'ok','Yes',1,'2026-12-25T15:40:52.290+00:00');
INSERT INTO "answers" VALUES('a49cbdcbcf294d059adb3763e8b5519c','end/ask:after','after','comment','simulated',1,'2026-12-25T15:40:52.343+00:00');
INSERT INTO "answers" VALUES('a49cbdcbcf294d059adb3763e8b5519c','end/ask:after','after','fun','4',1,'2026-12-25T15:40:52.343+00:00');
INSERT INTO "answers" VALUES('06ff5ff3f48b42579c1b84ada5d18ea4','block1/check',NULL,'ok','Yes',1,'2026-12-26T10:53:54.550+00:00');
INSERT INTO "answers" VALUES('172694c2e89245428c110c5ae1594262','block1/check',NULL,'ok','Yes',1,'2026-12-26T21:07:53.430+00:00');
CREATE TABLE assessments (
    match_id TEXT NOT NULL,
    grading TEXT NOT NULL,
    ply INTEGER NOT NULL,
    content TEXT NOT NULL,
    PRIMARY KEY (match_id, grading, ply),
    FOREIGN KEY (match_id, ply) REFERENCES moves (match_id, ply)
);
INSERT INTO "assessments" VALUES('e55aa8947d854758b61132955c65ced7','first',1,'{"moves":[{"move":"a1","q":53.32458496093751,"first_look":61.1236572265625,"at_least":0,"at_most":0,"within":null,"careless":false},{"move":"b1","q":44.69970703125,"first_look":49.49951171875,"at_least":0,"at_most":0,"within":null,"careless":false},{"move":"c1","q":54.82452392578124,"first_look":63.12408447265625,"at_least":0,"at_most":0,"within":null,"careless":false},{"move":"a2","q":44.34967041015625,"first_look":48.24981689453125,"at_least":0,"at_most":0,"within":null,"careless":false},{"move":"b2","q":52.724609375,"first_look":65.625,"at_least":0,"at_most":0,"within":null,"careless":false},{"move":"c2","q":46.44897460937501,"first_look":49.249267578125,"at_least":0,"at_most":0,"within":null,"careless":false},{"move":"a3","q":56.14898681640626,"first_look":60.74981689453125,"at_least":0,"at_most":0,"within":null,"careless":false},{"move":"b3","q":42.17407226562499,"first_look":46.875,"at_least":0,"at_most":0,"within":null,"careless":false},{"move":"c3","q":56.12457275390624,"first_look":63.12408447265625,"at_least":0,"at_most":0,"within":null,"careless":false}],"depth":2,"promised":-1}');
INSERT INTO "assessments" VALUES('e55aa8947d854758b61132955c65ced7','first',2,'{"moves":[{"move":"b1","q":32.11541748046876,"first_look":36.87591552734375,"at_least":-1,"at_most":-1,"within":6,"careless":false},{"move":"c1","q":5.925292968749996,"first_look":29.62646484375,"at_least":-1,"at_most":-1,"within":6,"careless":false},{"move":"a2","q":32.93603515625,"first_look":41.375732421875,"at_least":-1,"at_most":-1,"within":6,"careless":false},{"move":"b2","q":45.85516357421875,"first_look":42.87567138671875,"at_least":0,"at_most":0,"within":null,"careless":false},{"move":"c2","q":8.125000000000004,"first_look":40.625,"at_least":-1,"at_most":-1,"within":6,"careless":false},{"move":"a3","q":5.925292968749996,"first_look":29.62646484375,"at_least":-1,"at_most":-1,"within":6,"careless":false},{"move":"b3","q":7.950134277343746,"first_look":39.75067138671875,"at_least":-1,"at_most":-1,"within":6,"careless":false},{"move":"c3","q":41.6854248046875,"first_look":44.6258544921875,"at_least":-1,"at_most":-1,"within":6,"careless":false}],"depth":3,"promised":-1}');
INSERT INTO "assessments" VALUES('e55aa8947d854758b61132955c65ced7','first',3,'{"moves":[{"move":"b1","q":8.699951171874998,"first_look":43.499755859375,"at_least":-1,"at_most":-1,"within":6,"careless":false},{"move":"a2","q":100.0,"first_look":100.0,"at_least":1,"at_most":1,"within":5,"careless":false},{"move":"b2","q":50.0,"first_look":50.0,"at_least":0,"at_most":0,"within":null,"careless":false},{"move":"c2","q":52.94982910156249,"first_look":64.7491455078125,"at_least":0,"at_most":0,"within":null,"careless":false},{"move":"a3","q":85.19952392578126,"first_look":59.49859619140625,"at_least":1,"at_most":1,"within":5,"careless":false},{"move":"b3","q":70.56390380859374,"first_look":85.12420654296875,"at_least":0,"at_most":0,"within":null,"careless":false},{"move":"c3","q":100.0,"first_look":100.0,"at_least":1,"at_most":1,"within":5,"careless":false}],"depth":3,"promised":-1}');
INSERT INTO "assessments" VALUES('e55aa8947d854758b61132955c65ced7','first',4,'{"moves":[{"move":"a2","q":12.175292968749996,"first_look":60.87646484375,"at_least":-1,"at_most":-1,"within":4,"careless":false},{"move":"b2","q":50.0,"first_look":50.0,"at_least":0,"at_most":0,"within":null,"careless":false},{"move":"c2","q":100.0,"first_look":100.0,"at_least":1,"at_most":1,"within":5,"careless":false},{"move":"a3","q":0.0,"first_look":0.0,"at_least":-1,"at_most":-1,"within":4,"careless":false},{"move":"b3","q":54.37499999999999,"first_look":71.875,"at_least":0,"at_most":0,"within":null,"careless":false},{"move":"c3","q":86.5653076171875,"first_look":63.1256103515625,"at_least":1,"at_most":1,"within":5,"careless":false}],"depth":3,"promised":-1}');
INSERT INTO "assessments" VALUES('e55aa8947d854758b61132955c65ced7','first',5,'{"moves":[{"move":"a2","q":0.0,"first_look":0.0,"at_least":-1,"at_most":-1,"within":2,"careless":true},{"move":"b2","q":100.0,"first_look":100.0,"at_least":1,"at_most":1,"within":3,"careless":false},{"move":"c2","q":0.0,"first_look":0.0,"at_least":-1,"at_most":-1,"within":2,"careless":true},{"move":"b3","q":0.0,"first_look":0.0,"at_least":-1,"at_most":-1,"within":2,"careless":true},{"move":"c3","q":0.0,"first_look":0.0,"at_least":-1,"at_most":-1,"within":2,"careless":true}],"depth":3,"promised":-1}');
INSERT INTO "assessments" VALUES('e55aa8947d854758b61132955c65ced7','first',6,'{"moves":[{"move":"b2","q":100.0,"first_look":100.0,"at_least":1,"at_most":1,"within":1,"careless":false},{"move":"c2","q":100.0,"first_look":100.0,"at_least":1,"at_most":1,"within":3,"careless":false},{"move":"b3","q":100.0,"first_look":100.0,"at_least":1,"at_most":1,"within":3,"careless":false},{"move":"c3","q":100.0,"first_look":100.0,"at_least":1,"at_most":1,"within":3,"careless":false}],"depth":3,"promised":-1}');
CREATE TABLE branches (
    match_id TEXT PRIMARY KEY NOT NULL REFERENCES matches (id),
    parent_id TEXT,
    cause TEXT NOT NULL
);
INSERT INTO "branches" VALUES('417a558c78e1466696789215dc1108fa',NULL,'play-on');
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
INSERT INTO "check_tries" VALUES('634a2774e16e4cb79e980d50e5a8616d','block1/check','ok',1,'Yes',1,'2026-12-25T13:55:22.093+00:00');
INSERT INTO "check_tries" VALUES('8cabdf2d93c04aeca577da4aca9aee41','block1/check','ok',1,'Yes',1,'2026-12-25T13:55:29.656+00:00');
INSERT INTO "check_tries" VALUES('a49cbdcbcf294d059adb3763e8b5519c','block1/check','ok',1,'Yes',1,'2026-12-25T15:40:52.290+00:00');
INSERT INTO "check_tries" VALUES('06ff5ff3f48b42579c1b84ada5d18ea4','block1/check','ok',1,'Yes',1,'2026-12-26T10:53:54.551+00:00');
INSERT INTO "check_tries" VALUES('172694c2e89245428c110c5ae1594262','block1/check','ok',1,'Yes',1,'2026-12-26T21:07:53.430+00:00');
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
    seed INTEGER NOT NULL, depth INTEGER, weights TEXT, version INTEGER NOT NULL DEFAULT 1, parameters TEXT NOT NULL DEFAULT '{}',
    PRIMARY KEY (match_id, role)
);
INSERT INTO "engines" VALUES('385b1558369f4e5d9bd5462a8add2cd7','opponent','level1','strong',1,NULL,0.55,1,1,449157448314621793,NULL,NULL,1,'{}');
INSERT INTO "engines" VALUES('385b1558369f4e5d9bd5462a8add2cd7','referee','referee','strong',250000,NULL,0.55,1,0,212160939514924901,NULL,NULL,1,'{}');
INSERT INTO "engines" VALUES('ad06588cf03f4324911bb9b72941c93b','opponent','level1','strong',1,NULL,0.55,1,1,449157448314621793,NULL,NULL,1,'{}');
INSERT INTO "engines" VALUES('ad06588cf03f4324911bb9b72941c93b','referee','referee','strong',250000,NULL,0.55,1,0,212160939514924901,NULL,NULL,1,'{}');
INSERT INTO "engines" VALUES('ad06588cf03f4324911bb9b72941c93b','adviser','strong:simulations=3000','strong',3000,NULL,0.55,1,0,8420534495095970184,NULL,NULL,1,'{}');
INSERT INTO "engines" VALUES('c87f3d49552249a29fa891c037c9a7eb','opponent','classic:simulations=60','classic',60,NULL,1.0,1,0,5317324757453422316,NULL,NULL,1,'{}');
INSERT INTO "engines" VALUES('c87f3d49552249a29fa891c037c9a7eb','referee','strong:simulations=1000','strong',1000,NULL,0.55,1,0,4664205294678027576,NULL,NULL,1,'{}');
INSERT INTO "engines" VALUES('c87f3d49552249a29fa891c037c9a7eb','adviser','classic:simulations=300','classic',300,NULL,1.0,1,0,6664095542616518890,NULL,NULL,1,'{}');
INSERT INTO "engines" VALUES('1417c3ab62b54e85a7ddbf3f87df01a4','opponent','classic:simulations=60','classic',60,NULL,1.0,1,0,4109097277396292127,NULL,NULL,1,'{}');
INSERT INTO "engines" VALUES('1417c3ab62b54e85a7ddbf3f87df01a4','referee','strong:simulations=1000','strong',1000,NULL,0.55,1,0,3098364616703807859,NULL,NULL,1,'{}');
INSERT INTO "engines" VALUES('4239cb4c227d4cb193771f336cc9c5d9','opponent','classic:simulations=60','classic',60,NULL,1.0,1,0,8805076215719861528,NULL,NULL,1,'{}');
INSERT INTO "engines" VALUES('4239cb4c227d4cb193771f336cc9c5d9','referee','strong:simulations=1000','strong',1000,NULL,0.55,1,0,1927866280386081106,NULL,NULL,1,'{}');
INSERT INTO "engines" VALUES('b6706b34133d4b3b9026b2c78cb6b86b','opponent','classic:simulations=60','classic',60,NULL,1.0,1,0,8942369134474546963,NULL,NULL,1,'{}');
INSERT INTO "engines" VALUES('b6706b34133d4b3b9026b2c78cb6b86b','referee','strong:simulations=1000','strong',1000,NULL,0.55,1,0,8411723757256614979,NULL,NULL,1,'{}');
INSERT INTO "engines" VALUES('e72bd867e4044cc6b01c06b6b26fb77b','adviser','classic:simulations=300','classic',300,NULL,1.0,1,0,8461360979064460137,NULL,NULL,1,'{}');
INSERT INTO "engines" VALUES('e72bd867e4044cc6b01c06b6b26fb77b','opponent','classic:simulations=60','classic',60,NULL,1.0,1,0,1671486091566610752,NULL,NULL,1,'{}');
INSERT INTO "engines" VALUES('e72bd867e4044cc6b01c06b6b26fb77b','referee','strong:simulations=1000','strong',1000,NULL,0.55,1,0,517899681619012193,NULL,NULL,1,'{}');
INSERT INTO "engines" VALUES('417a558c78e1466696789215dc1108fa','opponent','level3','strong',6,NULL,0.55,1,1,449157448314621793,NULL,NULL,1,'{}');
INSERT INTO "engines" VALUES('417a558c78e1466696789215dc1108fa','referee','referee','strong',250000,NULL,0.55,1,0,212160939514924901,NULL,NULL,1,'{}');
INSERT INTO "engines" VALUES('9d2e1b9c3bd84f31a14c9097f3bd8425','opponent','level1','strong',1,NULL,0.7,1,1,449157448314621793,NULL,NULL,1,'{}');
INSERT INTO "engines" VALUES('9d2e1b9c3bd84f31a14c9097f3bd8425','referee','referee','strong',1000,NULL,0.7,1,0,212160939514924901,NULL,NULL,1,'{}');
INSERT INTO "engines" VALUES('dd350545bc3e484aa07ae10e186dbfa7','opponent','heuristic','alpha-beta',NULL,NULL,0.0,1,0,449157448314621793,2,'[1.0, -0.25, 0.1, 0.05, -0.25, 0.01, 0.01, 0.05, 0.02, 0.01]',1,'{}');
INSERT INTO "engines" VALUES('dd350545bc3e484aa07ae10e186dbfa7','referee','referee','strong',1000,NULL,0.55,1,0,212160939514924901,NULL,NULL,1,'{}');
INSERT INTO "engines" VALUES('783a32cc0e84446797f91ff0dae7d243','adviser','classic:simulations=300','classic',300,NULL,1.0,1,0,1925456901866841500,NULL,NULL,1,'{}');
INSERT INTO "engines" VALUES('783a32cc0e84446797f91ff0dae7d243','opponent','classic:simulations=60','classic',60,NULL,1.0,1,0,86774144073985608,NULL,NULL,1,'{}');
INSERT INTO "engines" VALUES('783a32cc0e84446797f91ff0dae7d243','referee','strong:simulations=1000','strong',1000,NULL,0.55,1,0,9115103237663798821,NULL,NULL,1,'{}');
INSERT INTO "engines" VALUES('e55aa8947d854758b61132955c65ced7','opponent','level1','strong',1,NULL,0.55,1,1,449157448314621793,NULL,NULL,1,'{}');
INSERT INTO "engines" VALUES('e55aa8947d854758b61132955c65ced7','referee','referee','learned',1000,NULL,0.55,1,0,212160939514924901,NULL,NULL,1,'{}');
INSERT INTO "engines" VALUES('1b372e617d4a42a4884ce9b7e9cc416e','referee','strong:simulations=1000','strong',1000,NULL,0.55,1,0,7581542011311600297,NULL,NULL,1,'{}');
INSERT INTO "engines" VALUES('1b372e617d4a42a4884ce9b7e9cc416e','adviser','scripted','scripted',NULL,NULL,0.0,1,0,6644230217563777359,NULL,NULL,1,'{}');
INSERT INTO "engines" VALUES('a232331349c341d8bf45ce1b3c2ee242','referee','strong:simulations=1000','strong',1000,NULL,0.55,1,0,5332316560304456754,NULL,NULL,1,'{}');
INSERT INTO "engines" VALUES('a232331349c341d8bf45ce1b3c2ee242','adviser','scripted','scripted',NULL,NULL,0.0,1,0,206889295184259072,NULL,NULL,1,'{}');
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
INSERT INTO "events" VALUES('172694c2e89245428c110c5ae1594262',1,1,'block1/match1/trial1','turn','1b372e617d4a42a4884ce9b7e9cc416e',3,NULL,NULL,7547.914624569,'2026-12-26T21:07:53.454+00:00');
INSERT INTO "events" VALUES('172694c2e89245428c110c5ae1594262',1,2,'block1/match1/trial1','move','1b372e617d4a42a4884ce9b7e9cc416e',3,'a1 by person',NULL,7547.916698719,'2026-12-26T21:07:53.457+00:00');
INSERT INTO "events" VALUES('172694c2e89245428c110c5ae1594262',1,3,'block1/match1/trial1','rating','1b372e617d4a42a4884ce9b7e9cc416e',3,'sure=1',NULL,7547.920949329,'2026-12-26T21:07:53.460+00:00');
INSERT INTO "events" VALUES('172694c2e89245428c110c5ae1594262',1,4,'block1/match1/trial2','turn','a232331349c341d8bf45ce1b3c2ee242',3,NULL,NULL,7547.954252697,'2026-12-26T21:07:53.494+00:00');
INSERT INTO "events" VALUES('172694c2e89245428c110c5ae1594262',1,5,'block1/match1/trial2','timeout','a232331349c341d8bf45ce1b3c2ee242',3,NULL,NULL,7547.968047134,'2026-12-26T21:07:53.507+00:00');
CREATE TABLE first_choices (
    match_id TEXT NOT NULL,
    ply INTEGER NOT NULL,
    run INTEGER NOT NULL,
    move TEXT NOT NULL,
    turn_seconds REAL NOT NULL,
    PRIMARY KEY (match_id, ply),
    FOREIGN KEY (match_id, run) REFERENCES runs (match_id, run)
);
INSERT INTO "first_choices" VALUES('c87f3d49552249a29fa891c037c9a7eb',1,1,'a1',1.3513820001662679715e-03);
INSERT INTO "first_choices" VALUES('c87f3d49552249a29fa891c037c9a7eb',3,1,'c1',9.99109000076714437454e-04);
INSERT INTO "first_choices" VALUES('c87f3d49552249a29fa891c037c9a7eb',5,1,'a2',1.36304800003017589915e-03);
INSERT INTO "first_choices" VALUES('783a32cc0e84446797f91ff0dae7d243',1,1,'a1',5.17087999469367787241e-04);
CREATE TABLE grade_moves (
    match_id TEXT NOT NULL,
    ply INTEGER NOT NULL,
    
    move TEXT NOT NULL,
    q REAL,
    visits INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    draws INTEGER NOT NULL,
    losses INTEGER NOT NULL,
    proven TEXT CHECK (proven IN ('win', 'draw', 'loss')),
    proven_within INTEGER
, sound INTEGER,
    PRIMARY KEY (match_id, ply, move),
    FOREIGN KEY (match_id, ply) REFERENCES grades (match_id, ply)
) WITHOUT ROWID;
INSERT INTO "grade_moves" VALUES('1417c3ab62b54e85a7ddbf3f87df01a4',1,'a1',7.65765765765765706865e+01,111,59,52,0,NULL,NULL,NULL);
INSERT INTO "grade_moves" VALUES('1417c3ab62b54e85a7ddbf3f87df01a4',1,'a2',5.72072072072072046466e+01,111,38,51,22,NULL,NULL,NULL);
INSERT INTO "grade_moves" VALUES('1417c3ab62b54e85a7ddbf3f87df01a4',1,'a3',7.02702702702702737286e+01,111,53,50,8,NULL,NULL,NULL);
INSERT INTO "grade_moves" VALUES('1417c3ab62b54e85a7ddbf3f87df01a4',1,'b1',5.76576576576576584889e+01,111,43,42,26,NULL,NULL,NULL);
INSERT INTO "grade_moves" VALUES('1417c3ab62b54e85a7ddbf3f87df01a4',1,'b2',7.43243243243243227862e+01,111,57,51,3,NULL,NULL,NULL);
INSERT INTO "grade_moves" VALUES('1417c3ab62b54e85a7ddbf3f87df01a4',1,'b3',6.89189189189189193012e+01,111,42,69,0,NULL,NULL,NULL);
INSERT INTO "grade_moves" VALUES('1417c3ab62b54e85a7ddbf3f87df01a4',1,'c1',7.20720720720720748903e+01,111,54,52,5,NULL,NULL,NULL);
INSERT INTO "grade_moves" VALUES('1417c3ab62b54e85a7ddbf3f87df01a4',1,'c2',6.39639639639639625548e+01,111,48,46,17,NULL,NULL,NULL);
INSERT INTO "grade_moves" VALUES('1417c3ab62b54e85a7ddbf3f87df01a4',1,'c3',6.9642857142857138796e+01,112,53,50,9,NULL,NULL,NULL);
INSERT INTO "grade_moves" VALUES('1417c3ab62b54e85a7ddbf3f87df01a4',3,'a2',50.0,57,0,57,0,'draw',NULL,NULL);
INSERT INTO "grade_moves" VALUES('1417c3ab62b54e85a7ddbf3f87df01a4',3,'a3',50.0,93,0,93,0,'draw',NULL,NULL);
INSERT INTO "grade_moves" VALUES('1417c3ab62b54e85a7ddbf3f87df01a4',3,'b1',50.0,66,0,66,0,'draw',NULL,NULL);
INSERT INTO "grade_moves" VALUES('1417c3ab62b54e85a7ddbf3f87df01a4',3,'b3',69.140625,256,98,158,0,NULL,NULL,NULL);
INSERT INTO "grade_moves" VALUES('1417c3ab62b54e85a7ddbf3f87df01a4',3,'c1',50.0,84,0,84,0,'draw',NULL,NULL);
INSERT INTO "grade_moves" VALUES('1417c3ab62b54e85a7ddbf3f87df01a4',3,'c2',5.62256809338521392751e+01,257,95,99,63,NULL,NULL,NULL);
INSERT INTO "grade_moves" VALUES('1417c3ab62b54e85a7ddbf3f87df01a4',3,'c3',50.0,187,0,187,0,'draw',NULL,NULL);
INSERT INTO "grade_moves" VALUES('1417c3ab62b54e85a7ddbf3f87df01a4',5,'a2',0.0,1,0,0,1,'loss',2,NULL);
INSERT INTO "grade_moves" VALUES('1417c3ab62b54e85a7ddbf3f87df01a4',5,'a3',50.0,996,0,996,0,'draw',NULL,NULL);
INSERT INTO "grade_moves" VALUES('1417c3ab62b54e85a7ddbf3f87df01a4',5,'b3',0.0,1,0,0,1,'loss',2,NULL);
INSERT INTO "grade_moves" VALUES('1417c3ab62b54e85a7ddbf3f87df01a4',5,'c2',0.0,1,0,0,1,'loss',2,NULL);
INSERT INTO "grade_moves" VALUES('1417c3ab62b54e85a7ddbf3f87df01a4',5,'c3',0.0,1,0,0,1,'loss',2,NULL);
INSERT INTO "grade_moves" VALUES('1b372e617d4a42a4884ce9b7e9cc416e',3,'a1',100.0,58,58,0,0,'win',5,NULL);
INSERT INTO "grade_moves" VALUES('1b372e617d4a42a4884ce9b7e9cc416e',3,'a2',100.0,59,59,0,0,'win',5,NULL);
INSERT INTO "grade_moves" VALUES('1b372e617d4a42a4884ce9b7e9cc416e',3,'a3',100.0,32,32,0,0,'win',5,NULL);
INSERT INTO "grade_moves" VALUES('1b372e617d4a42a4884ce9b7e9cc416e',3,'b3',6.08757062146892664617e+01,708,154,554,0,NULL,NULL,NULL);
INSERT INTO "grade_moves" VALUES('1b372e617d4a42a4884ce9b7e9cc416e',3,'c1',100.0,57,57,0,0,'win',5,NULL);
INSERT INTO "grade_moves" VALUES('1b372e617d4a42a4884ce9b7e9cc416e',3,'c2',100.0,56,56,0,0,'win',5,NULL);
INSERT INTO "grade_moves" VALUES('1b372e617d4a42a4884ce9b7e9cc416e',3,'c3',100.0,30,30,0,0,'win',5,NULL);
INSERT INTO "grade_moves" VALUES('385b1558369f4e5d9bd5462a8add2cd7',2,'a2',0.0,32,0,0,32,'loss',8,NULL);
INSERT INTO "grade_moves" VALUES('385b1558369f4e5d9bd5462a8add2cd7',2,'a3',0.0,121,0,0,121,'loss',6,NULL);
INSERT INTO "grade_moves" VALUES('385b1558369f4e5d9bd5462a8add2cd7',2,'b1',0.0,101,0,0,101,'loss',6,NULL);
INSERT INTO "grade_moves" VALUES('385b1558369f4e5d9bd5462a8add2cd7',2,'b2',50.0,249297,0,249297,0,'draw',NULL,NULL);
INSERT INTO "grade_moves" VALUES('385b1558369f4e5d9bd5462a8add2cd7',2,'b3',0.0,137,0,0,137,'loss',6,NULL);
INSERT INTO "grade_moves" VALUES('385b1558369f4e5d9bd5462a8add2cd7',2,'c1',0.0,89,0,0,89,'loss',6,NULL);
INSERT INTO "grade_moves" VALUES('385b1558369f4e5d9bd5462a8add2cd7',2,'c2',0.0,89,0,0,89,'loss',6,NULL);
INSERT INTO "grade_moves" VALUES('385b1558369f4e5d9bd5462a8add2cd7',2,'c3',0.0,134,0,0,134,'loss',6,NULL);
INSERT INTO "grade_moves" VALUES('385b1558369f4e5d9bd5462a8add2cd7',4,'a2',0.0,33,0,0,33,'loss',4,NULL);
INSERT INTO "grade_moves" VALUES('385b1558369f4e5d9bd5462a8add2cd7',4,'a3',50.0,249629,0,249629,0,'draw',NULL,NULL);
INSERT INTO "grade_moves" VALUES('385b1558369f4e5d9bd5462a8add2cd7',4,'b2',0.0,38,0,0,38,'loss',4,NULL);
INSERT INTO "grade_moves" VALUES('385b1558369f4e5d9bd5462a8add2cd7',4,'c1',0.0,36,0,0,36,'loss',4,NULL);
INSERT INTO "grade_moves" VALUES('385b1558369f4e5d9bd5462a8add2cd7',4,'c2',0.0,40,0,0,40,'loss',4,NULL);
INSERT INTO "grade_moves" VALUES('385b1558369f4e5d9bd5462a8add2cd7',4,'c3',50.0,224,0,224,0,'draw',NULL,NULL);
INSERT INTO "grade_moves" VALUES('385b1558369f4e5d9bd5462a8add2cd7',6,'a2',0.0,249997,0,0,249997,'loss',2,NULL);
INSERT INTO "grade_moves" VALUES('385b1558369f4e5d9bd5462a8add2cd7',6,'a3',0.0,1,0,0,1,'loss',2,NULL);
INSERT INTO "grade_moves" VALUES('385b1558369f4e5d9bd5462a8add2cd7',6,'b2',0.0,1,0,0,1,'loss',2,NULL);
INSERT INTO "grade_moves" VALUES('385b1558369f4e5d9bd5462a8add2cd7',6,'c2',0.0,1,0,0,1,'loss',2,NULL);
INSERT INTO "grade_moves" VALUES('4239cb4c227d4cb193771f336cc9c5d9',1,'a1',7.56756756756756772137e+01,111,57,54,0,NULL,NULL,NULL);
INSERT INTO "grade_moves" VALUES('4239cb4c227d4cb193771f336cc9c5d9',1,'a2',5.99099099099099063892e+01,111,46,41,24,NULL,NULL,NULL);
INSERT INTO "grade_moves" VALUES('4239cb4c227d4cb193771f336cc9c5d9',1,'a3',7.74774774774774783753e+01,111,61,50,0,NULL,NULL,NULL);
INSERT INTO "grade_moves" VALUES('4239cb4c227d4cb193771f336cc9c5d9',1,'b1',5.99099099099099063892e+01,111,42,49,20,NULL,NULL,NULL);
INSERT INTO "grade_moves" VALUES('4239cb4c227d4cb193771f336cc9c5d9',1,'b2',7.3873873873873876052e+01,111,56,52,3,NULL,NULL,NULL);
INSERT INTO "grade_moves" VALUES('4239cb4c227d4cb193771f336cc9c5d9',1,'b3',6.03603603603603602314e+01,111,39,56,16,NULL,NULL,NULL);
INSERT INTO "grade_moves" VALUES('4239cb4c227d4cb193771f336cc9c5d9',1,'c1',6.93693693693693660398e+01,111,52,50,9,NULL,NULL,NULL);
INSERT INTO "grade_moves" VALUES('4239cb4c227d4cb193771f336cc9c5d9',1,'c2',5.76576576576576584889e+01,111,42,44,25,NULL,NULL,NULL);
INSERT INTO "grade_moves" VALUES('4239cb4c227d4cb193771f336cc9c5d9',1,'c3',7.23214285714285694001e+01,112,58,46,8,NULL,NULL,NULL);
INSERT INTO "grade_moves" VALUES('783a32cc0e84446797f91ff0dae7d243',1,'a1',7.03389830508474602757e+01,118,58,50,10,NULL,NULL,NULL);
INSERT INTO "grade_moves" VALUES('783a32cc0e84446797f91ff0dae7d243',1,'a2',5.93220338983050865522e+01,118,46,48,24,NULL,NULL,NULL);
INSERT INTO "grade_moves" VALUES('783a32cc0e84446797f91ff0dae7d243',1,'a3',7.24576271186440692409e+01,118,61,49,8,NULL,NULL,NULL);
INSERT INTO "grade_moves" VALUES('783a32cc0e84446797f91ff0dae7d243',1,'b1',6.016949152542373014e+01,118,44,54,20,NULL,NULL,NULL);
INSERT INTO "grade_moves" VALUES('783a32cc0e84446797f91ff0dae7d243',1,'b2',7.28813559322033910348e+01,118,59,54,5,NULL,NULL,NULL);
INSERT INTO "grade_moves" VALUES('783a32cc0e84446797f91ff0dae7d243',1,'b3',54.7008547008547,117,36,56,25,NULL,NULL,NULL);
INSERT INTO "grade_moves" VALUES('783a32cc0e84446797f91ff0dae7d243',1,'c1',7.03389830508474602757e+01,118,61,44,13,NULL,NULL,NULL);
INSERT INTO "grade_moves" VALUES('783a32cc0e84446797f91ff0dae7d243',1,'c2',5.97457627118644083461e+01,118,43,55,20,NULL,NULL,NULL);
INSERT INTO "grade_moves" VALUES('783a32cc0e84446797f91ff0dae7d243',1,'c3',50.0,57,0,57,0,'draw',NULL,NULL);
INSERT INTO "grade_moves" VALUES('9d2e1b9c3bd84f31a14c9097f3bd8425',1,'(move a 1 a 2)',48.4,250,121,0,129,NULL,NULL,NULL);
INSERT INTO "grade_moves" VALUES('9d2e1b9c3bd84f31a14c9097f3bd8425',1,'(move b 1 b 2)',57.6,250,144,0,106,NULL,NULL,NULL);
INSERT INTO "grade_moves" VALUES('9d2e1b9c3bd84f31a14c9097f3bd8425',1,'(move c 1 c 2)',53.2,250,133,0,117,NULL,NULL,NULL);
INSERT INTO "grade_moves" VALUES('9d2e1b9c3bd84f31a14c9097f3bd8425',1,'(move d 1 d 2)',47.6,250,119,0,131,NULL,NULL,NULL);
INSERT INTO "grade_moves" VALUES('9d2e1b9c3bd84f31a14c9097f3bd8425',3,'(move a 2 a 3)',0.0,165,0,0,165,'loss',10,NULL);
INSERT INTO "grade_moves" VALUES('9d2e1b9c3bd84f31a14c9097f3bd8425',3,'(move b 1 b 2)',100.0,496,496,0,0,'win',9,NULL);
INSERT INTO "grade_moves" VALUES('9d2e1b9c3bd84f31a14c9097f3bd8425',3,'(move c 1 c 2)',0.0,123,0,0,123,'loss',10,NULL);
INSERT INTO "grade_moves" VALUES('9d2e1b9c3bd84f31a14c9097f3bd8425',3,'(move d 1 d 2)',100.0,216,216,0,0,'win',11,NULL);
INSERT INTO "grade_moves" VALUES('9d2e1b9c3bd84f31a14c9097f3bd8425',5,'(move b 1 b 2)',0.0,47,0,0,47,'loss',6,NULL);
INSERT INTO "grade_moves" VALUES('9d2e1b9c3bd84f31a14c9097f3bd8425',5,'(move c 1 c 2)',0.0,48,0,0,48,'loss',6,NULL);
INSERT INTO "grade_moves" VALUES('9d2e1b9c3bd84f31a14c9097f3bd8425',5,'(move d 1 d 2)',0.0,905,0,0,905,'loss',8,NULL);
INSERT INTO "grade_moves" VALUES('9d2e1b9c3bd84f31a14c9097f3bd8425',7,'(move b 2 b 3)',0.0,998,0,0,998,'loss',2,NULL);
INSERT INTO "grade_moves" VALUES('9d2e1b9c3bd84f31a14c9097f3bd8425',7,'(move c 1 c 2)',0.0,1,0,0,1,'loss',2,NULL);
INSERT INTO "grade_moves" VALUES('9d2e1b9c3bd84f31a14c9097f3bd8425',7,'(move d 1 d 2)',0.0,1,0,0,1,'loss',2,NULL);
INSERT INTO "grade_moves" VALUES('ad06588cf03f4324911bb9b72941c93b',1,'1',50.4129917401652,35715,16034,3942,15739,NULL,NULL,NULL);
INSERT INTO "grade_moves" VALUES('ad06588cf03f4324911bb9b72941c93b',1,'2',5.14923701525969477197e+01,35715,16363,4055,15297,NULL,NULL,NULL);
INSERT INTO "grade_moves" VALUES('ad06588cf03f4324911bb9b72941c93b',1,'3',4.64243713949711604965e+01,35714,13895,5370,16449,NULL,NULL,NULL);
INSERT INTO "grade_moves" VALUES('ad06588cf03f4324911bb9b72941c93b',1,'4',5.51366410931287447266e+01,35714,16913,5557,13244,NULL,NULL,NULL);
INSERT INTO "grade_moves" VALUES('ad06588cf03f4324911bb9b72941c93b',1,'5',4.62227697821582594883e+01,35714,14056,4904,16754,NULL,NULL,NULL);
INSERT INTO "grade_moves" VALUES('ad06588cf03f4324911bb9b72941c93b',1,'6',4.93083944671557361516e+01,35714,15489,4242,15983,NULL,NULL,NULL);
INSERT INTO "grade_moves" VALUES('ad06588cf03f4324911bb9b72941c93b',1,'7',45.234361874895,35714,14011,4288,17415,NULL,NULL,NULL);
INSERT INTO "grade_moves" VALUES('b6706b34133d4b3b9026b2c78cb6b86b',1,'a1',7.33050847457627128287e+01,118,64,45,9,NULL,NULL,NULL);
INSERT INTO "grade_moves" VALUES('b6706b34133d4b3b9026b2c78cb6b86b',1,'a2',5.7203389830508477587e+01,118,42,51,25,NULL,NULL,NULL);
INSERT INTO "grade_moves" VALUES('b6706b34133d4b3b9026b2c78cb6b86b',1,'a3',7.4576271186440678206e+01,118,64,48,6,NULL,NULL,NULL);
INSERT INTO "grade_moves" VALUES('b6706b34133d4b3b9026b2c78cb6b86b',1,'b1',6.27118644067796608947e+01,118,49,50,19,NULL,NULL,NULL);
INSERT INTO "grade_moves" VALUES('b6706b34133d4b3b9026b2c78cb6b86b',1,'b2',7.62711864406779653773e+01,118,65,50,3,NULL,NULL,NULL);
INSERT INTO "grade_moves" VALUES('b6706b34133d4b3b9026b2c78cb6b86b',1,'b3',6.02564102564102554993e+01,117,45,51,21,NULL,NULL,NULL);
INSERT INTO "grade_moves" VALUES('b6706b34133d4b3b9026b2c78cb6b86b',1,'c1',7.03389830508474602757e+01,118,61,44,13,NULL,NULL,NULL);
INSERT INTO "grade_moves" VALUES('b6706b34133d4b3b9026b2c78cb6b86b',1,'c2',6.27118644067796608947e+01,118,49,50,19,NULL,NULL,NULL);
INSERT INTO "grade_moves" VALUES('b6706b34133d4b3b9026b2c78cb6b86b',1,'c3',50.0,57,0,57,0,'draw',NULL,NULL);
INSERT INTO "grade_moves" VALUES('b6706b34133d4b3b9026b2c78cb6b86b',3,'a2',0.0,53,0,0,53,'loss',6,NULL);
INSERT INTO "grade_moves" VALUES('b6706b34133d4b3b9026b2c78cb6b86b',3,'a3',100.0,48,48,0,0,'win',5,NULL);
INSERT INTO "grade_moves" VALUES('b6706b34133d4b3b9026b2c78cb6b86b',3,'b1',0.0,44,0,0,44,'loss',6,NULL);
INSERT INTO "grade_moves" VALUES('b6706b34133d4b3b9026b2c78cb6b86b',3,'b2',6.31086142322097387591e+01,267,70,197,0,NULL,NULL,NULL);
INSERT INTO "grade_moves" VALUES('b6706b34133d4b3b9026b2c78cb6b86b',3,'b3',5.88345864661654118768e+01,266,96,121,49,NULL,NULL,NULL);
INSERT INTO "grade_moves" VALUES('b6706b34133d4b3b9026b2c78cb6b86b',3,'c1',100.0,55,55,0,0,'win',5,NULL);
INSERT INTO "grade_moves" VALUES('b6706b34133d4b3b9026b2c78cb6b86b',3,'c2',5.88014981273408210427e+01,267,97,120,50,NULL,NULL,NULL);
INSERT INTO "grade_moves" VALUES('b6706b34133d4b3b9026b2c78cb6b86b',5,'a2',0.0,1,0,0,1,'loss',2,NULL);
INSERT INTO "grade_moves" VALUES('b6706b34133d4b3b9026b2c78cb6b86b',5,'a3',0.0,1,0,0,1,'loss',2,NULL);
INSERT INTO "grade_moves" VALUES('b6706b34133d4b3b9026b2c78cb6b86b',5,'b1',0.0,1,0,0,1,'loss',2,NULL);
INSERT INTO "grade_moves" VALUES('b6706b34133d4b3b9026b2c78cb6b86b',5,'b2',0.0,1,0,0,1,'loss',2,NULL);
INSERT INTO "grade_moves" VALUES('b6706b34133d4b3b9026b2c78cb6b86b',5,'c2',50.0,996,0,996,0,'draw',NULL,NULL);
INSERT INTO "grade_moves" VALUES('b6706b34133d4b3b9026b2c78cb6b86b',7,'a2',0.0,1,0,0,1,'loss',2,NULL);
INSERT INTO "grade_moves" VALUES('b6706b34133d4b3b9026b2c78cb6b86b',7,'a3',50.0,998,0,998,0,'draw',NULL,NULL);
INSERT INTO "grade_moves" VALUES('b6706b34133d4b3b9026b2c78cb6b86b',7,'b1',0.0,1,0,0,1,'loss',2,NULL);
INSERT INTO "grade_moves" VALUES('b6706b34133d4b3b9026b2c78cb6b86b',9,'b1',50.0,1000,0,1000,0,'draw',NULL,NULL);
INSERT INTO "grade_moves" VALUES('c87f3d49552249a29fa891c037c9a7eb',1,'a1',6.99152542372881384818e+01,118,59,47,12,NULL,NULL,NULL);
INSERT INTO "grade_moves" VALUES('c87f3d49552249a29fa891c037c9a7eb',1,'a2',57.6271186440678,118,42,52,24,NULL,NULL,NULL);
INSERT INTO "grade_moves" VALUES('c87f3d49552249a29fa891c037c9a7eb',1,'a3',7.03389830508474602757e+01,118,60,46,12,NULL,NULL,NULL);
INSERT INTO "grade_moves" VALUES('c87f3d49552249a29fa891c037c9a7eb',1,'b1',5.97457627118644083461e+01,118,47,47,24,NULL,NULL,NULL);
INSERT INTO "grade_moves" VALUES('c87f3d49552249a29fa891c037c9a7eb',1,'b2',7.58474576271186435878e+01,118,64,51,3,NULL,NULL,NULL);
INSERT INTO "grade_moves" VALUES('c87f3d49552249a29fa891c037c9a7eb',1,'b3',5.81196581196581192347e+01,117,39,58,20,NULL,NULL,NULL);
INSERT INTO "grade_moves" VALUES('c87f3d49552249a29fa891c037c9a7eb',1,'c1',7.83898305084745743425e+01,118,72,41,5,NULL,NULL,NULL);
INSERT INTO "grade_moves" VALUES('c87f3d49552249a29fa891c037c9a7eb',1,'c2',6.10169491525423737235e+01,118,43,58,17,NULL,NULL,NULL);
INSERT INTO "grade_moves" VALUES('c87f3d49552249a29fa891c037c9a7eb',1,'c3',50.0,57,0,57,0,'draw',NULL,NULL);
INSERT INTO "grade_moves" VALUES('c87f3d49552249a29fa891c037c9a7eb',3,'a2',100.0,39,39,0,0,'win',5,NULL);
INSERT INTO "grade_moves" VALUES('c87f3d49552249a29fa891c037c9a7eb',3,'a3',100.0,55,55,0,0,'win',5,NULL);
INSERT INTO "grade_moves" VALUES('c87f3d49552249a29fa891c037c9a7eb',3,'b2',100.0,60,60,0,0,'win',5,NULL);
INSERT INTO "grade_moves" VALUES('c87f3d49552249a29fa891c037c9a7eb',3,'b3',6.77480916030534388019e+01,262,93,169,0,NULL,NULL,NULL);
INSERT INTO "grade_moves" VALUES('c87f3d49552249a29fa891c037c9a7eb',3,'c1',5.93155893536121681108e+01,263,86,140,37,NULL,NULL,NULL);
INSERT INTO "grade_moves" VALUES('c87f3d49552249a29fa891c037c9a7eb',3,'c2',6.04562737642585545927e+01,263,80,158,25,NULL,NULL,NULL);
INSERT INTO "grade_moves" VALUES('c87f3d49552249a29fa891c037c9a7eb',3,'c3',50.0,58,0,58,0,'draw',NULL,NULL);
INSERT INTO "grade_moves" VALUES('c87f3d49552249a29fa891c037c9a7eb',5,'a2',0.0,1,0,0,1,'loss',2,NULL);
INSERT INTO "grade_moves" VALUES('c87f3d49552249a29fa891c037c9a7eb',5,'a3',0.0,1,0,0,1,'loss',2,NULL);
INSERT INTO "grade_moves" VALUES('c87f3d49552249a29fa891c037c9a7eb',5,'b3',50.0,996,0,996,0,'draw',NULL,NULL);
INSERT INTO "grade_moves" VALUES('c87f3d49552249a29fa891c037c9a7eb',5,'c2',0.0,1,0,0,1,'loss',2,NULL);
INSERT INTO "grade_moves" VALUES('c87f3d49552249a29fa891c037c9a7eb',5,'c3',0.0,1,0,0,1,'loss',2,NULL);
INSERT INTO "grade_moves" VALUES('dd350545bc3e484aa07ae10e186dbfa7',1,'c4',54.2,250,131,9,110,NULL,NULL,NULL);
INSERT INTO "grade_moves" VALUES('dd350545bc3e484aa07ae10e186dbfa7',1,'d3',48.2,250,114,13,123,NULL,NULL,NULL);
INSERT INTO "grade_moves" VALUES('dd350545bc3e484aa07ae10e186dbfa7',1,'e6',48.2,250,114,13,123,NULL,NULL,NULL);
INSERT INTO "grade_moves" VALUES('dd350545bc3e484aa07ae10e186dbfa7',1,'f5',48.0,250,115,10,125,NULL,NULL,NULL);
INSERT INTO "grade_moves" VALUES('e55aa8947d854758b61132955c65ced7',1,'a1',55.5406005859375,0,0,0,0,'draw',NULL,1);
INSERT INTO "grade_moves" VALUES('e55aa8947d854758b61132955c65ced7',1,'a2',4.434967041015625e+01,0,0,0,0,'draw',NULL,1);
INSERT INTO "grade_moves" VALUES('e55aa8947d854758b61132955c65ced7',1,'a3',5.61489868164062571036e+01,0,0,0,0,'draw',NULL,1);
INSERT INTO "grade_moves" VALUES('e55aa8947d854758b61132955c65ced7',1,'b1',44.69970703125,0,0,0,0,'draw',NULL,1);
INSERT INTO "grade_moves" VALUES('e55aa8947d854758b61132955c65ced7',1,'b2',52.724609375,0,0,0,0,'draw',NULL,1);
INSERT INTO "grade_moves" VALUES('e55aa8947d854758b61132955c65ced7',1,'b3',4.21740722656249928963e+01,0,0,0,0,'draw',NULL,1);
INSERT INTO "grade_moves" VALUES('e55aa8947d854758b61132955c65ced7',1,'c1',5.48245239257812428963e+01,0,0,0,0,'draw',NULL,1);
INSERT INTO "grade_moves" VALUES('e55aa8947d854758b61132955c65ced7',1,'c2',4.64489746093750071036e+01,0,0,0,0,'draw',NULL,1);
INSERT INTO "grade_moves" VALUES('e55aa8947d854758b61132955c65ced7',1,'c3',5.61245727539062428963e+01,0,0,0,0,'draw',NULL,1);
INSERT INTO "grade_moves" VALUES('e55aa8947d854758b61132955c65ced7',3,'a2',100.0,0,0,0,0,'win',5,1);
INSERT INTO "grade_moves" VALUES('e55aa8947d854758b61132955c65ced7',3,'a3',8.51995239257812642108e+01,0,0,0,0,'win',5,1);
INSERT INTO "grade_moves" VALUES('e55aa8947d854758b61132955c65ced7',3,'b1',8.69995117187499822364e+00,0,0,0,0,'loss',6,0);
INSERT INTO "grade_moves" VALUES('e55aa8947d854758b61132955c65ced7',3,'b2',50.0,0,0,0,0,'draw',NULL,0);
INSERT INTO "grade_moves" VALUES('e55aa8947d854758b61132955c65ced7',3,'b3',7.05639038085937357874e+01,0,0,0,0,'draw',NULL,0);
INSERT INTO "grade_moves" VALUES('e55aa8947d854758b61132955c65ced7',3,'c2',5.29498291015624928963e+01,0,0,0,0,'draw',NULL,0);
INSERT INTO "grade_moves" VALUES('e55aa8947d854758b61132955c65ced7',3,'c3',100.0,0,0,0,0,'win',5,1);
INSERT INTO "grade_moves" VALUES('e55aa8947d854758b61132955c65ced7',5,'a2',0.0,0,0,0,0,'loss',2,0);
INSERT INTO "grade_moves" VALUES('e55aa8947d854758b61132955c65ced7',5,'b2',100.0,0,0,0,0,'win',3,1);
INSERT INTO "grade_moves" VALUES('e55aa8947d854758b61132955c65ced7',5,'b3',0.0,0,0,0,0,'loss',2,0);
INSERT INTO "grade_moves" VALUES('e55aa8947d854758b61132955c65ced7',5,'c2',0.0,0,0,0,0,'loss',2,0);
INSERT INTO "grade_moves" VALUES('e55aa8947d854758b61132955c65ced7',5,'c3',0.0,0,0,0,0,'loss',2,0);
INSERT INTO "grade_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,'a1',75.0,118,70,37,11,NULL,NULL,NULL);
INSERT INTO "grade_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,'a2',6.016949152542373014e+01,118,45,52,21,NULL,NULL,NULL);
INSERT INTO "grade_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,'a3',50.0,57,0,57,0,'draw',NULL,NULL);
INSERT INTO "grade_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,'b1',5.97457627118644083461e+01,118,44,53,21,NULL,NULL,NULL);
INSERT INTO "grade_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,'b2',7.58474576271186435878e+01,118,62,55,1,NULL,NULL,NULL);
INSERT INTO "grade_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,'b3',5.76923076923076934025e+01,117,39,57,21,NULL,NULL,NULL);
INSERT INTO "grade_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,'c1',7.2033898305084747447e+01,118,62,46,10,NULL,NULL,NULL);
INSERT INTO "grade_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,'c2',5.80508474576271211748e+01,118,40,57,21,NULL,NULL,NULL);
INSERT INTO "grade_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,'c3',7.07627118644067820696e+01,118,58,51,9,NULL,NULL,NULL);
INSERT INTO "grade_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',3,'a1',50.0,175,0,175,0,'draw',NULL,NULL);
INSERT INTO "grade_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',3,'a2',5.59160305343511439008e+01,262,95,103,64,NULL,NULL,NULL);
INSERT INTO "grade_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',3,'a3',50.0,95,0,95,0,'draw',NULL,NULL);
INSERT INTO "grade_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',3,'b1',5.45801526717557265993e+01,262,93,100,69,NULL,NULL,NULL);
INSERT INTO "grade_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',3,'b3',50.0,61,0,61,0,'draw',NULL,NULL);
INSERT INTO "grade_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',3,'c1',50.0,92,0,92,0,'draw',NULL,NULL);
INSERT INTO "grade_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',3,'c2',50.0,53,0,53,0,'draw',NULL,NULL);
INSERT INTO "grade_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',5,'a2',0.0,1,0,0,1,'loss',2,NULL);
INSERT INTO "grade_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',5,'a3',0.0,1,0,0,1,'loss',2,NULL);
INSERT INTO "grade_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',5,'b1',50.0,996,0,996,0,'draw',NULL,NULL);
INSERT INTO "grade_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',5,'c1',0.0,1,0,0,1,'loss',2,NULL);
INSERT INTO "grade_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',5,'c2',0.0,1,0,0,1,'loss',2,NULL);
INSERT INTO "grade_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',7,'a2',0.0,1,0,0,1,'loss',2,NULL);
INSERT INTO "grade_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',7,'a3',50.0,998,0,998,0,'draw',NULL,NULL);
INSERT INTO "grade_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',7,'c2',0.0,1,0,0,1,'loss',2,NULL);
INSERT INTO "grade_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',9,'c2',50.0,1000,0,1000,0,'draw',NULL,NULL);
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
    graded_at TEXT NOT NULL, sound INTEGER, label TEXT,
    PRIMARY KEY (match_id, ply),
    FOREIGN KEY (match_id, ply) REFERENCES moves (match_id, ply)
);
INSERT INTO "grades" VALUES('385b1558369f4e5d9bd5462a8add2cd7',2,0.0,50.0,2,50.0,0,0,1,3057660197935384853,1,'2026-12-25T11:25:59.575+00:00',NULL,NULL);
INSERT INTO "grades" VALUES('385b1558369f4e5d9bd5462a8add2cd7',4,0.0,50.0,3,50.0,0,0,1,3360786762286473800,1,'2026-12-25T11:25:59.672+00:00',NULL,NULL);
INSERT INTO "grades" VALUES('385b1558369f4e5d9bd5462a8add2cd7',6,0.0,0.0,1,0.0,1,0,0,6313773843037784168,1,'2026-12-25T11:25:59.698+00:00',NULL,NULL);
INSERT INTO "grades" VALUES('ad06588cf03f4324911bb9b72941c93b',1,5.51366410931287447266e+01,5.51366410931287447266e+01,1,0.0,1,0,1,1256040507754334166,1,'2026-12-25T11:25:59.880+00:00',NULL,NULL);
INSERT INTO "grades" VALUES('c87f3d49552249a29fa891c037c9a7eb',1,6.99152542372881384818e+01,7.83898305084745743425e+01,4,8.47457627118643586072e+00,1,0,1,2183477478113370482,1,'2026-12-25T13:55:29.478+00:00',NULL,NULL);
INSERT INTO "grades" VALUES('c87f3d49552249a29fa891c037c9a7eb',3,5.93155893536121681108e+01,100.0,6,4.06844106463878318891e+01,0,0,1,3050947040627652099,1,'2026-12-25T13:55:29.503+00:00',NULL,NULL);
INSERT INTO "grades" VALUES('c87f3d49552249a29fa891c037c9a7eb',5,0.0,50.0,2,50.0,0,1,1,6152571062430718364,1,'2026-12-25T13:55:29.513+00:00',NULL,NULL);
INSERT INTO "grades" VALUES('1417c3ab62b54e85a7ddbf3f87df01a4',1,7.65765765765765706865e+01,7.65765765765765706865e+01,1,0.0,1,0,1,8831057355114269,1,'2026-12-25T13:55:29.549+00:00',NULL,NULL);
INSERT INTO "grades" VALUES('1417c3ab62b54e85a7ddbf3f87df01a4',3,50.0,69.140625,3,19.140625,0,1,1,485105605792594286,1,'2026-12-25T13:55:29.564+00:00',NULL,NULL);
INSERT INTO "grades" VALUES('1417c3ab62b54e85a7ddbf3f87df01a4',5,0.0,50.0,2,50.0,0,1,1,8704958542721781726,1,'2026-12-25T13:55:29.587+00:00',NULL,NULL);
INSERT INTO "grades" VALUES('4239cb4c227d4cb193771f336cc9c5d9',1,7.56756756756756772137e+01,7.74774774774774783753e+01,2,1.80180180180180116167e+00,1,0,1,197648244241665503,1,'2026-12-25T13:55:29.673+00:00',NULL,NULL);
INSERT INTO "grades" VALUES('b6706b34133d4b3b9026b2c78cb6b86b',1,7.33050847457627128287e+01,7.62711864406779653773e+01,3,2.96610169491525255125e+00,1,0,1,5371423248574174347,1,'2026-12-25T15:40:52.364+00:00',NULL,NULL);
INSERT INTO "grades" VALUES('b6706b34133d4b3b9026b2c78cb6b86b',3,5.88345864661654118768e+01,100.0,4,4.11654135338345881231e+01,0,0,1,2770371643396157234,1,'2026-12-25T15:40:52.364+00:00',NULL,NULL);
INSERT INTO "grades" VALUES('b6706b34133d4b3b9026b2c78cb6b86b',5,50.0,50.0,1,0.0,1,0,1,4150410104040011936,1,'2026-12-25T15:40:52.365+00:00',NULL,NULL);
INSERT INTO "grades" VALUES('b6706b34133d4b3b9026b2c78cb6b86b',7,50.0,50.0,1,0.0,1,0,1,8033304839385190684,1,'2026-12-25T15:40:52.365+00:00',NULL,NULL);
INSERT INTO "grades" VALUES('b6706b34133d4b3b9026b2c78cb6b86b',9,50.0,50.0,1,0.0,1,0,0,4596239678906856293,1,'2026-12-25T15:40:52.365+00:00',NULL,NULL);
INSERT INTO "grades" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,7.07627118644067820696e+01,7.58474576271186435878e+01,4,5.08474576271186151643e+00,1,0,1,4644645474920258497,1,'2026-12-25T15:40:52.357+00:00',NULL,NULL);
INSERT INTO "grades" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',3,50.0,5.59160305343511439008e+01,3,5.91603053435114389912e+00,1,1,1,8261953248660404090,1,'2026-12-25T15:40:52.358+00:00',NULL,NULL);
INSERT INTO "grades" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',5,50.0,50.0,1,0.0,1,0,1,4813212214198380943,1,'2026-12-25T15:40:52.358+00:00',NULL,NULL);
INSERT INTO "grades" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',7,50.0,50.0,1,0.0,1,0,1,2200521201348410420,1,'2026-12-25T15:40:52.358+00:00',NULL,NULL);
INSERT INTO "grades" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',9,50.0,50.0,1,0.0,1,0,0,5820584546290986755,1,'2026-12-25T15:40:52.359+00:00',NULL,NULL);
INSERT INTO "grades" VALUES('9d2e1b9c3bd84f31a14c9097f3bd8425',1,48.4,57.6,3,9.20000000000000284217e+00,1,0,1,1256040507754334166,1,'2026-12-25T18:24:50.985+00:00',NULL,NULL);
INSERT INTO "grades" VALUES('9d2e1b9c3bd84f31a14c9097f3bd8425',3,0.0,100.0,3,100.0,0,1,1,3557995317360829712,1,'2026-12-25T18:24:51.449+00:00',NULL,NULL);
INSERT INTO "grades" VALUES('9d2e1b9c3bd84f31a14c9097f3bd8425',5,0.0,0.0,1,0.0,1,0,0,8110961923799395776,1,'2026-12-25T18:24:51.902+00:00',NULL,NULL);
INSERT INTO "grades" VALUES('9d2e1b9c3bd84f31a14c9097f3bd8425',7,0.0,0.0,1,0.0,1,0,0,4881125843075303138,1,'2026-12-25T18:24:52.359+00:00',NULL,NULL);
INSERT INTO "grades" VALUES('dd350545bc3e484aa07ae10e186dbfa7',1,48.2,54.2,2,6.0,1,0,1,1256040507754334166,1,'2026-12-25T18:25:14.408+00:00',NULL,NULL);
INSERT INTO "grades" VALUES('783a32cc0e84446797f91ff0dae7d243',1,7.03389830508474602757e+01,7.28813559322033910348e+01,3,2.54237288135593075821e+00,1,0,1,333908346280833826,1,'2026-12-26T10:53:55.596+00:00',NULL,NULL);
INSERT INTO "grades" VALUES('e55aa8947d854758b61132955c65ced7',1,55.5406005859375,5.61489868164062571036e+01,3,0.60838623046876,1,0,0,1256040507754334166,1,'2026-12-26T21:07:53.366+00:00',1,'good');
INSERT INTO "grades" VALUES('e55aa8947d854758b61132955c65ced7',3,8.69995117187499822364e+00,100.0,7,91.300048828125,0,1,1,3557995317360829712,1,'2026-12-26T21:07:53.367+00:00',0,'blunder');
INSERT INTO "grades" VALUES('e55aa8947d854758b61132955c65ced7',5,0.0,100.0,2,100.0,0,0,1,8110961923799395776,1,'2026-12-26T21:07:53.367+00:00',0,'blunder');
INSERT INTO "grades" VALUES('1b372e617d4a42a4884ce9b7e9cc416e',3,100.0,100.0,1,0.0,1,0,1,5902120181260368686,1,'2026-12-26T21:07:53.471+00:00',NULL,NULL);
CREATE TABLE hindsight (
    match_id TEXT NOT NULL,
    grading TEXT NOT NULL,
    ply INTEGER NOT NULL,
    
    q REAL NOT NULL,
    best_q REAL NOT NULL,
    rank INTEGER NOT NULL,
    loss REAL NOT NULL,
    good INTEGER NOT NULL,
    mistake INTEGER NOT NULL,
    choice_matters INTEGER NOT NULL
,
    sound INTEGER,
    label TEXT NOT NULL,
    turning_point INTEGER NOT NULL,
    PRIMARY KEY (match_id, grading, ply),
    FOREIGN KEY (match_id, ply) REFERENCES moves (match_id, ply)
) WITHOUT ROWID;
INSERT INTO "hindsight" VALUES('e55aa8947d854758b61132955c65ced7','first',1,55.5406005859375,5.61489868164062571036e+01,3,0.60838623046876,1,0,0,1,'good',0);
INSERT INTO "hindsight" VALUES('e55aa8947d854758b61132955c65ced7','first',2,5.92529296874999911182e+00,4.58551635742187500008e+01,7,3.99298706054687500008e+01,0,0,1,0,'blunder',0);
INSERT INTO "hindsight" VALUES('e55aa8947d854758b61132955c65ced7','first',3,8.69995117187499822364e+00,100.0,7,91.300048828125,0,1,1,0,'blunder',0);
INSERT INTO "hindsight" VALUES('e55aa8947d854758b61132955c65ced7','first',4,0.0,100.0,6,100.0,0,0,1,0,'blunder',0);
INSERT INTO "hindsight" VALUES('e55aa8947d854758b61132955c65ced7','first',5,0.0,100.0,2,100.0,0,0,1,0,'blunder',1);
INSERT INTO "hindsight" VALUES('e55aa8947d854758b61132955c65ced7','first',6,100.0,100.0,1,0.0,1,0,0,1,'best',0);
CREATE TABLE job_results (
    job_id TEXT NOT NULL REFERENCES jobs (id),
    task INTEGER NOT NULL,
    result TEXT NOT NULL,
    finished_at TEXT NOT NULL,
    PRIMARY KEY (job_id, task)
);
INSERT INTO "job_results" VALUES('adce5b3b74bc03432add29ec66814e6a',0,'{"a_side": "first", "result": "first", "moves": ["c2", "a1", "a3", "c1", "b1", "c3", "b2", "b3", "a2"], "choices": 45, "a_seconds": 0.002517602999432711, "a_moves": 5, "b_seconds": 2.886500078602694e-05, "b_moves": 4}','2026-12-25T11:25:59.894+00:00');
INSERT INTO "job_results" VALUES('adce5b3b74bc03432add29ec66814e6a',1,'{"a_side": "second", "result": "first", "moves": ["b2", "b1", "c3", "a1", "c1", "a2", "a3"], "choices": 42, "a_seconds": 0.0013441259998216992, "a_moves": 3, "b_seconds": 2.6640000214683823e-05, "b_moves": 4}','2026-12-25T11:25:59.897+00:00');
INSERT INTO "job_results" VALUES('fe62a2bf401dccf504bcf3a350ac2f84',0,'{"score": 50, "length": 5, "moves": ["b2", "c3", "a3", "c1", "c2", "a2", "b1", "b3", "a1"]}','2026-12-25T15:40:52.385+00:00');
INSERT INTO "job_results" VALUES('fe62a2bf401dccf504bcf3a350ac2f84',1,'{"score": 100, "length": 3, "moves": ["b2", "c3", "b3", "c1", "b1"]}','2026-12-25T15:40:52.389+00:00');
INSERT INTO "job_results" VALUES('8b731832f2982048f4c906b1aad36423',1,'{"a_side": "second", "result": "first", "moves": ["(move c 1 c 2)", "(move a 4 a 3)", "(move a 1 a 2)", "(move b 4 b 3)", "(move c 2 b 3)", "(move c 4 b 3)", "(move a 2 b 3)", "(move a 3 a 2)", "(move b 1 a 2)", "(move d 4 d 3)", "(move b 3 b 4)"], "choices": 36, "a_seconds": 0.003341340005135862, "a_moves": 5, "b_seconds": 4.250199344824068e-05, "b_moves": 6}','2026-12-25T18:25:21.485+00:00');
INSERT INTO "job_results" VALUES('8b731832f2982048f4c906b1aad36423',0,'{"a_side": "first", "result": "first", "moves": ["(move a 1 a 2)", "(move a 4 a 3)", "(move c 1 c 2)", "(move b 4 b 3)", "(move c 2 b 3)", "(move c 4 c 3)", "(move b 3 b 4)"], "choices": 25, "a_seconds": 0.004720961005659774, "a_moves": 4, "b_seconds": 3.182699947501533e-05, "b_moves": 3}','2026-12-25T18:25:21.485+00:00');
INSERT INTO "job_results" VALUES('7033cc7033831b44b13eacda7c792349',0,'{"a_side": "first", "result": "first", "moves": ["b2", "c1", "c2", "b3", "a1", "c3", "a2"], "choices": 42, "a_seconds": 0.0024502480009687133, "a_moves": 4, "b_seconds": 0.006054697001673048, "b_moves": 3}','2026-12-25T18:25:34.594+00:00');
INSERT INTO "job_results" VALUES('7033cc7033831b44b13eacda7c792349',1,'{"a_side": "second", "result": "draw", "moves": ["c1", "a3", "c2", "c3", "b3", "a2", "a1", "b1", "b2"], "choices": 45, "a_seconds": 0.005469029001687886, "a_moves": 4, "b_seconds": 0.0023408050037687644, "b_moves": 5}','2026-12-25T18:25:34.605+00:00');
INSERT INTO "job_results" VALUES('9c7c2e1292646d9cca1c6170264d08f7',0,'{"first_failure": 2, "games": 20, "failures": 8, "seconds": 0.0007467049999998476, "positions": 52, "findings": [{"feature": "never-loses", "cause": "it left an immediate loss unblocked", "seat": "first", "moves": ["c1", "b2", "b1", "a3", "a1"], "fault_at": 4, "detail": "a1 holds the draw", "games": 8, "seed": 938347183}]}','2026-12-25T18:26:14.708+00:00');
INSERT INTO "job_results" VALUES('47b3c249089e6db667980a08f8898ce0',0,'{"setting": 0, "manual": {"genes": [600.0, 1000.0, 800.0, 1400.0, 3.0, 8.0, 1.0, 3.0, 2.0, 5.0, 0.7, 0.3, 1000.0, 1400.0, 500.0, 40.0, 120.0, 80.0, 1.0, 0.5, 1.0, 0.5], "fitness": 1.5935337015919222, "wins": 7, "fresh_fitness": 1.591675, "fresh_win_rate": 70.0}, "first": {"genes": [2166.894726066829, 2723.625014424354, 1600.9711383595136, 2482.861636104798, 4.94367929427203, 60.008139134493, 0.2527845820012753, 3.9330722247418515, 3.044342891324053, 7.196448841077587, 0.8340864954236342, 0.4464110299843904, 1989.6485562378225, 1515.4179669353125, 562.4793124660728, 62.66120133856712, 23.626840477550672, 104.41150459365437, 4.68260957446126, 1.137865829351123, 3.876139344706364, 1.4892434626620406], "fitness": 1.4686439624749652, "wins": 6, "fresh_fitness": 1.3637000000000001, "fresh_win_rate": 50.0}, "best": {"genes": [2166.894726066829, 2723.625014424354, 1600.9711383595136, 2482.861636104798, 4.94367929427203, 60.008139134493, 0.2527845820012753, 3.9330722247418515, 3.044342891324053, 7.196448841077587, 0.8340864954236342, 0.4464110299843904, 1989.6485562378225, 1515.4179669353125, 562.4793124660728, 62.66120133856712, 23.626840477550672, 104.41150459365437, 4.68260957446126, 1.137865829351123, 3.876139344706364, 1.4892434626620406], "fitness": 1.4686439624749652, "wins": 6, "fresh_fitness": 1.3637000000000001, "fresh_win_rate": 50.0}, "fitness": [1.468644, 1.468644], "wins": [6, 6]}','2026-12-25T18:26:58.470+00:00');
INSERT INTO "job_results" VALUES('47b3c249089e6db667980a08f8898ce0',1,'{"setting": 0, "manual": {"genes": [600.0, 1000.0, 800.0, 1400.0, 3.0, 8.0, 1.0, 3.0, 2.0, 5.0, 0.7, 0.3, 1000.0, 1400.0, 500.0, 40.0, 120.0, 80.0, 1.0, 0.5, 1.0, 0.5], "fitness": 1.5935337015919222, "wins": 7, "fresh_fitness": 1.591675, "fresh_win_rate": 70.0}, "first": {"genes": [839.5565105387506, 2448.1419590560645, 1180.054102201293, 2671.112075558244, 23.234581781875143, 72.27038999581866, 1.6678344680958113, 1.9942349508913009, 1.8651522436281018, 3.2541059219106643, 0.15898506838244142, 0.361215827636457, 1077.177688674406, 2307.1030833520954, 273.0204708033714, 18.910539580362965, 102.22495930661276, 19.6719465464234, 3.608454840072981, 0.4574907074278094, 3.688544493199136, 1.0976829032953743], "fitness": 1.4313796828025933, "wins": 6, "fresh_fitness": 1.361282651602293, "fresh_win_rate": 50.0}, "best": {"genes": [839.5565105387506, 2448.1419590560645, 1180.054102201293, 2671.112075558244, 23.234581781875143, 72.27038999581866, 1.6678344680958113, 1.9942349508913009, 1.8651522436281018, 3.2541059219106643, 0.15898506838244142, 0.361215827636457, 1077.177688674406, 2307.1030833520954, 273.0204708033714, 18.910539580362965, 102.22495930661276, 19.6719465464234, 3.608454840072981, 0.4574907074278094, 3.688544493199136, 1.0976829032953743], "fitness": 1.4313796828025933, "wins": 6, "fresh_fitness": 1.361282651602293, "fresh_win_rate": 50.0}, "fitness": [1.43138, 1.43138], "wins": [6, 6]}','2026-12-25T18:26:58.491+00:00');
INSERT INTO "job_results" VALUES('8dfdc04d5532f11bd2f4829c36e82730',0,'{"rounds": [{"setting": {"klingons": 15, "stardates": 40, "bases": 3}, "win_rate": 80.0}, {"setting": {"klingons": 32, "stardates": 49, "bases": 3}, "win_rate": 50.0}], "setting": {"klingons": 32, "stardates": 49, "bases": 3}, "win_rate": 50.0, "manual": {"genes": [600.0, 1000.0, 800.0, 1400.0, 3.0, 8.0, 1.0, 3.0, 2.0, 5.0, 0.7, 0.3, 1000.0, 1400.0, 500.0, 40.0, 120.0, 80.0, 1.0, 0.5, 1.0, 0.5], "fitness": 1.215765306122449, "wins": 1, "fresh_fitness": 0.8623883596352275, "fresh_win_rate": 10.0}, "best": {"genes": [600.0, 1000.0000000000001, 800.0, 1400.0, 3.0, 8.0, 0.9999999999999998, 3.0, 2.0, 5.0, 0.7, 0.3, 1000.0, 1400.0, 500.0, 40.0, 120.0, 80.0, 1.0, 0.5, 1.0, 0.5], "fitness": 1.215765306122449, "wins": 1, "fresh_fitness": 0.9046511147372684, "fresh_win_rate": 20.0}}','2026-12-25T18:27:03.838+00:00');
INSERT INTO "job_results" VALUES('aefc4bef5b4630689ca60fde4996913e',0,'{"run": 0, "shift": "none", "history": {"lowest": [0.03839, 0.07492], "mean": [0.26679, 0.22008], "peak": [0.38791, 0.37319], "score": [0.28125, 0.25]}, "coefficients": [0.6, 0.1, 0.29, 0.01], "weights": [1.0, -0.20231713047983177, 0.014449235228241404, -0.0044024700182673845, 0.3686715948257267, -0.004942463142507229, 0.7939195288163187, 0.052242691766128765, 0.004321599163655486, -0.971500908536114], "final_score": 0.25, "judged": {"wins": 5, "draws": 2, "losses": 13, "seconds": 0.00018496399934520014}}','2026-12-25T18:27:09.201+00:00');
INSERT INTO "job_results" VALUES('b66dd71fb4eefaa6b03232a7acc03f2e',0,'{"wins": 8, "draws": 0, "losses": 2, "seconds": 0.004245226999046281}','2026-12-25T18:27:12.646+00:00');
INSERT INTO "job_results" VALUES('d93cdd7d15fc2e7eed371209484e9952',0,'{"alternative": 0, "item": "pumpkin_pie", "seed": 965495232, "fault": "wrong-count", "recipe": {"egg": 1, "pumpkin": 2, "sugar": 1}, "exact": false, "reason": null, "about": [], "finding": {"kind": "wrong-count", "cause": "With 1 egg, 1 pumpkin, 1 sugar, crafting pumpkin_pie does nothing. It should leave 1 pumpkin_pie. It also takes 1 pumpkin.", "steps": ["walk to 8,4", "pick up sugar", "walk to 9,3", "pick up egg", "walk to 9,2", "pick up pumpkin", "craft pumpkin_pie"], "actions": [["move", "north"], ["move", "north"], ["move", "east"], ["move", "east"], ["pick_up", "sugar"], ["move", "north"], ["move", "east"], ["pick_up", "egg"], ["move", "north"], ["pick_up", "pumpkin"], ["craft", "pumpkin_pie"]]}, "book": {"pumpkin": 1, "sugar": 1, "egg": 1}, "map": {"heights": [[5, 6, 6, 7, 7, 7, 7, 7, 7, 7, 6, 6], [3, 3, 3, 4, 4, 5, 5, 5, 4, 4, 3, 3], [3, 3, 3, 4, 4, 5, 5, 5, 4, 4, 3, 3], [6, 3, 6, 7, 8, 8, 5, 5, 4, 5, 3, 3], [7, 3, 3, 5, 6, 5, 6, 5, 5, 6, 4, 4], [8, 3, 3, 3, 5, 4, 5, 4, 4, 4, 3, 3], [8, 3, 3, 3, 4, 3, 4, 4, 4, 8, 3, 3], [5, 4, 3, 3, 4, 3, 4, 4, 4, 10, 3, 3], [5, 4, 4, 3, 4, 4, 5, 6, 6, 12, 4, 4], [4, 2, 2, 2, 2, 3, 3, 3, 3, 9, 3, 3], [3, 2, 1, 2, 5, 5, 6, 9, 6, 12, 6, 5], [3, 1, 1, 1, 2, 2, 5, 8, 5, 11, 2, 2]], "items": [[11, 6, "pumpkin"], [9, 3, "egg"], [2, 4, "egg"], [10, 8, "egg"], [8, 4, "sugar"], [11, 3, "pumpkin"], [5, 2, "coal"], [6, 1, "sugar"], [9, 2, "pumpkin"], [2, 10, "coal"], [10, 3, "coal"], [1, 8, "sugar"]], "start": [6, 6], "routes": [[[6, 6], [6, 5], [6, 4], [7, 4], [8, 4], [8, 3], [9, 3], [9, 2]]]}, "ticks": 103, "seconds": 0.017225867999513866}','2026-12-25T18:27:15.058+00:00');
INSERT INTO "job_results" VALUES('3d7264166b917d62bf924a221c865122',0,'{"paper 100 10 3 p1": [10193, true], "ddmin 100 10 3 p1": [185, true], "paper 150 10 3 p1": [6384, true], "ddmin 150 10 3 p1": [163, true], "paper 200 10 3 p1": [5706, true], "ddmin 200 10 3 p1": [137, true], "paper 250 10 3 p1": [5142, true], "ddmin 250 10 3 p1": [112, true], "paper 300 10 3 p1": [4407, true], "ddmin 300 10 3 p1": [111, true], "paper 100 10 3 p2": [16104, true], "ddmin 100 10 3 p2": [185, true], "paper 150 10 3 p2": [8290, true], "ddmin 150 10 3 p2": [163, true], "paper 200 10 3 p2": [6270, true], "ddmin 200 10 3 p2": [137, true], "paper 250 10 3 p2": [6068, true], "ddmin 250 10 3 p2": [112, true], "paper 300 10 3 p2": [6154, true], "ddmin 300 10 3 p2": [111, true], "paper 100 5 3 p1": [4492, true], "ddmin 100 5 3 p1": [97, true], "paper 100 7 3 p1": [6185, true], "ddmin 100 7 3 p1": [138, true], "paper 300 5 3 p1": [3322, true], "ddmin 300 5 3 p1": [60, true], "paper 300 7 3 p1": [2652, true], "ddmin 300 7 3 p1": [87, true], "paper 200 7 2 p1": [4517, true], "ddmin 200 7 2 p1": [78, true], "paper 200 7 3 p1": [3870, true], "ddmin 200 7 3 p1": [102, true], "paper 200 7 4 p1": [3823, true], "ddmin 200 7 4 p1": [118, true], "open reward 1": true, "open reward 2": true, "open reward 3": true, "open distance 100": true, "open distance 200": true, "open distance 400": true, "open check": "passed", "sealed reward 1": false, "sealed reward 2": false, "sealed reward 3": false, "sealed distance 100": false, "sealed distance 200": false, "sealed distance 400": false, "sealed check": "unreachable", "half sealed reward 1": false, "half sealed reward 2": true, "half sealed reward 3": true, "half sealed distance 100": false, "half sealed distance 200": false, "half sealed distance 400": true, "half sealed check": "passed"}','2026-12-25T18:27:18.438+00:00');
CREATE TABLE jobs (
    id TEXT PRIMARY KEY NOT NULL,
    kind TEXT NOT NULL,
    recipe TEXT NOT NULL,
    program_version TEXT NOT NULL,
    started_at TEXT NOT NULL
);
INSERT INTO "jobs" VALUES('adce5b3b74bc03432add29ec66814e6a','arena','{"a": {"kind": "engine", "settings": {"budget": {"seconds": null, "simulations": 3}, "exploration": 0.55, "profile": "strong", "reuse_tree": true, "threads": 1}}, "b": {"kind": "random", "settings": null}, "effort": 48, "game": "tictactoe", "opening": 0, "prune": true, "rules_version": 1, "search_version": 1, "seed": 0, "sources": "9c79a11151abb195970de871c63ab456", "turn_length": 1}','0.1.0','2026-12-25T11:25:59.888+00:00');
INSERT INTO "jobs" VALUES('fe62a2bf401dccf504bcf3a350ac2f84','baseline','{"kind": "live", "rules_version": 1, "search_version": 1, "seed": 0, "setting": {"adviser": {"engine": "classic", "simulations": 300}, "game": "tictactoe", "opponent": {"engine": "classic", "simulations": 60}, "side": "first"}, "study": "tiny"}','0.1.0','2026-12-25T15:40:52.378+00:00');
INSERT INTO "jobs" VALUES('8b731832f2982048f4c906b1aad36423','arena','{"a": {"evaluator": null, "kind": "engine", "settings": {"budget": {"seconds": null, "simulations": 8}, "exploration": 0.7, "profile": "strong", "reuse_tree": true, "threads": 1}}, "b": {"evaluator": null, "kind": "random", "settings": null}, "effort": 8, "game": "hexapawn@6582b0491708", "opening": 0, "prune": false, "rules_version": 1, "search_version": 1, "seed": 0, "sources": "4cb9a239409798dbf2e637deb166541e", "turn_length": 1}','0.1.0','2026-12-25T18:25:18.064+00:00');
INSERT INTO "jobs" VALUES('7033cc7033831b44b13eacda7c792349','balance','{"a": {"evaluator": null, "kind": "engine", "settings": {"budget": {"seconds": null, "simulations": 20}, "exploration": 1.0, "profile": "classic", "reuse_tree": false, "threads": 1}}, "b": {"evaluator": null, "kind": "engine", "settings": {"budget": {"seconds": null, "simulations": 20}, "exploration": 1.0, "profile": "classic", "reuse_tree": false, "threads": 1}}, "effort": 48, "game": "tictactoe", "opening": 0, "prune": true, "rules_version": 1, "search_version": 1, "seed": 0, "sources": "9c79a11151abb195f2e637deb166541e", "turn_length": 1}','0.1.0','2026-12-25T18:25:32.757+00:00');
INSERT INTO "jobs" VALUES('9c7c2e1292646d9cca1c6170264d08f7','hunt','{"agent": "random", "bug": 3, "features": ["never-loses", "legal", "in-time", "no-crash"], "files": "e3b0c44298fc1c14", "folder": "", "game": "tictactoe", "games": 20, "seats": ["first"], "seed": 0, "sources": "9c79a11151abb195ca07c4fe75c0ae99f2e637deb166541e", "target": "no-loss", "timeout": 2.0, "xcs": {"alpha": 0.1, "beta": 0.05, "chi": 0.5, "curiosity": 0.25, "delta": 0.1, "draw_reward": 0.0, "epsilon_0": 10.0, "ga_subsumption": true, "gamma": 0.95, "half_life": 150.0, "initial_error": 0.0, "initial_fitness": 0.01, "initial_prediction": 100.0, "mu": 0.01, "nu": 5, "p_explore": 0.005, "p_hash": 0.0, "set_subsumption": false, "size": 4000, "theta_del": 20, "theta_ga": 400.0, "theta_sub": 20}}','0.1.0','2026-12-25T18:26:11.695+00:00');
INSERT INTO "jobs" VALUES('47b3c249089e6db667980a08f8898ce0','tune','{"fresh": 10, "game": "startrek", "generations": 2, "genes": [{"high": 3000.0, "kind": "peak", "low": 0.0, "owner": "shield", "term": "LOW", "written": 600.0}, {"high": 3000.0, "kind": "peak", "low": 0.0, "owner": "shield", "term": "HIGH", "written": 1000.0}, {"high": 3000.0, "kind": "peak", "low": 0.0, "owner": "energy", "term": "LOW", "written": 800.0}, {"high": 3000.0, "kind": "peak", "low": 0.0, "owner": "energy", "term": "HIGH", "written": 1400.0}, {"high": 100.0, "kind": "peak", "low": 0.0, "owner": "time_left", "term": "LOW", "written": 3.0}, {"high": 100.0, "kind": "peak", "low": 0.0, "owner": "time_left", "term": "HIGH", "written": 8.0}, {"high": 5.0, "kind": "peak", "low": 0.0, "owner": "unknown_bases", "term": "LOW", "written": 1.0}, {"high": 5.0, "kind": "peak", "low": 0.0, "owner": "unknown_bases", "term": "HIGH", "written": 3.0}, {"high": 8.0, "kind": "peak", "low": 0.0, "owner": "klingon_distance", "term": "LOW", "written": 2.0}, {"high": 8.0, "kind": "peak", "low": 0.0, "owner": "klingon_distance", "term": "HIGH", "written": 5.0}, {"high": 1.0, "kind": "weight", "low": 0.0, "owner": "torpedo", "term": "", "written": 0.7}, {"high": 1.0, "kind": "weight", "low": 0.0, "owner": "phaser", "term": "", "written": 0.3}, {"high": 3000.0, "kind": "amount", "low": 100.0, "owner": "shield_one", "term": "", "written": 1000.0}, {"high": 3000.0, "kind": "amount", "low": 100.0, "owner": "shield_many", "term": "", "written": 1400.0}, {"high": 2000.0, "kind": "amount", "low": 200.0, "owner": "reserve", "term": "", "written": 500.0}, {"high": 100.0, "kind": "amount", "low": 10.0, "owner": "phaser_weakened", "term": "", "written": 40.0}, {"high": 200.0, "kind": "amount", "low": 10.0, "owner": "phaser_one", "term": "", "written": 120.0}, {"high": 200.0, "kind": "amount", "low": 10.0, "owner": "phaser_many", "term": "", "written": 80.0}, {"high": 6.0, "kind": "amount", "low": 0.0, "owner": "detour", "term": "", "written": 1.0}, {"high": 2.0, "kind": "amount", "low": 0.0, "owner": "outlying", "term": "", "written": 0.5}, {"high": 4.0, "kind": "amount", "low": 0.0, "owner": "rim", "term": "", "written": 1.0}, {"high": 2.0, "kind": "amount", "low": 0.0, "owner": "tidiness", "term": "", "written": 0.5}], "individuals": 5, "noun": "galaxies", "parameters": ["klingons", "stardates", "bases"], "seed": 0, "settings": [{"bases": 3, "klingons": 15, "stardates": 40}], "tables": "# A player of Star Trek. `tandem tables startrek` explains each name.\nformat = 1\n\n# Two peaks make LOW and HIGH, and three make LOW, MEDIUM and HIGH.\n[inputs]\nshield = { range = [0, 3000], peaks = [600, 1000] }\nenergy = { range = [0, 3000], peaks = [800, 1400] }\ntime_left = { range = [0, 100], peaks = [3, 8] }\nunknown_bases = { range = [0, 5], peaks = [1, 3] }\nklingon_distance = { range = [0, 8], peaks = [2, 5] }\n\n# How a rule with & shares its strength.\n[weights]\ntorpedo = 0.7\nphaser = 0.3\n\n[amounts]\nshield_one = { range = [100, 3000], value = 1000 }\nshield_many = { range = [100, 3000], value = 1400 }\nreserve = { range = [200, 2000], value = 500 }\nphaser_weakened = { range = [10, 100], value = 40 }\nphaser_one = { range = [10, 200], value = 120 }\nphaser_many = { range = [10, 200], value = 80 }\ndetour = { range = [0, 6], value = 1 }\noutlying = { range = [0, 2], value = 0.5 }\nrim = { range = [0, 4], value = 1 }\ntidiness = { range = [0, 2], value = 0.5 }\n\n# What follows `else` gets the rule''s vote when all before it are disabled.\n[tables]\nMAIN = \"\"\"\nscan_due  shield  klingon_here  decision\nyes       any     any           scan\nno        LOW     yes           raise_shields else ATTACK\nno        LOW     no            raise_shields else NAVIGATE\nno        HIGH    yes           ATTACK\nno        HIGH    no            NAVIGATE\n\"\"\"\n\nATTACK = \"\"\"\nclear_shot  outnumbered  energy  decision\nyes         no           HIGH    torpedo & phaser else NAVIGATE\nyes         yes          HIGH    torpedo & phaser else manoeuvre else NAVIGATE\nyes         any          LOW     torpedo else phaser else NAVIGATE\nno          any          HIGH    phaser else manoeuvre else NAVIGATE\nno          no           LOW     manoeuvre else phaser else NAVIGATE\nno          yes          LOW     phaser else manoeuvre else NAVIGATE\n\"\"\"\n\nNAVIGATE = \"\"\"\ncrippled  base_near  underarmed  energy  time_left  decision\nyes       yes        any         any     any        TO_STARBASE else TO_KLINGON\nyes       no         yes         LOW     any        TO_STARBASE else TO_KLINGON\nyes       no         no          LOW     any        TO_KLINGON\nyes       no         any         HIGH    any        TO_KLINGON\nno        yes        yes         any     HIGH       TO_STARBASE else TO_KLINGON\nno        no         yes         LOW     HIGH       TO_STARBASE else TO_KLINGON\nno        no         yes         HIGH    HIGH       TO_KLINGON\nno        any        yes         any     LOW        TO_KLINGON\nno        any        no          any     any        TO_KLINGON\n\"\"\"\n\nTO_STARBASE = \"\"\"\ndocked  base_here  base_near  unknown_bases  decision\nyes     any        any        any            repair\nno      yes        any        any            dock\nno      no         yes        any            go_to_starbase\nno      no         no         LOW            go_to_starbase else seek_starbase\nno      no         no         HIGH           seek_starbase else go_to_starbase\n\"\"\"\n\nTO_KLINGON = \"\"\"\nklingon_distance  decision\nLOW               go_to_klingon else explore else wait\nHIGH              explore else go_to_klingon else wait\n\"\"\"\n", "training": 10, "version": "1"}','0.1.0','2026-12-25T18:26:55.490+00:00');
INSERT INTO "jobs" VALUES('8dfdc04d5532f11bd2f4829c36e82730','difficulty','{"bounds": {"bases": [1, 5], "klingons": [1, 60], "stardates": [5, 100]}, "fresh": 10, "game": "startrek", "generations": 1, "genes": [{"high": 3000.0, "kind": "peak", "low": 0.0, "owner": "shield", "term": "LOW", "written": 600.0}, {"high": 3000.0, "kind": "peak", "low": 0.0, "owner": "shield", "term": "HIGH", "written": 1000.0}, {"high": 3000.0, "kind": "peak", "low": 0.0, "owner": "energy", "term": "LOW", "written": 800.0}, {"high": 3000.0, "kind": "peak", "low": 0.0, "owner": "energy", "term": "HIGH", "written": 1400.0}, {"high": 100.0, "kind": "peak", "low": 0.0, "owner": "time_left", "term": "LOW", "written": 3.0}, {"high": 100.0, "kind": "peak", "low": 0.0, "owner": "time_left", "term": "HIGH", "written": 8.0}, {"high": 5.0, "kind": "peak", "low": 0.0, "owner": "unknown_bases", "term": "LOW", "written": 1.0}, {"high": 5.0, "kind": "peak", "low": 0.0, "owner": "unknown_bases", "term": "HIGH", "written": 3.0}, {"high": 8.0, "kind": "peak", "low": 0.0, "owner": "klingon_distance", "term": "LOW", "written": 2.0}, {"high": 8.0, "kind": "peak", "low": 0.0, "owner": "klingon_distance", "term": "HIGH", "written": 5.0}, {"high": 1.0, "kind": "weight", "low": 0.0, "owner": "torpedo", "term": "", "written": 0.7}, {"high": 1.0, "kind": "weight", "low": 0.0, "owner": "phaser", "term": "", "written": 0.3}, {"high": 3000.0, "kind": "amount", "low": 100.0, "owner": "shield_one", "term": "", "written": 1000.0}, {"high": 3000.0, "kind": "amount", "low": 100.0, "owner": "shield_many", "term": "", "written": 1400.0}, {"high": 2000.0, "kind": "amount", "low": 200.0, "owner": "reserve", "term": "", "written": 500.0}, {"high": 100.0, "kind": "amount", "low": 10.0, "owner": "phaser_weakened", "term": "", "written": 40.0}, {"high": 200.0, "kind": "amount", "low": 10.0, "owner": "phaser_one", "term": "", "written": 120.0}, {"high": 200.0, "kind": "amount", "low": 10.0, "owner": "phaser_many", "term": "", "written": 80.0}, {"high": 6.0, "kind": "amount", "low": 0.0, "owner": "detour", "term": "", "written": 1.0}, {"high": 2.0, "kind": "amount", "low": 0.0, "owner": "outlying", "term": "", "written": 0.5}, {"high": 4.0, "kind": "amount", "low": 0.0, "owner": "rim", "term": "", "written": 1.0}, {"high": 2.0, "kind": "amount", "low": 0.0, "owner": "tidiness", "term": "", "written": 0.5}], "individuals": 5, "noun": "galaxies", "parameters": ["klingons", "stardates", "bases"], "seed": 0, "tables": "# A player of Star Trek. `tandem tables startrek` explains each name.\nformat = 1\n\n# Two peaks make LOW and HIGH, and three make LOW, MEDIUM and HIGH.\n[inputs]\nshield = { range = [0, 3000], peaks = [600, 1000] }\nenergy = { range = [0, 3000], peaks = [800, 1400] }\ntime_left = { range = [0, 100], peaks = [3, 8] }\nunknown_bases = { range = [0, 5], peaks = [1, 3] }\nklingon_distance = { range = [0, 8], peaks = [2, 5] }\n\n# How a rule with & shares its strength.\n[weights]\ntorpedo = 0.7\nphaser = 0.3\n\n[amounts]\nshield_one = { range = [100, 3000], value = 1000 }\nshield_many = { range = [100, 3000], value = 1400 }\nreserve = { range = [200, 2000], value = 500 }\nphaser_weakened = { range = [10, 100], value = 40 }\nphaser_one = { range = [10, 200], value = 120 }\nphaser_many = { range = [10, 200], value = 80 }\ndetour = { range = [0, 6], value = 1 }\noutlying = { range = [0, 2], value = 0.5 }\nrim = { range = [0, 4], value = 1 }\ntidiness = { range = [0, 2], value = 0.5 }\n\n# What follows `else` gets the rule''s vote when all before it are disabled.\n[tables]\nMAIN = \"\"\"\nscan_due  shield  klingon_here  decision\nyes       any     any           scan\nno        LOW     yes           raise_shields else ATTACK\nno        LOW     no            raise_shields else NAVIGATE\nno        HIGH    yes           ATTACK\nno        HIGH    no            NAVIGATE\n\"\"\"\n\nATTACK = \"\"\"\nclear_shot  outnumbered  energy  decision\nyes         no           HIGH    torpedo & phaser else NAVIGATE\nyes         yes          HIGH    torpedo & phaser else manoeuvre else NAVIGATE\nyes         any          LOW     torpedo else phaser else NAVIGATE\nno          any          HIGH    phaser else manoeuvre else NAVIGATE\nno          no           LOW     manoeuvre else phaser else NAVIGATE\nno          yes          LOW     phaser else manoeuvre else NAVIGATE\n\"\"\"\n\nNAVIGATE = \"\"\"\ncrippled  base_near  underarmed  energy  time_left  decision\nyes       yes        any         any     any        TO_STARBASE else TO_KLINGON\nyes       no         yes         LOW     any        TO_STARBASE else TO_KLINGON\nyes       no         no          LOW     any        TO_KLINGON\nyes       no         any         HIGH    any        TO_KLINGON\nno        yes        yes         any     HIGH       TO_STARBASE else TO_KLINGON\nno        no         yes         LOW     HIGH       TO_STARBASE else TO_KLINGON\nno        no         yes         HIGH    HIGH       TO_KLINGON\nno        any        yes         any     LOW        TO_KLINGON\nno        any        no          any     any        TO_KLINGON\n\"\"\"\n\nTO_STARBASE = \"\"\"\ndocked  base_here  base_near  unknown_bases  decision\nyes     any        any        any            repair\nno      yes        any        any            dock\nno      no         yes        any            go_to_starbase\nno      no         no         LOW            go_to_starbase else seek_starbase\nno      no         no         HIGH           seek_starbase else go_to_starbase\n\"\"\"\n\nTO_KLINGON = \"\"\"\nklingon_distance  decision\nLOW               go_to_klingon else explore else wait\nHIGH              explore else go_to_klingon else wait\n\"\"\"\n", "training": 2, "version": "1", "wanted": 50.0}','0.1.0','2026-12-25T18:26:59.368+00:00');
INSERT INTO "jobs" VALUES('aefc4bef5b4630689ca60fde4996913e','evolve','{"coefficients": [0.6, 0.1, 0.29, 0.01], "depth": 1, "game": "reversi", "games": 4, "generations": 2, "genome": "squares", "individuals": 4, "judging_games": 20, "keep": 2, "mutation": 0.2, "seed": 0, "shifts": ["none"], "sources": "c2698991513143826fd4d29ca2296a59", "version": 1}','0.1.0','2026-12-25T18:27:06.788+00:00');
INSERT INTO "jobs" VALUES('b66dd71fb4eefaa6b03232a7acc03f2e','judge','{"game": "reversi", "games": 10, "names": ["heuristic", "random"], "player": {"depth": 1, "game": "reversi", "weights": [1.0, -0.25, 0.1, 0.05, -0.25, 0.01, 0.01, 0.05, 0.02, 0.01]}, "rival": {"depth": 1, "game": "reversi", "weights": [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0]}, "seed": 0, "sources": "c2698991513143826fd4d29ca2296a59"}','0.1.0','2026-12-25T18:27:10.027+00:00');
INSERT INTO "jobs" VALUES('d93cdd7d15fc2e7eed371209484e9952','craft','{"agent": "ddmin", "book": "7346d681144a6bb0", "book_recipes": 10, "faults": ["wrong-count"], "game": "Tandem''s book", "item": "pumpkin_pie", "mission": {"depth": 12, "items": 12, "types": 4, "width": 12}, "seed": 0, "unnamed": [], "version": 1, "world": null}','0.1.0','2026-12-25T18:27:13.497+00:00');
INSERT INTO "jobs" VALUES('3d7264166b917d62bf924a221c865122','craft-experiment','{"book": "7346d681144a6bb0", "game": "Tandem''s book", "seed": 0, "version": 1}','0.1.0','2026-12-25T18:27:15.341+00:00');
CREATE TABLE local (
    key TEXT PRIMARY KEY NOT NULL,
    value TEXT NOT NULL
);
INSERT INTO "local" VALUES('protocol_text','title = "Playing with an adviser"
name = "tiny"

[design]
games = ["tictactoe"]
condition_order = "latin"
side = "first"

[opponent]
engine = "classic"
simulations = 60

[adviser]
engine = "classic"
simulations = 300

[[conditions]]
name = "assisted"
assisted = true
steering = ["disable"]
advice = "after-first-choice"

[[conditions]]
name = "alone"
assisted = false

[[groups]]
name = "all"
matches = ["assisted", "alone"]

[texts]
consent = "May we?"
instructions = "You will read the rules of a game, answer a few questions about them, and then play it against the computer.\n\nPlay as well as you can. There is no time limit, and the computer may be hard to beat. Please do not talk to other participants or use any other help.\n\nClick on the board to move, or choose a move from the list beside it and press Play.\n"
rest = "Rest your eyes and stretch, for as long as you like."
farewell = "That is all for this sitting. Please tell the experimenter, and keep your code for next time."
thanks = "That was the last step. Thank you for taking part! Please tell the experimenter that you have finished."

[[checks]]
name = "ok"
text = "Ready?"
choices = ["No", "Yes"]
answer = "Yes"

[[questionnaires]]
name = "after"
title = "Afterwards"
when = "end"

[[questionnaires.questions]]
name = "comment"
text = "Any comment?"
kind = "text"

[[questionnaires.questions]]
name = "fun"
text = "Fun?"
kind = "scale"
low = 1
high = 5

[lab]
pin = "0420"

[referee]
simulations = 1000
');
INSERT INTO "local" VALUES('computers','1');
INSERT INTO "local" VALUES('protocol_path','study.toml');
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
INSERT INTO "matches" VALUES('385b1558369f4e5d9bd5462a8add2cd7','tictactoe',1,'0.1.0','second',0,1,'2026-12-25T11:25:59.524+00:00','2026-12-25T11:25:59.566+00:00','first',0);
INSERT INTO "matches" VALUES('ad06588cf03f4324911bb9b72941c93b','connect4',1,'0.1.0','first',1,1,'2026-12-25T11:25:59.643+00:00',NULL,NULL,0);
INSERT INTO "matches" VALUES('c87f3d49552249a29fa891c037c9a7eb','tictactoe',1,'0.1.0','first',1,8732981230135493604,'2026-12-25T13:55:29.442+00:00','2026-12-25T13:55:29.511+00:00','second',0);
INSERT INTO "matches" VALUES('1417c3ab62b54e85a7ddbf3f87df01a4','tictactoe',1,'0.1.0','first',0,6749655837333523546,'2026-12-25T13:55:29.534+00:00','2026-12-25T13:55:29.577+00:00','second',0);
INSERT INTO "matches" VALUES('4239cb4c227d4cb193771f336cc9c5d9','tictactoe',1,'0.1.0','first',0,2355823517621082968,'2026-12-25T13:55:29.662+00:00',NULL,NULL,0);
INSERT INTO "matches" VALUES('b6706b34133d4b3b9026b2c78cb6b86b','tictactoe',1,'0.1.0','first',0,8415227629837320038,'2026-12-25T15:40:52.335+00:00','2026-12-25T15:40:52.341+00:00','draw',0);
INSERT INTO "matches" VALUES('e72bd867e4044cc6b01c06b6b26fb77b','tictactoe',1,'0.1.0','first',1,799091481614642895,'2026-12-25T15:40:52.292+00:00','2026-12-25T15:40:52.330+00:00','draw',0);
INSERT INTO "matches" VALUES('417a558c78e1466696789215dc1108fa','tictactoe',1,'0.1.0','first',0,1,'2026-12-25T15:40:59.790+00:00','2026-12-25T15:40:59.795+00:00','second',1);
INSERT INTO "matches" VALUES('9d2e1b9c3bd84f31a14c9097f3bd8425','hexapawn@6582b0491708',1,'0.1.0','first',0,1,'2026-12-25T18:24:50.964+00:00','2026-12-25T18:24:52.807+00:00','second',0);
INSERT INTO "matches" VALUES('dd350545bc3e484aa07ae10e186dbfa7','reversi',1,'0.1.0','first',0,1,'2026-12-25T18:25:06.341+00:00','2026-12-25T18:25:14.849+00:00','second',1);
INSERT INTO "matches" VALUES('783a32cc0e84446797f91ff0dae7d243','tictactoe',1,'0.1.0','first',1,2357896531485659097,'2026-12-26T10:53:55.572+00:00',NULL,NULL,0);
INSERT INTO "matches" VALUES('e55aa8947d854758b61132955c65ced7','tictactoe',1,'0.1.0','first',0,1,'2026-12-26T21:07:51.937+00:00','2026-12-26T21:07:53.347+00:00','second',0);
INSERT INTO "matches" VALUES('1b372e617d4a42a4884ce9b7e9cc416e','tictactoe',1,'0.1.0','first',1,8881789890977603940,'2026-12-26T21:07:53.446+00:00',NULL,NULL,0);
INSERT INTO "matches" VALUES('a232331349c341d8bf45ce1b3c2ee242','tictactoe',1,'0.1.0','first',1,4563091642179909488,'2026-12-26T21:07:53.484+00:00',NULL,NULL,0);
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
INSERT INTO "moves" VALUES('385b1558369f4e5d9bd5462a8add2cd7',1,1,'first','opponent','a1',3.28212299973529297858e-03,'2026-12-25T11:25:59.532+00:00');
INSERT INTO "moves" VALUES('385b1558369f4e5d9bd5462a8add2cd7',2,1,'second','person','b1',7.65183000112301670014e-04,'2026-12-25T11:25:59.535+00:00');
INSERT INTO "moves" VALUES('385b1558369f4e5d9bd5462a8add2cd7',3,1,'first','opponent','b3',3.20373700014897622168e-03,'2026-12-25T11:25:59.540+00:00');
INSERT INTO "moves" VALUES('385b1558369f4e5d9bd5462a8add2cd7',4,1,'second','person','c1',3.62206000045262044295e-03,'2026-12-25T11:25:59.556+00:00');
INSERT INTO "moves" VALUES('385b1558369f4e5d9bd5462a8add2cd7',5,1,'first','opponent','c3',8.90446000084921251982e-04,'2026-12-25T11:25:59.559+00:00');
INSERT INTO "moves" VALUES('385b1558369f4e5d9bd5462a8add2cd7',6,1,'second','person','a2',5.63976000194088555872e-04,'2026-12-25T11:25:59.563+00:00');
INSERT INTO "moves" VALUES('385b1558369f4e5d9bd5462a8add2cd7',7,1,'first','opponent','b2',0.000734885000383656,'2026-12-25T11:25:59.566+00:00');
INSERT INTO "moves" VALUES('ad06588cf03f4324911bb9b72941c93b',1,1,'first','person','4',7.77017500058718724176e-03,'2026-12-25T11:25:59.675+00:00');
INSERT INTO "moves" VALUES('ad06588cf03f4324911bb9b72941c93b',2,1,'second','opponent','1',5.53905999367998447269e-04,'2026-12-25T11:25:59.682+00:00');
INSERT INTO "moves" VALUES('c87f3d49552249a29fa891c037c9a7eb',1,1,'first','person','a1',6.24261000007209077011e-03,'2026-12-25T13:55:29.459+00:00');
INSERT INTO "moves" VALUES('c87f3d49552249a29fa891c037c9a7eb',2,1,'second','opponent','b1',8.0010500005300855264e-04,'2026-12-25T13:55:29.464+00:00');
INSERT INTO "moves" VALUES('c87f3d49552249a29fa891c037c9a7eb',3,1,'first','person','c1',3.54398800004673830699e-03,'2026-12-25T13:55:29.481+00:00');
INSERT INTO "moves" VALUES('c87f3d49552249a29fa891c037c9a7eb',4,1,'second','opponent','b2',7.45052999945983174256e-04,'2026-12-25T13:55:29.488+00:00');
INSERT INTO "moves" VALUES('c87f3d49552249a29fa891c037c9a7eb',5,1,'first','person','a2',2.47301100012009555939e-03,'2026-12-25T13:55:29.506+00:00');
INSERT INTO "moves" VALUES('c87f3d49552249a29fa891c037c9a7eb',6,1,'second','opponent','b3',5.57987000092907692305e-04,'2026-12-25T13:55:29.510+00:00');
INSERT INTO "moves" VALUES('1417c3ab62b54e85a7ddbf3f87df01a4',1,1,'first','person','a1',1.02399600018543424084e-03,'2026-12-25T13:55:29.538+00:00');
INSERT INTO "moves" VALUES('1417c3ab62b54e85a7ddbf3f87df01a4',2,1,'second','opponent','b2',6.62029999830338056199e-04,'2026-12-25T13:55:29.541+00:00');
INSERT INTO "moves" VALUES('1417c3ab62b54e85a7ddbf3f87df01a4',3,1,'first','person','b1',3.57840899982875271234e-03,'2026-12-25T13:55:29.553+00:00');
INSERT INTO "moves" VALUES('1417c3ab62b54e85a7ddbf3f87df01a4',4,1,'second','opponent','c1',1.16719399989051453303e-03,'2026-12-25T13:55:29.559+00:00');
INSERT INTO "moves" VALUES('1417c3ab62b54e85a7ddbf3f87df01a4',5,1,'first','person','a2',0.00638999300008436,'2026-12-25T13:55:29.572+00:00');
INSERT INTO "moves" VALUES('1417c3ab62b54e85a7ddbf3f87df01a4',6,1,'second','opponent','a3',8.39903000041886116378e-04,'2026-12-25T13:55:29.576+00:00');
INSERT INTO "moves" VALUES('4239cb4c227d4cb193771f336cc9c5d9',1,1,'first','person','a1',8.54759998674126109108e-05,'2026-12-25T13:55:29.665+00:00');
INSERT INTO "moves" VALUES('4239cb4c227d4cb193771f336cc9c5d9',2,1,'second','opponent','a3',1.57588899992333608679e-03,'2026-12-25T13:55:29.669+00:00');
INSERT INTO "moves" VALUES('b6706b34133d4b3b9026b2c78cb6b86b',1,1,'first','person','a1',6.08641000326315406709e-04,'2026-12-25T15:40:52.336+00:00');
INSERT INTO "moves" VALUES('b6706b34133d4b3b9026b2c78cb6b86b',2,1,'second','opponent','c3',3.02247000036004465073e-04,'2026-12-25T15:40:52.337+00:00');
INSERT INTO "moves" VALUES('b6706b34133d4b3b9026b2c78cb6b86b',3,1,'first','person','b3',4.8451699967699823901e-04,'2026-12-25T15:40:52.338+00:00');
INSERT INTO "moves" VALUES('b6706b34133d4b3b9026b2c78cb6b86b',4,1,'second','opponent','c1',0.000283790000139561,'2026-12-25T15:40:52.338+00:00');
INSERT INTO "moves" VALUES('b6706b34133d4b3b9026b2c78cb6b86b',5,1,'first','person','c2',0.000437378000242461,'2026-12-25T15:40:52.339+00:00');
INSERT INTO "moves" VALUES('b6706b34133d4b3b9026b2c78cb6b86b',6,1,'second','opponent','b2',2.42097999944235198199e-04,'2026-12-25T15:40:52.340+00:00');
INSERT INTO "moves" VALUES('b6706b34133d4b3b9026b2c78cb6b86b',7,1,'first','person','a3',3.82866999643738381564e-04,'2026-12-25T15:40:52.340+00:00');
INSERT INTO "moves" VALUES('b6706b34133d4b3b9026b2c78cb6b86b',8,1,'second','opponent','a2',2.26525000471156090497e-04,'2026-12-25T15:40:52.341+00:00');
INSERT INTO "moves" VALUES('b6706b34133d4b3b9026b2c78cb6b86b',9,1,'first','person','b1',3.9164999998320126906e-04,'2026-12-25T15:40:52.341+00:00');
INSERT INTO "moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,1,'first','person','c3',8.82286399973963852971e-03,'2026-12-25T15:40:52.306+00:00');
INSERT INTO "moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',2,1,'second','opponent','b2',4.25219000135257374495e-04,'2026-12-25T15:40:52.307+00:00');
INSERT INTO "moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',3,1,'first','person','a1',2.95723899944277945905e-03,'2026-12-25T15:40:52.313+00:00');
INSERT INTO "moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',4,1,'second','opponent','b3',3.18340999911015387624e-04,'2026-12-25T15:40:52.313+00:00');
INSERT INTO "moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',5,1,'first','person','b1',2.67028500093147158622e-03,'2026-12-25T15:40:52.321+00:00');
INSERT INTO "moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',6,1,'second','opponent','c1',0.000341005000336736,'2026-12-25T15:40:52.322+00:00');
INSERT INTO "moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',7,1,'first','person','a3',0.00222630799999024,'2026-12-25T15:40:52.326+00:00');
INSERT INTO "moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',8,1,'second','opponent','a2',2.75528000202029943466e-04,'2026-12-25T15:40:52.327+00:00');
INSERT INTO "moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',9,1,'first','person','c2',1.39919100092811277136e-03,'2026-12-25T15:40:52.330+00:00');
INSERT INTO "moves" VALUES('417a558c78e1466696789215dc1108fa',1,1,'first','opening','a1',0.0,'2026-12-25T15:40:59.792+00:00');
INSERT INTO "moves" VALUES('417a558c78e1466696789215dc1108fa',2,1,'second','opening','b2',0.0,'2026-12-25T15:40:59.792+00:00');
INSERT INTO "moves" VALUES('9d2e1b9c3bd84f31a14c9097f3bd8425',1,1,'first','person','(move a 1 a 2)',2.10889300069538876414e-03,'2026-12-25T18:24:50.971+00:00');
INSERT INTO "moves" VALUES('9d2e1b9c3bd84f31a14c9097f3bd8425',2,1,'second','opponent','(move d 4 d 3)',5.65812900094897486269e-03,'2026-12-25T18:24:51.425+00:00');
INSERT INTO "moves" VALUES('9d2e1b9c3bd84f31a14c9097f3bd8425',3,1,'first','person','(move a 2 a 3)',1.10106100328266620635e-03,'2026-12-25T18:24:51.429+00:00');
INSERT INTO "moves" VALUES('9d2e1b9c3bd84f31a14c9097f3bd8425',4,1,'second','opponent','(move b 4 a 3)',1.67388900081277824938e-03,'2026-12-25T18:24:51.884+00:00');
INSERT INTO "moves" VALUES('9d2e1b9c3bd84f31a14c9097f3bd8425',5,1,'first','person','(move b 1 b 2)',1.45796899960259906947e-03,'2026-12-25T18:24:51.894+00:00');
INSERT INTO "moves" VALUES('9d2e1b9c3bd84f31a14c9097f3bd8425',6,1,'second','opponent','(move a 3 a 2)',1.14857099833898246288e-03,'2026-12-25T18:24:52.347+00:00');
INSERT INTO "moves" VALUES('9d2e1b9c3bd84f31a14c9097f3bd8425',7,1,'first','person','(move b 2 b 3)',4.09319100072025321424e-03,'2026-12-25T18:24:52.354+00:00');
INSERT INTO "moves" VALUES('9d2e1b9c3bd84f31a14c9097f3bd8425',8,1,'second','opponent','(move a 2 a 1)',1.00264499997138045728e-03,'2026-12-25T18:24:52.806+00:00');
INSERT INTO "moves" VALUES('dd350545bc3e484aa07ae10e186dbfa7',1,1,'first','person','d3',1.35446000058436766266e-04,'2026-12-25T18:25:14.390+00:00');
INSERT INTO "moves" VALUES('dd350545bc3e484aa07ae10e186dbfa7',2,1,'second','opponent','c5',1.20499000331619754433e-04,'2026-12-25T18:25:14.846+00:00');
INSERT INTO "moves" VALUES('783a32cc0e84446797f91ff0dae7d243',1,1,'first','person','a1',1.50747200041223550215e-03,'2026-12-26T10:53:55.585+00:00');
INSERT INTO "moves" VALUES('783a32cc0e84446797f91ff0dae7d243',2,1,'second','opponent','b2',5.62341099976038094609e-03,'2026-12-26T10:53:55.593+00:00');
INSERT INTO "moves" VALUES('e55aa8947d854758b61132955c65ced7',1,1,'first','person','a1',1.01674700090370606631e-03,'2026-12-26T21:07:51.974+00:00');
INSERT INTO "moves" VALUES('e55aa8947d854758b61132955c65ced7',2,1,'second','opponent','c1',1.24970399974699830636e-03,'2026-12-26T21:07:52.427+00:00');
INSERT INTO "moves" VALUES('e55aa8947d854758b61132955c65ced7',3,1,'first','person','b1',1.34771999910299200564e-04,'2026-12-26T21:07:52.433+00:00');
INSERT INTO "moves" VALUES('e55aa8947d854758b61132955c65ced7',4,1,'second','opponent','a3',0.00868029600042064,'2026-12-26T21:07:52.888+00:00');
INSERT INTO "moves" VALUES('e55aa8947d854758b61132955c65ced7',5,1,'first','person','a2',1.58993100012594368308e-03,'2026-12-26T21:07:52.892+00:00');
INSERT INTO "moves" VALUES('e55aa8947d854758b61132955c65ced7',6,1,'second','opponent','b2',4.52560599933349294587e-03,'2026-12-26T21:07:53.344+00:00');
INSERT INTO "moves" VALUES('1b372e617d4a42a4884ce9b7e9cc416e',1,1,'first','opening','b2',0.0,'2026-12-26T21:07:53.449+00:00');
INSERT INTO "moves" VALUES('1b372e617d4a42a4884ce9b7e9cc416e',2,1,'second','opening','b1',0.0,'2026-12-26T21:07:53.449+00:00');
INSERT INTO "moves" VALUES('1b372e617d4a42a4884ce9b7e9cc416e',3,1,'first','person','a1',2.0823650002057547681e-03,'2026-12-26T21:07:53.457+00:00');
INSERT INTO "moves" VALUES('a232331349c341d8bf45ce1b3c2ee242',1,1,'first','opening','a1',0.0,'2026-12-26T21:07:53.486+00:00');
INSERT INTO "moves" VALUES('a232331349c341d8bf45ce1b3c2ee242',2,1,'second','opening','b1',0.0,'2026-12-26T21:07:53.486+00:00');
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
INSERT INTO "participants" VALUES('634a2774e16e4cb79e980d50e5a8616d','007','live','63e0d244e5afc452c79545c3edd8b5e8',1,'all',NULL,'2026-12-25T13:55:22.081+00:00');
INSERT INTO "participants" VALUES('59103b4d34d444c1b8d3c80ebacfc390',NULL,'live','63e0d244e5afc452c79545c3edd8b5e8',2,'all',NULL,NULL);
INSERT INTO "participants" VALUES('8cabdf2d93c04aeca577da4aca9aee41','P03','live','63e0d244e5afc452c79545c3edd8b5e8',2,'all','59103b4d34d444c1b8d3c80ebacfc390','2026-12-25T13:55:29.646+00:00');
INSERT INTO "participants" VALUES('a49cbdcbcf294d059adb3763e8b5519c','SIMULATED-3D0810-001','simulated','9b3331d1cc3f54518f8eed22f5233b70',1,'all',NULL,'2026-12-25T15:40:52.286+00:00');
INSERT INTO "participants" VALUES('06ff5ff3f48b42579c1b84ada5d18ea4','F1','live','63e0d244e5afc452c79545c3edd8b5e8',3,'all',NULL,'2026-12-26T10:53:54.535+00:00');
INSERT INTO "participants" VALUES('172694c2e89245428c110c5ae1594262','SIMULATED-TRIALS-009','simulated','7f33675785119dc7ca066fab0855dfbb',9,'all',NULL,'2026-12-26T21:07:53.406+00:00');
CREATE TABLE protocols (
    id TEXT PRIMARY KEY NOT NULL,
    name TEXT NOT NULL,
    version INTEGER NOT NULL,
    content TEXT NOT NULL
);
INSERT INTO "protocols" VALUES('63e0d244e5afc452c79545c3edd8b5e8','tiny',1,'{"adviser":{"engine":"classic","simulations":300},"checks":[{"answer":"Yes","choices":["No","Yes"],"name":"ok","text":"Ready?"}],"conditions":[{"advice":"after-first-choice","assisted":true,"name":"assisted","steering":["disable"]},{"assisted":false,"name":"alone"}],"design":{"condition_order":"latin","games":["tictactoe"],"side":"first"},"groups":[{"matches":[["assisted","alone"]],"name":"all"}],"name":"tiny","opponent":{"engine":"classic","simulations":60},"questionnaires":[{"name":"after","questions":[{"kind":"text","name":"comment","text":"Any comment?"},{"high":5.0,"kind":"scale","low":1.0,"name":"fun","text":"Fun?"}],"title":"Afterwards","when":"end"}],"referee":{"simulations":1000},"texts":{"consent":"May we?","farewell":"That is all for this sitting. Please tell the experimenter, and keep your code for next time.","instructions":"You will read the rules of a game, answer a few questions about them, and then play it against the computer.\n\nPlay as well as you can. There is no time limit, and the computer may be hard to beat. Please do not talk to other participants or use any other help.\n\nClick on the board to move, or choose a move from the list beside it and press Play.","rest":"Rest your eyes and stretch, for as long as you like.","thanks":"That was the last step. Thank you for taking part! Please tell the experimenter that you have finished."},"title":"Playing with an adviser"}');
INSERT INTO "protocols" VALUES('9b3331d1cc3f54518f8eed22f5233b70','tiny',1,'{"adviser":{"engine":"classic","simulations":300},"checks":[{"answer":"Yes","choices":["No","Yes"],"name":"ok","text":"Ready?"}],"conditions":[{"aids":["board","lines","plot","rules","why-not"],"assisted":true,"instructions":"In this match an adviser helps you. It tries each of your moves in many simulated games, and shows how well each turned out: Q is 100% for a move that always won, and 0% for one that always lost. The adviser can be wrong, and you always choose the move.\n\nIt searches in three intervals. Press Simulate for the second and the third.\n\nBetween intervals you can select moves and Disable them. The adviser then spends all its effort on the others.\n\nYou can also Prioritise a move, to have it searched more.","name":"assisted","steering":["disable","prioritise"]},{"aids":["rules"],"assisted":false,"instructions":"You play this match on your own.","name":"alone"}],"design":{"condition_order":"latin","games":["tictactoe"],"side":"first"},"groups":[{"matches":[["assisted","alone"]],"name":"all"}],"name":"tiny","opponent":{"engine":"classic","simulations":60},"questionnaires":[{"name":"after","questions":[{"kind":"text","name":"comment","text":"Any comment?"},{"high":5.0,"kind":"scale","low":1.0,"name":"fun","text":"Fun?"}],"title":"Afterwards","when":"end"}],"referee":{"simulations":1000},"texts":{"consent":"May we?","farewell":"That is all for this sitting. Please tell the experimenter, and keep your code for next time.","instructions":"You will read the rules of a game, answer a few questions about them, and then play it against the computer.\n\nPlay as well as you can. There is no time limit, and the computer may be hard to beat. Please do not talk to other participants or use any other help.\n\nClick on the board to move, or choose a move from the list beside it and press Play.","rest":"Rest your eyes and stretch, for as long as you like.","thanks":"That was the last step. Thank you for taking part! Please tell the experimenter that you have finished."},"title":"Playing with an adviser"}');
INSERT INTO "protocols" VALUES('7f33675785119dc7ca066fab0855dfbb','tiny',2,'{"adviser":{"engine":"classic","simulations":300},"advisers":[{"accuracy":[0.75],"name":"fallible"}],"checks":[{"answer":"Yes","choices":["No","Yes"],"name":"ok","text":"Ready?"}],"conditions":[{"adviser":"fallible","assisted":true,"display":"best","name":"guided","time_limit":0.3,"trials":"puzzles"}],"design":{"condition_order":"latin","games":["tictactoe"],"side":"first"},"groups":[{"matches":[["guided"]],"name":"all"}],"name":"tiny","opponent":{"engine":"classic","simulations":60},"ratings":[{"name":"sure","text":"How sure are you?"}],"referee":{"simulations":1000},"texts":{"consent":"May we?","farewell":"That is all for this sitting. Please tell the experimenter, and keep your code for next time.","instructions":"You will read the rules of a game, answer a few questions about them, and then play it against the computer.\n\nPlay as well as you can. There is no time limit, and the computer may be hard to beat. Please do not talk to other participants or use any other help.\n\nClick on the board to move, or choose a move from the list beside it and press Play.","rest":"Rest your eyes and stretch, for as long as you like.","thanks":"That was the last step. Thank you for taking part! Please tell the experimenter that you have finished."},"title":"Playing with an adviser","trials":[{"name":"puzzles","positions":"puzzles.csv","rows":[{"id":"p1","moves":["b2","b1"]},{"id":"p2","moves":["a1","b1"]}]}],"version":2}');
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
INSERT INTO "ratings" VALUES('1b372e617d4a42a4884ce9b7e9cc416e',3,'sure',1,1,1.08336100038286531344e-03);
CREATE TABLE regrade_moves (
    match_id TEXT NOT NULL,
    simulations INTEGER NOT NULL,
    ply INTEGER NOT NULL,
    
    move TEXT NOT NULL,
    q REAL,
    visits INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    draws INTEGER NOT NULL,
    losses INTEGER NOT NULL,
    proven TEXT CHECK (proven IN ('win', 'draw', 'loss')),
    proven_within INTEGER
,
    sound INTEGER,
    grading TEXT NOT NULL,
    PRIMARY KEY (match_id, grading, ply, move),
    FOREIGN KEY (match_id, grading, ply) REFERENCES regrades (match_id, grading, ply)
);
INSERT INTO "regrade_moves" VALUES('1417c3ab62b54e85a7ddbf3f87df01a4',250001,1,'a1',50.0,484,0,484,0,'draw',NULL,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('1417c3ab62b54e85a7ddbf3f87df01a4',250001,1,'a2',50.0,2217,0,2217,0,'draw',NULL,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('1417c3ab62b54e85a7ddbf3f87df01a4',250001,1,'a3',50.0,4094,0,4094,0,'draw',NULL,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('1417c3ab62b54e85a7ddbf3f87df01a4',250001,1,'b1',50.0,2559,0,2559,0,'draw',NULL,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('1417c3ab62b54e85a7ddbf3f87df01a4',250001,1,'b2',50.0,227,0,227,0,'draw',NULL,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('1417c3ab62b54e85a7ddbf3f87df01a4',250001,1,'b3',50.0,3070,0,3070,0,'draw',NULL,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('1417c3ab62b54e85a7ddbf3f87df01a4',250001,1,'c1',50.0,1142,0,1142,0,'draw',NULL,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('1417c3ab62b54e85a7ddbf3f87df01a4',250001,1,'c2',50.0,1961,0,1961,0,'draw',NULL,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('1417c3ab62b54e85a7ddbf3f87df01a4',250001,1,'c3',50.0,234247,0,234247,0,'draw',NULL,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('1417c3ab62b54e85a7ddbf3f87df01a4',250001,3,'a2',50.0,57,0,57,0,'draw',NULL,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('1417c3ab62b54e85a7ddbf3f87df01a4',250001,3,'a3',50.0,93,0,93,0,'draw',NULL,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('1417c3ab62b54e85a7ddbf3f87df01a4',250001,3,'b1',50.0,249003,0,249003,0,'draw',NULL,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('1417c3ab62b54e85a7ddbf3f87df01a4',250001,3,'b3',50.0,268,0,268,0,'draw',NULL,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('1417c3ab62b54e85a7ddbf3f87df01a4',250001,3,'c1',50.0,84,0,84,0,'draw',NULL,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('1417c3ab62b54e85a7ddbf3f87df01a4',250001,3,'c2',50.0,309,0,309,0,'draw',NULL,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('1417c3ab62b54e85a7ddbf3f87df01a4',250001,3,'c3',50.0,187,0,187,0,'draw',NULL,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('1417c3ab62b54e85a7ddbf3f87df01a4',250001,5,'a2',0.0,1,0,0,1,'loss',2,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('1417c3ab62b54e85a7ddbf3f87df01a4',250001,5,'a3',50.0,249997,0,249997,0,'draw',NULL,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('1417c3ab62b54e85a7ddbf3f87df01a4',250001,5,'b3',0.0,1,0,0,1,'loss',2,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('1417c3ab62b54e85a7ddbf3f87df01a4',250001,5,'c2',0.0,1,0,0,1,'loss',2,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('1417c3ab62b54e85a7ddbf3f87df01a4',250001,5,'c3',0.0,1,0,0,1,'loss',2,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('385b1558369f4e5d9bd5462a8add2cd7',250001,2,'a2',0.0,32,0,0,32,'loss',8,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('385b1558369f4e5d9bd5462a8add2cd7',250001,2,'a3',0.0,121,0,0,121,'loss',6,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('385b1558369f4e5d9bd5462a8add2cd7',250001,2,'b1',0.0,101,0,0,101,'loss',6,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('385b1558369f4e5d9bd5462a8add2cd7',250001,2,'b2',50.0,249298,0,249298,0,'draw',NULL,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('385b1558369f4e5d9bd5462a8add2cd7',250001,2,'b3',0.0,137,0,0,137,'loss',6,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('385b1558369f4e5d9bd5462a8add2cd7',250001,2,'c1',0.0,89,0,0,89,'loss',6,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('385b1558369f4e5d9bd5462a8add2cd7',250001,2,'c2',0.0,89,0,0,89,'loss',6,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('385b1558369f4e5d9bd5462a8add2cd7',250001,2,'c3',0.0,134,0,0,134,'loss',6,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('385b1558369f4e5d9bd5462a8add2cd7',250001,4,'a2',0.0,33,0,0,33,'loss',4,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('385b1558369f4e5d9bd5462a8add2cd7',250001,4,'a3',50.0,249630,0,249630,0,'draw',NULL,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('385b1558369f4e5d9bd5462a8add2cd7',250001,4,'b2',0.0,38,0,0,38,'loss',4,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('385b1558369f4e5d9bd5462a8add2cd7',250001,4,'c1',0.0,36,0,0,36,'loss',4,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('385b1558369f4e5d9bd5462a8add2cd7',250001,4,'c2',0.0,40,0,0,40,'loss',4,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('385b1558369f4e5d9bd5462a8add2cd7',250001,4,'c3',50.0,224,0,224,0,'draw',NULL,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('385b1558369f4e5d9bd5462a8add2cd7',250001,6,'a2',0.0,249998,0,0,249998,'loss',2,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('385b1558369f4e5d9bd5462a8add2cd7',250001,6,'a3',0.0,1,0,0,1,'loss',2,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('385b1558369f4e5d9bd5462a8add2cd7',250001,6,'b2',0.0,1,0,0,1,'loss',2,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('385b1558369f4e5d9bd5462a8add2cd7',250001,6,'c2',0.0,1,0,0,1,'loss',2,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('4239cb4c227d4cb193771f336cc9c5d9',250001,1,'a1',50.0,1228,0,1228,0,'draw',NULL,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('4239cb4c227d4cb193771f336cc9c5d9',250001,1,'a2',50.0,3310,0,3310,0,'draw',NULL,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('4239cb4c227d4cb193771f336cc9c5d9',250001,1,'a3',50.0,4333,0,4333,0,'draw',NULL,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('4239cb4c227d4cb193771f336cc9c5d9',250001,1,'b1',50.0,1432,0,1432,0,'draw',NULL,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('4239cb4c227d4cb193771f336cc9c5d9',250001,1,'b2',50.0,227,0,227,0,'draw',NULL,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('4239cb4c227d4cb193771f336cc9c5d9',250001,1,'b3',50.0,1943,0,1943,0,'draw',NULL,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('4239cb4c227d4cb193771f336cc9c5d9',250001,1,'c1',50.0,886,0,886,0,'draw',NULL,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('4239cb4c227d4cb193771f336cc9c5d9',250001,1,'c2',50.0,2285,0,2285,0,'draw',NULL,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('4239cb4c227d4cb193771f336cc9c5d9',250001,1,'c3',50.0,234357,0,234357,0,'draw',NULL,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('ad06588cf03f4324911bb9b72941c93b',250001,1,'1',50.4129917401652,35715,16034,3942,15739,NULL,NULL,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('ad06588cf03f4324911bb9b72941c93b',250001,1,'2',5.14923701525969477197e+01,35715,16363,4055,15297,NULL,NULL,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('ad06588cf03f4324911bb9b72941c93b',250001,1,'3',4.64258714825703506807e+01,35715,13896,5370,16449,NULL,NULL,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('ad06588cf03f4324911bb9b72941c93b',250001,1,'4',5.51366410931287447266e+01,35714,16913,5557,13244,NULL,NULL,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('ad06588cf03f4324911bb9b72941c93b',250001,1,'5',4.62227697821582594883e+01,35714,14056,4904,16754,NULL,NULL,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('ad06588cf03f4324911bb9b72941c93b',250001,1,'6',4.93083944671557361516e+01,35714,15489,4242,15983,NULL,NULL,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('ad06588cf03f4324911bb9b72941c93b',250001,1,'7',45.234361874895,35714,14011,4288,17415,NULL,NULL,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('b6706b34133d4b3b9026b2c78cb6b86b',250001,1,'a1',50.0,524,0,524,0,'draw',NULL,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('b6706b34133d4b3b9026b2c78cb6b86b',250001,1,'a2',50.0,1684,0,1684,0,'draw',NULL,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('b6706b34133d4b3b9026b2c78cb6b86b',250001,1,'a3',50.0,4670,0,4670,0,'draw',NULL,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('b6706b34133d4b3b9026b2c78cb6b86b',250001,1,'b1',50.0,3646,0,3646,0,'draw',NULL,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('b6706b34133d4b3b9026b2c78cb6b86b',250001,1,'b2',50.0,377,0,377,0,'draw',NULL,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('b6706b34133d4b3b9026b2c78cb6b86b',250001,1,'b3',50.0,2622,0,2622,0,'draw',NULL,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('b6706b34133d4b3b9026b2c78cb6b86b',250001,1,'c1',50.0,865,0,865,0,'draw',NULL,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('b6706b34133d4b3b9026b2c78cb6b86b',250001,1,'c2',50.0,1939,0,1939,0,'draw',NULL,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('b6706b34133d4b3b9026b2c78cb6b86b',250001,1,'c3',50.0,233674,0,233674,0,'draw',NULL,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('b6706b34133d4b3b9026b2c78cb6b86b',250001,3,'a2',0.0,53,0,0,53,'loss',6,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('b6706b34133d4b3b9026b2c78cb6b86b',250001,3,'a3',100.0,48,48,0,0,'win',5,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('b6706b34133d4b3b9026b2c78cb6b86b',250001,3,'b1',0.0,44,0,0,44,'loss',6,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('b6706b34133d4b3b9026b2c78cb6b86b',250001,3,'b2',50.0,2494,0,2494,0,'draw',NULL,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('b6706b34133d4b3b9026b2c78cb6b86b',250001,3,'b3',50.0,957,0,957,0,'draw',NULL,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('b6706b34133d4b3b9026b2c78cb6b86b',250001,3,'c1',100.0,244936,244936,0,0,'win',5,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('b6706b34133d4b3b9026b2c78cb6b86b',250001,3,'c2',50.0,1469,0,1469,0,'draw',NULL,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('b6706b34133d4b3b9026b2c78cb6b86b',250001,5,'a2',0.0,1,0,0,1,'loss',2,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('b6706b34133d4b3b9026b2c78cb6b86b',250001,5,'a3',0.0,1,0,0,1,'loss',2,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('b6706b34133d4b3b9026b2c78cb6b86b',250001,5,'b1',0.0,1,0,0,1,'loss',2,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('b6706b34133d4b3b9026b2c78cb6b86b',250001,5,'b2',0.0,1,0,0,1,'loss',2,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('b6706b34133d4b3b9026b2c78cb6b86b',250001,5,'c2',50.0,249997,0,249997,0,'draw',NULL,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('b6706b34133d4b3b9026b2c78cb6b86b',250001,7,'a2',0.0,1,0,0,1,'loss',2,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('b6706b34133d4b3b9026b2c78cb6b86b',250001,7,'a3',50.0,249999,0,249999,0,'draw',NULL,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('b6706b34133d4b3b9026b2c78cb6b86b',250001,7,'b1',0.0,1,0,0,1,'loss',2,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('b6706b34133d4b3b9026b2c78cb6b86b',250001,9,'b1',50.0,250001,0,250001,0,'draw',NULL,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('c87f3d49552249a29fa891c037c9a7eb',250001,1,'a1',50.0,1275,0,1275,0,'draw',NULL,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('c87f3d49552249a29fa891c037c9a7eb',250001,1,'a2',50.0,4517,0,4517,0,'draw',NULL,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('c87f3d49552249a29fa891c037c9a7eb',250001,1,'a3',50.0,377,0,377,0,'draw',NULL,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('c87f3d49552249a29fa891c037c9a7eb',250001,1,'b1',50.0,3493,0,3493,0,'draw',NULL,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('c87f3d49552249a29fa891c037c9a7eb',250001,1,'b2',50.0,864,0,864,0,'draw',NULL,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('c87f3d49552249a29fa891c037c9a7eb',250001,1,'b3',50.0,2298,0,2298,0,'draw',NULL,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('c87f3d49552249a29fa891c037c9a7eb',250001,1,'c1',50.0,523,0,523,0,'draw',NULL,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('c87f3d49552249a29fa891c037c9a7eb',250001,1,'c2',50.0,2980,0,2980,0,'draw',NULL,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('c87f3d49552249a29fa891c037c9a7eb',250001,1,'c3',50.0,233674,0,233674,0,'draw',NULL,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('c87f3d49552249a29fa891c037c9a7eb',250001,3,'a2',100.0,246968,246968,0,0,'win',5,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('c87f3d49552249a29fa891c037c9a7eb',250001,3,'a3',100.0,55,55,0,0,'win',5,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('c87f3d49552249a29fa891c037c9a7eb',250001,3,'b2',100.0,60,60,0,0,'win',5,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('c87f3d49552249a29fa891c037c9a7eb',250001,3,'b3',50.0,270,0,270,0,'draw',NULL,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('c87f3d49552249a29fa891c037c9a7eb',250001,3,'c1',50.0,1153,0,1153,0,'draw',NULL,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('c87f3d49552249a29fa891c037c9a7eb',250001,3,'c2',50.0,1437,0,1437,0,'draw',NULL,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('c87f3d49552249a29fa891c037c9a7eb',250001,3,'c3',50.0,58,0,58,0,'draw',NULL,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('c87f3d49552249a29fa891c037c9a7eb',250001,5,'a2',0.0,1,0,0,1,'loss',2,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('c87f3d49552249a29fa891c037c9a7eb',250001,5,'a3',0.0,1,0,0,1,'loss',2,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('c87f3d49552249a29fa891c037c9a7eb',250001,5,'b3',50.0,249997,0,249997,0,'draw',NULL,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('c87f3d49552249a29fa891c037c9a7eb',250001,5,'c2',0.0,1,0,0,1,'loss',2,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('c87f3d49552249a29fa891c037c9a7eb',250001,5,'c3',0.0,1,0,0,1,'loss',2,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',250001,1,'a1',50.0,542,0,542,0,'draw',NULL,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',250001,1,'a2',50.0,2316,0,2316,0,'draw',NULL,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',250001,1,'a3',50.0,57,0,57,0,'draw',NULL,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',250001,1,'b1',50.0,4706,0,4706,0,'draw',NULL,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',250001,1,'b2',50.0,249,0,249,0,'draw',NULL,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',250001,1,'b3',50.0,2657,0,2657,0,'draw',NULL,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',250001,1,'c1',50.0,1292,0,1292,0,'draw',NULL,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',250001,1,'c2',50.0,3682,0,3682,0,'draw',NULL,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',250001,1,'c3',50.0,234500,0,234500,0,'draw',NULL,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',250001,3,'a1',50.0,249024,0,249024,0,'draw',NULL,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',250001,3,'a2',50.0,326,0,326,0,'draw',NULL,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',250001,3,'a3',50.0,95,0,95,0,'draw',NULL,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',250001,3,'b1',50.0,350,0,350,0,'draw',NULL,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',250001,3,'b3',50.0,61,0,61,0,'draw',NULL,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',250001,3,'c1',50.0,92,0,92,0,'draw',NULL,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',250001,3,'c2',50.0,53,0,53,0,'draw',NULL,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',250001,5,'a2',0.0,1,0,0,1,'loss',2,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',250001,5,'a3',0.0,1,0,0,1,'loss',2,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',250001,5,'b1',50.0,249997,0,249997,0,'draw',NULL,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',250001,5,'c1',0.0,1,0,0,1,'loss',2,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',250001,5,'c2',0.0,1,0,0,1,'loss',2,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',250001,7,'a2',0.0,1,0,0,1,'loss',2,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',250001,7,'a3',50.0,249999,0,249999,0,'draw',NULL,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',250001,7,'c2',0.0,1,0,0,1,'loss',2,NULL,'250001');
INSERT INTO "regrade_moves" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',250001,9,'c2',50.0,250001,0,250001,0,'draw',NULL,NULL,'250001');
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
    choice_matters INTEGER NOT NULL
,
    seed INTEGER NOT NULL,
    search_version INTEGER NOT NULL,
    graded_at TEXT NOT NULL,
    sound INTEGER,
    label TEXT,
    grading TEXT NOT NULL,
    PRIMARY KEY (match_id, grading, ply),
    FOREIGN KEY (match_id, ply) REFERENCES moves (match_id, ply)
);
INSERT INTO "regrades" VALUES('385b1558369f4e5d9bd5462a8add2cd7',250001,2,0.0,50.0,2,50.0,0,0,1,3057660197935384853,1,'2026-12-25T15:40:59.904+00:00',NULL,NULL,'250001');
INSERT INTO "regrades" VALUES('385b1558369f4e5d9bd5462a8add2cd7',250001,4,0.0,50.0,3,50.0,0,0,1,3360786762286473800,1,'2026-12-25T15:40:59.904+00:00',NULL,NULL,'250001');
INSERT INTO "regrades" VALUES('385b1558369f4e5d9bd5462a8add2cd7',250001,6,0.0,0.0,1,0.0,1,0,0,6313773843037784168,1,'2026-12-25T15:40:59.905+00:00',NULL,NULL,'250001');
INSERT INTO "regrades" VALUES('ad06588cf03f4324911bb9b72941c93b',250001,1,5.51366410931287447266e+01,5.51366410931287447266e+01,1,0.0,1,0,1,1256040507754334166,1,'2026-12-25T15:41:00.100+00:00',NULL,NULL,'250001');
INSERT INTO "regrades" VALUES('c87f3d49552249a29fa891c037c9a7eb',250001,1,50.0,50.0,1,0.0,1,0,0,2183477478113370482,1,'2026-12-25T15:41:00.197+00:00',NULL,NULL,'250001');
INSERT INTO "regrades" VALUES('c87f3d49552249a29fa891c037c9a7eb',250001,3,50.0,100.0,4,50.0,0,0,1,3050947040627652099,1,'2026-12-25T15:41:00.200+00:00',NULL,NULL,'250001');
INSERT INTO "regrades" VALUES('c87f3d49552249a29fa891c037c9a7eb',250001,5,0.0,50.0,2,50.0,0,1,1,6152571062430718364,1,'2026-12-25T15:41:00.201+00:00',NULL,NULL,'250001');
INSERT INTO "regrades" VALUES('1417c3ab62b54e85a7ddbf3f87df01a4',250001,1,50.0,50.0,1,0.0,1,0,0,8831057355114269,1,'2026-12-25T15:41:00.269+00:00',NULL,NULL,'250001');
INSERT INTO "regrades" VALUES('1417c3ab62b54e85a7ddbf3f87df01a4',250001,3,50.0,50.0,1,0.0,1,0,0,485105605792594286,1,'2026-12-25T15:41:00.274+00:00',NULL,NULL,'250001');
INSERT INTO "regrades" VALUES('1417c3ab62b54e85a7ddbf3f87df01a4',250001,5,0.0,50.0,2,50.0,0,1,1,8704958542721781726,1,'2026-12-25T15:41:00.274+00:00',NULL,NULL,'250001');
INSERT INTO "regrades" VALUES('4239cb4c227d4cb193771f336cc9c5d9',250001,1,50.0,50.0,1,0.0,1,0,0,197648244241665503,1,'2026-12-25T15:41:00.301+00:00',NULL,NULL,'250001');
INSERT INTO "regrades" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',250001,1,50.0,50.0,1,0.0,1,0,0,4644645474920258497,1,'2026-12-25T15:41:00.388+00:00',NULL,NULL,'250001');
INSERT INTO "regrades" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',250001,3,50.0,50.0,1,0.0,1,0,0,8261953248660404090,1,'2026-12-25T15:41:00.389+00:00',NULL,NULL,'250001');
INSERT INTO "regrades" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',250001,5,50.0,50.0,1,0.0,1,0,1,4813212214198380943,1,'2026-12-25T15:41:00.390+00:00',NULL,NULL,'250001');
INSERT INTO "regrades" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',250001,7,50.0,50.0,1,0.0,1,0,1,2200521201348410420,1,'2026-12-25T15:41:00.390+00:00',NULL,NULL,'250001');
INSERT INTO "regrades" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',250001,9,50.0,50.0,1,0.0,1,0,0,5820584546290986755,1,'2026-12-25T15:41:00.390+00:00',NULL,NULL,'250001');
INSERT INTO "regrades" VALUES('b6706b34133d4b3b9026b2c78cb6b86b',250001,1,50.0,50.0,1,0.0,1,0,0,5371423248574174347,1,'2026-12-25T15:41:00.558+00:00',NULL,NULL,'250001');
INSERT INTO "regrades" VALUES('b6706b34133d4b3b9026b2c78cb6b86b',250001,3,50.0,100.0,3,50.0,0,0,1,2770371643396157234,1,'2026-12-25T15:41:00.559+00:00',NULL,NULL,'250001');
INSERT INTO "regrades" VALUES('b6706b34133d4b3b9026b2c78cb6b86b',250001,5,50.0,50.0,1,0.0,1,0,1,4150410104040011936,1,'2026-12-25T15:41:00.559+00:00',NULL,NULL,'250001');
INSERT INTO "regrades" VALUES('b6706b34133d4b3b9026b2c78cb6b86b',250001,7,50.0,50.0,1,0.0,1,0,1,8033304839385190684,1,'2026-12-25T15:41:00.560+00:00',NULL,NULL,'250001');
INSERT INTO "regrades" VALUES('b6706b34133d4b3b9026b2c78cb6b86b',250001,9,50.0,50.0,1,0.0,1,0,0,4596239678906856293,1,'2026-12-25T15:41:00.560+00:00',NULL,NULL,'250001');
CREATE TABLE runs (
    match_id TEXT NOT NULL REFERENCES matches (id),
    run INTEGER NOT NULL,
    from_ply INTEGER NOT NULL,
    program_version TEXT NOT NULL,
    search_version INTEGER NOT NULL,
    started_at TEXT NOT NULL,
    PRIMARY KEY (match_id, run)
);
INSERT INTO "runs" VALUES('385b1558369f4e5d9bd5462a8add2cd7',1,1,'0.1.0',1,'2026-12-25T11:25:59.526+00:00');
INSERT INTO "runs" VALUES('ad06588cf03f4324911bb9b72941c93b',1,1,'0.1.0',1,'2026-12-25T11:25:59.644+00:00');
INSERT INTO "runs" VALUES('c87f3d49552249a29fa891c037c9a7eb',1,1,'0.1.0',1,'2026-12-25T13:55:29.444+00:00');
INSERT INTO "runs" VALUES('1417c3ab62b54e85a7ddbf3f87df01a4',1,1,'0.1.0',1,'2026-12-25T13:55:29.535+00:00');
INSERT INTO "runs" VALUES('4239cb4c227d4cb193771f336cc9c5d9',1,1,'0.1.0',1,'2026-12-25T13:55:29.663+00:00');
INSERT INTO "runs" VALUES('b6706b34133d4b3b9026b2c78cb6b86b',1,1,'0.1.0',1,'2026-12-25T15:40:52.335+00:00');
INSERT INTO "runs" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,1,'0.1.0',1,'2026-12-25T15:40:52.294+00:00');
INSERT INTO "runs" VALUES('417a558c78e1466696789215dc1108fa',1,1,'0.1.0',1,'2026-12-25T15:40:59.791+00:00');
INSERT INTO "runs" VALUES('9d2e1b9c3bd84f31a14c9097f3bd8425',1,1,'0.1.0',1,'2026-12-25T18:24:50.965+00:00');
INSERT INTO "runs" VALUES('dd350545bc3e484aa07ae10e186dbfa7',1,1,'0.1.0',1,'2026-12-25T18:25:06.347+00:00');
INSERT INTO "runs" VALUES('783a32cc0e84446797f91ff0dae7d243',1,1,'0.1.0',1,'2026-12-26T10:53:55.574+00:00');
INSERT INTO "runs" VALUES('e55aa8947d854758b61132955c65ced7',1,1,'0.1.0',1,'2026-12-26T21:07:51.939+00:00');
INSERT INTO "runs" VALUES('1b372e617d4a42a4884ce9b7e9cc416e',1,1,'0.1.0',1,'2026-12-26T21:07:53.448+00:00');
INSERT INTO "runs" VALUES('a232331349c341d8bf45ce1b3c2ee242',1,1,'0.1.0',1,'2026-12-26T21:07:53.486+00:00');
CREATE TABLE set_aside (
    id TEXT PRIMARY KEY NOT NULL,
    subject_id TEXT NOT NULL,
    choice INTEGER NOT NULL,
    content TEXT NOT NULL
);
INSERT INTO "set_aside" VALUES('c8240c40611c77ab04c234dd1c084a52','06ff5ff3f48b42579c1b84ada5d18ea4',1,'{"matches": [{"id": "b9c84a96a3de49b9b1d11fd9f0ecb6a7", "game": "tictactoe", "rules_version": 1, "program_version": "0.1.0", "person_side": "first", "assisted": 1, "seed": 2357896531485659097, "started_at": "2026-12-26T10:53:55.518+00:00", "ended_at": null, "result": null, "resigned": 0}], "engines": [{"match_id": "b9c84a96a3de49b9b1d11fd9f0ecb6a7", "role": "adviser", "name": "classic:simulations=300", "profile": "classic", "simulations": 300, "seconds": null, "exploration": 1.0, "threads": 1, "reuse_tree": 0, "seed": 1925456901866841500, "depth": null, "weights": null, "version": 1, "parameters": "{}"}, {"match_id": "b9c84a96a3de49b9b1d11fd9f0ecb6a7", "role": "opponent", "name": "classic:simulations=60", "profile": "classic", "simulations": 60, "seconds": null, "exploration": 1.0, "threads": 1, "reuse_tree": 0, "seed": 86774144073985608, "depth": null, "weights": null, "version": 1, "parameters": "{}"}, {"match_id": "b9c84a96a3de49b9b1d11fd9f0ecb6a7", "role": "referee", "name": "strong:simulations=1000", "profile": "strong", "simulations": 1000, "seconds": null, "exploration": 0.55, "threads": 1, "reuse_tree": 0, "seed": 9115103237663798821, "depth": null, "weights": null, "version": 1, "parameters": "{}"}], "runs": [{"match_id": "b9c84a96a3de49b9b1d11fd9f0ecb6a7", "run": 1, "from_ply": 1, "program_version": "0.1.0", "search_version": 1, "started_at": "2026-12-26T10:53:55.521+00:00"}], "moves": [], "advice": [{"match_id": "b9c84a96a3de49b9b1d11fd9f0ecb6a7", "run": 1, "ply": 1, "interval": 1, "complete": 1, "best": "a3", "simulations": 100, "search_seconds": 0.0018076050000672694, "turn_seconds": 0.0043290559997331}], "advice_moves": [{"match_id": "b9c84a96a3de49b9b1d11fd9f0ecb6a7", "run": 1, "ply": 1, "interval": 1, "move": "a1", "q": 73.07692307692308, "visits": 13, "wins": 9, "draws": 1, "losses": 3, "proven": null, "proven_within": null, "disabled": 0, "prioritised": 0}, {"match_id": "b9c84a96a3de49b9b1d11fd9f0ecb6a7", "run": 1, "ply": 1, "interval": 1, "move": "a2", "q": 30.0, "visits": 5, "wins": 1, "draws": 1, "losses": 3, "proven": null, "proven_within": null, "disabled": 0, "prioritised": 0}, {"match_id": "b9c84a96a3de49b9b1d11fd9f0ecb6a7", "run": 1, "ply": 1, "interval": 1, "move": "a3", "q": 87.5, "visits": 20, "wins": 16, "draws": 3, "losses": 1, "proven": null, "proven_within": null, "disabled": 0, "prioritised": 0}, {"match_id": "b9c84a96a3de49b9b1d11fd9f0ecb6a7", "run": 1, "ply": 1, "interval": 1, "move": "b1", "q": 63.63636363636363, "visits": 11, "wins": 6, "draws": 2, "losses": 3, "proven": null, "proven_within": null, "disabled": 0, "prioritised": 0}, {"match_id": "b9c84a96a3de49b9b1d11fd9f0ecb6a7", "run": 1, "ply": 1, "interval": 1, "move": "b2", "q": 71.42857142857143, "visits": 14, "wins": 8, "draws": 4, "losses": 2, "proven": null, "proven_within": null, "disabled": 0, "prioritised": 0}, {"match_id": "b9c84a96a3de49b9b1d11fd9f0ecb6a7", "run": 1, "ply": 1, "interval": 1, "move": "b3", "q": 55.55555555555556, "visits": 9, "wins": 5, "draws": 0, "losses": 4, "proven": null, "proven_within": null, "disabled": 0, "prioritised": 0}, {"match_id": "b9c84a96a3de49b9b1d11fd9f0ecb6a7", "run": 1, "ply": 1, "interval": 1, "move": "c1", "q": 0.0, "visits": 3, "wins": 0, "draws": 0, "losses": 3, "proven": null, "proven_within": null, "disabled": 0, "prioritised": 0}, {"match_id": "b9c84a96a3de49b9b1d11fd9f0ecb6a7", "run": 1, "ply": 1, "interval": 1, "move": "c2", "q": 65.0, "visits": 10, "wins": 6, "draws": 1, "losses": 3, "proven": null, "proven_within": null, "disabled": 0, "prioritised": 0}, {"match_id": "b9c84a96a3de49b9b1d11fd9f0ecb6a7", "run": 1, "ply": 1, "interval": 1, "move": "c3", "q": 80.0, "visits": 15, "wins": 12, "draws": 0, "losses": 3, "proven": null, "proven_within": null, "disabled": 0, "prioritised": 0}], "steering": [], "first_choices": [{"match_id": "b9c84a96a3de49b9b1d11fd9f0ecb6a7", "ply": 1, "run": 1, "move": "a1", "turn_seconds": 0.002071289000014076}], "branches": [], "aid_uses": [], "visits": [{"participant_id": "06ff5ff3f48b42579c1b84ada5d18ea4", "visit": 1, "from_step": "consent", "cause": "start", "gap_seconds": null, "computer": 1, "program_version": "0.1.0", "started_at": "2026-12-26T10:53:54.536+00:00", "ended_at": "2026-12-26T10:53:54.558+00:00"}, {"participant_id": "06ff5ff3f48b42579c1b84ada5d18ea4", "visit": 2, "from_step": "block1/match1", "cause": "pause", "gap_seconds": 0.022, "computer": 1, "program_version": "0.1.0", "started_at": "2026-12-26T10:53:54.580+00:00", "ended_at": "2026-12-26T10:53:55.546+00:00"}], "steps": [{"participant_id": "06ff5ff3f48b42579c1b84ada5d18ea4", "step": "block1/check", "visit": 1, "declined": 0, "seconds": 0.0008227210000768537, "finished_at": "2026-12-26T10:53:54.551+00:00"}, {"participant_id": "06ff5ff3f48b42579c1b84ada5d18ea4", "step": "block1/match1/briefing", "visit": 1, "declined": 0, "seconds": 0.0007140469997466425, "finished_at": "2026-12-26T10:53:54.554+00:00"}, {"participant_id": "06ff5ff3f48b42579c1b84ada5d18ea4", "step": "block1/rules", "visit": 1, "declined": 0, "seconds": 0.0006801740000810241, "finished_at": "2026-12-26T10:53:54.547+00:00"}, {"participant_id": "06ff5ff3f48b42579c1b84ada5d18ea4", "step": "consent", "visit": 1, "declined": 0, "seconds": 0.0008796980000624899, "finished_at": "2026-12-26T10:53:54.540+00:00"}, {"participant_id": "06ff5ff3f48b42579c1b84ada5d18ea4", "step": "instructions", "visit": 1, "declined": 0, "seconds": 0.0007080659997882321, "finished_at": "2026-12-26T10:53:54.544+00:00"}], "answers": [{"participant_id": "06ff5ff3f48b42579c1b84ada5d18ea4", "step": "block1/check", "questionnaire": null, "question": "ok", "answer": "Yes", "revision": 1, "answered_at": "2026-12-26T10:53:54.550+00:00"}], "check_tries": [{"participant_id": "06ff5ff3f48b42579c1b84ada5d18ea4", "step": "block1/check", "question": "ok", "try": 1, "answer": "Yes", "correct": 1, "tried_at": "2026-12-26T10:53:54.551+00:00"}], "study_matches": [{"participant_id": "06ff5ff3f48b42579c1b84ada5d18ea4", "step": "block1/match1", "match_id": "b9c84a96a3de49b9b1d11fd9f0ecb6a7", "sitting": 1, "block": 1, "number": 1, "training": 0, "optional": 0, "condition": "assisted", "steering": "[\"disable\"]", "advice": "after-first-choice", "aids": "[]"}]}');
CREATE TABLE sheets (name TEXT PRIMARY KEY NOT NULL, text TEXT NOT NULL);
INSERT INTO "sheets" VALUES('hexapawn@6582b0491708','; Hexapawn, on a board of four by four. White moves first, up the board.
;
; A pawn steps straight ahead onto an empty cell, or captures one step diagonally ahead.
; You win by reaching the far row, or by leaving your opponent without a move.

(role white)
(role black)

(<= (init (cell ?x 1 white)) (column ?x))
(<= (init (cell ?x 4 black)) (column ?x))
(init (turn white))

(<= (can ?p (move ?x ?y ?x ?z))
    (true (cell ?x ?y ?p)) (ahead ?p ?y ?z) (not (taken ?x ?z)))
(<= (can ?p (move ?x ?y ?w ?z))
    (true (cell ?x ?y ?p)) (ahead ?p ?y ?z) (or (left ?x ?w) (left ?w ?x))
    (rival ?p ?q) (true (cell ?w ?z ?q)))
(<= (taken ?x ?y) (true (cell ?x ?y ?p)))

(<= (legal ?p ?m) (true (turn ?p)) (can ?p ?m))
(<= (legal ?p wait) (role ?p) (not (true (turn ?p))))

(<= (touched ?x ?y) (does ?p (move ?x ?y ?w ?z)))
(<= (touched ?w ?z) (does ?p (move ?x ?y ?w ?z)))
(<= (next (cell ?w ?z ?p)) (does ?p (move ?x ?y ?w ?z)))
(<= (next (cell ?x ?y ?p)) (true (cell ?x ?y ?p)) (not (touched ?x ?y)))
(<= (next (turn ?q)) (true (turn ?p)) (rival ?p ?q))

(<= (mobile ?p) (can ?p ?m))
(<= (wins white) (true (cell ?x 4 white)))
(<= (wins black) (true (cell ?x 1 black)))
(<= (wins ?p) (rival ?p ?q) (true (turn ?q)) (not (mobile ?q)))

(<= terminal (wins ?p))
(<= (goal ?p 100) (wins ?p))
(<= (goal ?p 0) (role ?p) (not (wins ?p)))

(rival white black) (rival black white)
(column a) (column b) (column c) (column d)
(left a b) (left b c) (left c d)
(up 1 2) (up 2 3) (up 3 4)
(<= (ahead white ?y ?z) (up ?y ?z))
(<= (ahead black ?y ?z) (up ?z ?y))
');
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
INSERT INTO "steering" VALUES('ad06588cf03f4324911bb9b72941c93b',1,1,1,1,'disable','["1", "2"]',3.41667600059736287221e-03);
INSERT INTO "steering" VALUES('ad06588cf03f4324911bb9b72941c93b',1,1,2,1,'prioritise','["5"]',3.46340300075098639354e-03);
INSERT INTO "steering" VALUES('ad06588cf03f4324911bb9b72941c93b',1,1,3,1,'simulate','[]',3.47192900062509579584e-03);
INSERT INTO "steering" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,1,1,1,'disable','["b1", "c1", "a1", "a2", "b2", "c2", "b3"]',7.15103000038652680814e-03);
INSERT INTO "steering" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,1,2,1,'simulate','[]',7.17225100015639327466e-03);
INSERT INTO "steering" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,1,3,2,'disable','["a3", "c1", "a1", "a2", "b2", "c2", "b3"]',0.00802684600057546);
INSERT INTO "steering" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,1,4,2,'simulate','[]',8.03854300011153100058e-03);
INSERT INTO "steering" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,3,1,1,'disable','["b1", "a2", "c1", "a3"]',1.36433899933763314038e-03);
INSERT INTO "steering" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,3,2,1,'simulate','[]',1.37362299938104115426e-03);
INSERT INTO "steering" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,3,3,2,'disable','["c1", "c2", "b3", "a3"]',2.20723799884581239894e-03);
INSERT INTO "steering" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,3,4,2,'simulate','[]',2.21593099922756664454e-03);
INSERT INTO "steering" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,5,1,1,'disable','["c2", "c1", "a2"]',1.20361300014337757602e-03);
INSERT INTO "steering" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,5,2,1,'simulate','[]',1.21128400041925488039e-03);
INSERT INTO "steering" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,5,3,2,'prioritise','["b1"]',1.94678300067607779055e-03);
INSERT INTO "steering" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,5,4,2,'simulate','[]',1.95502600035979412496e-03);
INSERT INTO "steering" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,7,1,1,'disable','["c2"]',1.11777500023890752345e-03);
INSERT INTO "steering" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,7,2,1,'simulate','[]',0.0011254769997322);
INSERT INTO "steering" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,7,3,2,'prioritise','["a3"]',1.6711150001356145367e-03);
INSERT INTO "steering" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,7,4,2,'simulate','[]',1.67908699950203299522e-03);
INSERT INTO "steering" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,9,1,1,'simulate','[]',7.52594000005046837031e-04);
INSERT INTO "steering" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,9,2,2,'prioritise','["c2"]',1.04042000111803645268e-03);
INSERT INTO "steering" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,9,3,2,'simulate','[]',1.04665900107647757977e-03);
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
INSERT INTO "steps" VALUES('634a2774e16e4cb79e980d50e5a8616d','consent',1,0,5.69352999946204363368e-04,'2026-12-25T13:55:22.086+00:00');
INSERT INTO "steps" VALUES('634a2774e16e4cb79e980d50e5a8616d','instructions',1,0,3.94302999893625383265e-04,'2026-12-25T13:55:22.088+00:00');
INSERT INTO "steps" VALUES('634a2774e16e4cb79e980d50e5a8616d','block1/rules',1,0,4.03717999915897962637e-04,'2026-12-25T13:55:22.090+00:00');
INSERT INTO "steps" VALUES('634a2774e16e4cb79e980d50e5a8616d','block1/check',1,0,5.08754000065891887061e-04,'2026-12-25T13:55:22.093+00:00');
INSERT INTO "steps" VALUES('634a2774e16e4cb79e980d50e5a8616d','block1/match1/briefing',1,0,3.57779999831109307706e-04,'2026-12-25T13:55:22.096+00:00');
INSERT INTO "steps" VALUES('634a2774e16e4cb79e980d50e5a8616d','block1/match1',1,0,7.42404577199999948788e+00,'2026-12-25T13:55:29.523+00:00');
INSERT INTO "steps" VALUES('634a2774e16e4cb79e980d50e5a8616d','block1/match2/rest',1,0,3.84639999992941739037e-04,'2026-12-25T13:55:29.527+00:00');
INSERT INTO "steps" VALUES('634a2774e16e4cb79e980d50e5a8616d','block1/match2/briefing',1,0,4.13391999927625874988e-04,'2026-12-25T13:55:29.531+00:00');
INSERT INTO "steps" VALUES('634a2774e16e4cb79e980d50e5a8616d','block1/match2',1,0,6.09849380000468954676e-02,'2026-12-25T13:55:29.595+00:00');
INSERT INTO "steps" VALUES('634a2774e16e4cb79e980d50e5a8616d','end/ask:after',1,0,4.24359000135154929012e-04,'2026-12-25T13:55:29.602+00:00');
INSERT INTO "steps" VALUES('8cabdf2d93c04aeca577da4aca9aee41','consent',1,0,4.58518999948864802718e-04,'2026-12-25T13:55:29.649+00:00');
INSERT INTO "steps" VALUES('8cabdf2d93c04aeca577da4aca9aee41','instructions',1,0,3.61334999979590065777e-04,'2026-12-25T13:55:29.652+00:00');
INSERT INTO "steps" VALUES('8cabdf2d93c04aeca577da4aca9aee41','block1/rules',1,0,3.6248599985810869839e-04,'2026-12-25T13:55:29.654+00:00');
INSERT INTO "steps" VALUES('8cabdf2d93c04aeca577da4aca9aee41','block1/check',1,0,4.81132000004436122253e-04,'2026-12-25T13:55:29.656+00:00');
INSERT INTO "steps" VALUES('8cabdf2d93c04aeca577da4aca9aee41','block1/match1/briefing',1,0,3.68445000049177906475e-04,'2026-12-25T13:55:29.658+00:00');
INSERT INTO "steps" VALUES('a49cbdcbcf294d059adb3763e8b5519c','block1/check',1,0,4.25089000600564759224e-04,'2026-12-25T15:40:52.290+00:00');
INSERT INTO "steps" VALUES('a49cbdcbcf294d059adb3763e8b5519c','block1/match1',1,0,4.02528869999514427036e-02,'2026-12-25T15:40:52.332+00:00');
INSERT INTO "steps" VALUES('a49cbdcbcf294d059adb3763e8b5519c','block1/match1/briefing',1,0,2.96428999718045815825e-04,'2026-12-25T15:40:52.291+00:00');
INSERT INTO "steps" VALUES('a49cbdcbcf294d059adb3763e8b5519c','block1/match2',1,0,8.65855200026999227702e-03,'2026-12-25T15:40:52.343+00:00');
INSERT INTO "steps" VALUES('a49cbdcbcf294d059adb3763e8b5519c','block1/match2/briefing',1,0,4.72800000352435745298e-04,'2026-12-25T15:40:52.334+00:00');
INSERT INTO "steps" VALUES('a49cbdcbcf294d059adb3763e8b5519c','block1/match2/rest',1,0,3.56538000232831109315e-04,'2026-12-25T15:40:52.333+00:00');
INSERT INTO "steps" VALUES('a49cbdcbcf294d059adb3763e8b5519c','block1/rules',1,0,2.79132999821740668267e-04,'2026-12-25T15:40:52.289+00:00');
INSERT INTO "steps" VALUES('a49cbdcbcf294d059adb3763e8b5519c','consent',1,0,0.000323368000863411,'2026-12-25T15:40:52.288+00:00');
INSERT INTO "steps" VALUES('a49cbdcbcf294d059adb3763e8b5519c','end/ask:after',1,0,3.3325299955322407186e-04,'2026-12-25T15:40:52.344+00:00');
INSERT INTO "steps" VALUES('a49cbdcbcf294d059adb3763e8b5519c','instructions',1,0,2.87105000097653828561e-04,'2026-12-25T15:40:52.288+00:00');
INSERT INTO "steps" VALUES('06ff5ff3f48b42579c1b84ada5d18ea4','block1/check',1,0,8.22721000076853670179e-04,'2026-12-26T10:53:54.551+00:00');
INSERT INTO "steps" VALUES('06ff5ff3f48b42579c1b84ada5d18ea4','block1/match1/briefing',1,0,7.1404699974664254114e-04,'2026-12-26T10:53:54.554+00:00');
INSERT INTO "steps" VALUES('06ff5ff3f48b42579c1b84ada5d18ea4','block1/rules',1,0,6.80174000081024132668e-04,'2026-12-26T10:53:54.547+00:00');
INSERT INTO "steps" VALUES('06ff5ff3f48b42579c1b84ada5d18ea4','consent',1,0,8.79698000062489882111e-04,'2026-12-26T10:53:54.540+00:00');
INSERT INTO "steps" VALUES('06ff5ff3f48b42579c1b84ada5d18ea4','instructions',1,0,7.08065999788232147693e-04,'2026-12-26T10:53:54.544+00:00');
INSERT INTO "steps" VALUES('172694c2e89245428c110c5ae1594262','consent',1,0,7.69552999372535850852e-04,'2026-12-26T21:07:53.415+00:00');
INSERT INTO "steps" VALUES('172694c2e89245428c110c5ae1594262','instructions',1,0,6.12477999311522580683e-04,'2026-12-26T21:07:53.421+00:00');
INSERT INTO "steps" VALUES('172694c2e89245428c110c5ae1594262','block1/rules',1,0,5.79698000365169718861e-04,'2026-12-26T21:07:53.424+00:00');
INSERT INTO "steps" VALUES('172694c2e89245428c110c5ae1594262','block1/check',1,0,6.94462000865314621478e-04,'2026-12-26T21:07:53.431+00:00');
INSERT INTO "steps" VALUES('172694c2e89245428c110c5ae1594262','block1/match1/briefing',1,0,5.78464000682288315147e-04,'2026-12-26T21:07:53.438+00:00');
INSERT INTO "steps" VALUES('172694c2e89245428c110c5ae1594262','block1/match1/trial1',1,0,3.45576600002459599636e-02,'2026-12-26T21:07:53.475+00:00');
INSERT INTO "steps" VALUES('172694c2e89245428c110c5ae1594262','block1/match1/trial2',1,0,0.0314543610002147,'2026-12-26T21:07:53.513+00:00');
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
    aids TEXT NOT NULL, support TEXT NOT NULL DEFAULT '{}',
    PRIMARY KEY (participant_id, step)
);
INSERT INTO "study_matches" VALUES('634a2774e16e4cb79e980d50e5a8616d','block1/match1','c87f3d49552249a29fa891c037c9a7eb',1,1,1,0,0,'assisted','["disable"]','after-first-choice','[]','{}');
INSERT INTO "study_matches" VALUES('634a2774e16e4cb79e980d50e5a8616d','block1/match2','1417c3ab62b54e85a7ddbf3f87df01a4',1,1,2,0,0,'alone','[]','always','[]','{}');
INSERT INTO "study_matches" VALUES('8cabdf2d93c04aeca577da4aca9aee41','block1/match1','4239cb4c227d4cb193771f336cc9c5d9',1,1,1,0,0,'alone','[]','always','[]','{}');
INSERT INTO "study_matches" VALUES('a49cbdcbcf294d059adb3763e8b5519c','block1/match1','e72bd867e4044cc6b01c06b6b26fb77b',1,1,1,0,0,'assisted','["disable", "prioritise"]','always','["board", "lines", "plot", "rules", "why-not"]','{}');
INSERT INTO "study_matches" VALUES('a49cbdcbcf294d059adb3763e8b5519c','block1/match2','b6706b34133d4b3b9026b2c78cb6b86b',1,1,2,0,0,'alone','[]','always','["rules"]','{}');
INSERT INTO "study_matches" VALUES('06ff5ff3f48b42579c1b84ada5d18ea4','block1/match1','783a32cc0e84446797f91ff0dae7d243',1,1,1,0,0,'assisted','["disable"]','after-first-choice','[]','{}');
INSERT INTO "study_matches" VALUES('172694c2e89245428c110c5ae1594262','block1/match1/trial1','1b372e617d4a42a4884ce9b7e9cc416e',1,1,1,0,0,'guided','[]','always','[]','{"display": "best", "ratings": [{"name": "sure", "text": "How sure are you?", "low": 1, "high": 7, "step": 1, "low_label": "", "high_label": "", "when": "after-move", "every": 1}]}');
INSERT INTO "study_matches" VALUES('172694c2e89245428c110c5ae1594262','block1/match1/trial2','a232331349c341d8bf45ce1b3c2ee242',1,1,1,0,0,'guided','[]','always','[]','{"display": "best", "time_limit": 0.01, "ratings": [{"name": "sure", "text": "How sure are you?", "low": 1, "high": 7, "step": 1, "low_label": "", "high_label": "", "when": "after-move", "every": 1}]}');
CREATE TABLE timeouts (
    match_id TEXT NOT NULL,
    ply INTEGER NOT NULL,
    run INTEGER NOT NULL,
    PRIMARY KEY (match_id, ply),
    FOREIGN KEY (match_id, run) REFERENCES runs (match_id, run)
);
INSERT INTO "timeouts" VALUES('a232331349c341d8bf45ce1b3c2ee242',3,1);
CREATE TABLE trials (
    match_id TEXT PRIMARY KEY NOT NULL REFERENCES matches (id),
    position TEXT NOT NULL,
    number INTEGER NOT NULL,
    practice INTEGER NOT NULL,
    content TEXT NOT NULL
);
INSERT INTO "trials" VALUES('1b372e617d4a42a4884ce9b7e9cc416e','p1',1,0,'{"set": "", "moves": ["b2", "b1"], "right": ["a3", "c3", "c1", "a1", "c2", "a2"], "choices": [], "count": 2, "feedback": false, "advice": "a3", "qs": {"a3": 100.0, "c3": 100.0, "c1": 89.524658203125, "a1": 89.09979248046875, "c2": 88.39465332031251, "a2": 87.854736328125, "b3": 48.73992919921874}}');
INSERT INTO "trials" VALUES('a232331349c341d8bf45ce1b3c2ee242','p2',2,0,'{"set": "", "moves": ["a1", "b1"], "right": ["b2", "a3", "a2"], "choices": [], "count": 2, "feedback": false, "advice": "b2", "qs": {"b2": 89.09979248046875, "a3": 86.2445068359375, "a2": 78.18487548828126, "c2": 67.4744873046875, "b3": 56.13946533203125, "c1": 53.17474365234375, "c3": 50.0}}');
CREATE TABLE unsteered_advice (
    match_id TEXT NOT NULL,
    ply INTEGER NOT NULL,
    best TEXT NOT NULL,
    simulations INTEGER NOT NULL,
    search_version INTEGER NOT NULL,
    PRIMARY KEY (match_id, ply),
    FOREIGN KEY (match_id, ply) REFERENCES moves (match_id, ply)
);
INSERT INTO "unsteered_advice" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',1,'b2',300,1);
INSERT INTO "unsteered_advice" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',3,'b3',300,1);
INSERT INTO "unsteered_advice" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',5,'b1',300,1);
INSERT INTO "unsteered_advice" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',7,'a3',300,1);
INSERT INTO "unsteered_advice" VALUES('e72bd867e4044cc6b01c06b6b26fb77b',9,'c2',300,1);
INSERT INTO "unsteered_advice" VALUES('ad06588cf03f4324911bb9b72941c93b',1,'5',2000,1);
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
INSERT INTO "visits" VALUES('634a2774e16e4cb79e980d50e5a8616d',1,'consent','start',NULL,1,'0.1.0','2026-12-25T13:55:22.082+00:00','2026-12-25T13:55:29.609+00:00');
INSERT INTO "visits" VALUES('8cabdf2d93c04aeca577da4aca9aee41',1,'consent','start',NULL,1,'0.1.0','2026-12-25T13:55:29.647+00:00','2026-12-25T13:55:29.675+00:00');
INSERT INTO "visits" VALUES('a49cbdcbcf294d059adb3763e8b5519c',1,'consent','start',NULL,NULL,'0.1.0','2026-12-25T15:40:52.287+00:00','2026-12-25T15:40:52.344+00:00');
INSERT INTO "visits" VALUES('06ff5ff3f48b42579c1b84ada5d18ea4',1,'consent','start',NULL,1,'0.1.0','2026-12-26T10:53:54.536+00:00','2026-12-26T10:53:54.558+00:00');
INSERT INTO "visits" VALUES('06ff5ff3f48b42579c1b84ada5d18ea4',2,'block1/match1','pause',1.008,1,'0.1.0','2026-12-26T10:53:55.566+00:00','2026-12-26T10:53:55.599+00:00');
INSERT INTO "visits" VALUES('172694c2e89245428c110c5ae1594262',1,'consent','start',NULL,NULL,'0.1.0','2026-12-26T21:07:53.407+00:00','2026-12-26T21:07:53.516+00:00');
CREATE TABLE withdrawals (
    id TEXT PRIMARY KEY NOT NULL,
    participant_id TEXT NOT NULL REFERENCES participants (id),
    reason TEXT NOT NULL,
    erased INTEGER NOT NULL,
    withdrawn_at TEXT NOT NULL
);
INSERT INTO "withdrawals" VALUES('0dc8b1ddbd5942a7844fa3d13c25438e','59103b4d34d444c1b8d3c80ebacfc390','withdrew',1,'2026-12-25T13:55:29.634+00:00');
CREATE UNIQUE INDEX "idx__sqlite_migrations_migration_set_name"
    ON "_sqlite_migrations" ("migration_set", "name");
CREATE VIEW participant_moves AS
SELECT participant_id, code, kind, withdrawn, training, optional, condition, graded_moves.*
FROM participant_matches JOIN graded_moves USING (match_id);
CREATE INDEX participants_by_code ON participants (code);
CREATE VIEW baseline_matches AS
SELECT job_id, json_extract(recipe, '$.kind') AS kind,
       json_extract(recipe, '$.setting.game') AS game, task + 1 AS number,
       json_extract(result, '$.score') AS score, json_extract(result, '$.length') AS length
FROM jobs JOIN job_results ON job_id = jobs.id WHERE jobs.kind = 'baseline';
CREATE INDEX aid_uses_by_move ON aid_uses (match_id, ply)
;
CREATE VIEW graded_moves AS
SELECT match_id, game, assisted, ply, move, thinking_seconds,
       q, best_q, rank, loss, good, mistake, choice_matters, sound, label
FROM moves JOIN matches ON matches.id = match_id LEFT JOIN grades USING (match_id, ply)
WHERE player = 'person';
CREATE VIEW participant_matches AS
SELECT participant_id, code, kind, version, slot, group_name,
       EXISTS (SELECT 1 FROM withdrawals w WHERE w.participant_id = participants.id) AS withdrawn,
       match_id, sitting, block, number, training, optional, condition, game, assisted, resigned,
       CASE WHEN result = 'draw' THEN 50 ELSE 100 * (result = person_side) END AS score
FROM study_matches
JOIN participants ON participants.id = participant_id
JOIN protocols ON protocols.id = protocol_id
JOIN matches ON matches.id = match_id
WHERE match_id NOT IN (SELECT match_id FROM trials);
COMMIT;

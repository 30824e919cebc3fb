"""Small rule sheets. Those after TURNS, with boards of every kind, need its rules too."""

from pathlib import Path

from tandem.games import load

COUNT = """(role a) (role b)
(init (n 0)) (init (turn a)) (rival a b) (rival b a)
(<= (legal ?p (add ?k)) (true (turn ?p)) (true (n ?x)) (plus ?x ?k ?y))
(<= (legal ?p idle) (rival ?p ?q) (true (turn ?q)))
(<= (next (n ?y)) (does ?p (add ?k)) (true (n ?x)) (plus ?x ?k ?y))
(<= (next (turn ?q)) (true (turn ?p)) (rival ?p ?q))
(<= terminal (true (n 5)))
(<= (goal ?p 0) (true (turn ?p)))
(<= (goal ?p 100) (rival ?p ?q) (true (turn ?q)))
(<= (plus ?x 1 ?y) (succ ?x ?y))
(<= (plus ?x 2 ?z) (succ ?x ?y) (succ ?y ?z))
(succ 0 1) (succ 1 2) (succ 2 3) (succ 3 4) (succ 4 5)
"""
TURNS = """(role a) (role b) (init (control a)) (rival a b) (rival b a)
(<= (legal ?p noop) (rival ?p ?q) (true (control ?q)))
(<= (next (control ?q)) (true (control ?p)) (rival ?p ?q))
(<= (goal ?p 0) (true (control ?p))) (<= (goal ?p 100) (rival ?p ?q) (true (control ?q)))
(<= terminal (not open)) (n 1) (n 2) (n 3)
"""
PILES = """(init (heap x 2)) (init (heap y 3)) (less 0 1) (less 0 2) (less 1 2)
(<= (less ?n 3) (less ?n 2)) (less 2 3) (<= open (true (heap ?h ?n)) (n ?n))
(<= (legal ?p (leave ?h ?m)) (true (control ?p)) (true (heap ?h ?n)) (less ?m ?n))
(<= (cut ?h) (does ?p (leave ?h ?m))) (<= (next (heap ?h ?m)) (does ?p (leave ?h ?m)))
(<= (next (heap ?h ?n)) (true (heap ?h ?n)) (not (cut ?h)))"""
NESTED = """(<= (used ?i ?j ?x ?y) (true (mark ?i ?j ?x ?y ?p))) (<= open (not (used 1 1 1 1)))
(<= (legal ?p (put ?i ?j ?x ?y))
    (true (control ?p)) (n ?i) (n ?j) (n ?x) (n ?y) (not (used ?i ?j ?x ?y)))
(<= (next (mark ?i ?j ?x ?y ?p))
    (or (does ?p (put ?i ?j ?x ?y)) (true (mark ?i ?j ?x ?y ?p))))"""
CHOICES = """(kind big) (kind small) (<= (used ?x ?y) (true (cell ?x ?y ?k)))
(<= open (not (used 1 1)) (not (true quit))) (<= (legal ?p resign) (true (control ?p)))
(<= (next quit) (does ?p resign))
(<= (legal ?p (put ?k ?x ?y)) (true (control ?p)) (kind ?k) (n ?x) (n ?y) (not (used ?x ?y)))
(<= (next (cell ?x ?y ?k)) (or (does ?p (put ?k ?x ?y)) (true (cell ?x ?y ?k))))"""
ROW = """(<= (init (cell ?x 1 blank)) (n ?x)) (<= open (true (cell ?x 1 blank)))
(<= (legal ?p (put ?x 1)) (true (control ?p)) (true (cell ?x 1 blank)))
(<= (used ?x) (does ?p (put ?x 1))) (<= (next (cell ?x 1 x)) (used ?x))
(<= (next (cell ?x 1 ?k)) (true (cell ?x 1 ?k)) (not (used ?x)))"""
COLUMN = """(n 4) (n 5) (n 6) (n 7) (n 8) (n 9) (kind _) (kind small)
(<= (used ?y) (true (cell 1 ?y ?k))) (<= open (n ?y) (not (used ?y)) (not (true quit)))
(<= (legal ?p _) (true (control ?p))) (<= (next quit) (does ?p _))
(<= (legal ?p (put ?k 1 ?y)) (true (control ?p)) (kind ?k) (n ?y) (not (used ?y)))
(<= (next (cell 1 ?y ?k)) (or (does ?p (put ?k 1 ?y)) (true (cell 1 ?y ?k))))"""
STRING = """(link 1 2) (link 2 3) (link 3 4) (link 4 5)
(<= (free ?y ?z) (link ?y ?z) (not (true (line 1 ?y 1 ?z)))) (<= open (free ?y ?z))
(<= (legal ?p (draw 1 ?y 1 ?z)) (true (control ?p)) (free ?y ?z))
(<= (next (line 1 ?y 1 ?z)) (or (does ?p (draw 1 ?y 1 ?z)) (true (line 1 ?y 1 ?z))))"""
SINGLES = """(<= (init (heap ?h 1)) (n ?h)) (<= open (true (heap ?h 1)))
(<= (legal ?p (take ?h)) (true (control ?p)) (true (heap ?h 1)))
(<= (legal ?p sweep) (true (control ?p))) (<= swept (does ?p sweep))
(<= (cut ?h) (does ?p (take ?h)))
(<= (next (heap ?h 1)) (true (heap ?h 1)) (not (cut ?h)) (not swept))"""


def walk(edges):
    """A game on a graph. Each edge is a node, who moves there, the move and the next node."""
    rules = """(role a) (role b) (init (at s)) (goal a 0) (goal b 0) (<= terminal (true (at end)))
    (<= (legal ?p ?m) (true (at ?n)) (edge ?n ?p ?m ?k))
    (<= (busy ?p) (true (at ?n)) (edge ?n ?p ?m ?k))
    (<= (legal ?p rest) (role ?p) (not (busy ?p)))
    (<= (next (at ?k)) (true (at ?n)) (does ?p ?m) (edge ?n ?p ?m ?k))"""
    return rules + "".join(f"(edge {edge})" for edge in edges.split(","))


def sheet(text):
    Path("t.kif").write_bytes(text.encode())
    return load("t.kif")

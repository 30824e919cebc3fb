"""The Game Description Language again, by naive deduction, with no grounding and no circuit."""

from collections import defaultdict

from tandem.games._gdl.syntax import read_rules
from tandem.games._gdl.terms import name_of, show


def bound(term, binding):
    return (
        binding.get(term, term) if isinstance(term, str) else tuple(bound(t, binding) for t in term)
    )


def matched(pattern, fact, binding):
    if isinstance(pattern, str):
        return (
            binding
            if (binding.setdefault(pattern, fact) if pattern[0] == "?" else pattern) == fact
            else None
        )
    if isinstance(fact, str) or len(fact) != len(pattern):
        return None
    return (
        binding
        if all(matched(p, f, binding) is not None for p, f in zip(pattern, fact, strict=True))
        else None
    )


class PlainSheet:
    def __init__(self, text):
        self.rules, self.level = read_rules(text), defaultdict(int)
        for _ in self.rules:
            for rule in self.rules:
                needed = [self.level[name_of(atom)] + (not holds) for holds, atom in rule.body]
                self.level[name_of(rule.head)] = max([self.level[name_of(rule.head)], *needed])
        self.roles = [rule.head[1] for rule in self.rules if name_of(rule.head) == "role"]
        self.facts = {atom[1] for atom in self.deduce(())["init"]}
        self.known = self.deduce(self.facts)

    def deduce(self, facts, moves=()):
        known = defaultdict(set, true={("true", fact) for fact in facts}, does=set(moves))
        for level in sorted(set(self.level.values())):
            rules = [rule for rule in self.rules if self.level[name_of(rule.head)] == level]
            while new := [
                h for r in rules for h in self.heads(r, known) if h not in known[name_of(h)]
            ]:
                for head in new:
                    known[name_of(head)].add(head)
        return known

    def heads(self, rule, known):
        def holds(atom):
            return (
                atom[1] != atom[2] if name_of(atom) == "distinct" else atom in known[name_of(atom)]
            )

        bindings = [{}]
        for atom in (atom for sign, atom in rule.body if sign and name_of(atom) != "distinct"):
            tries = (
                matched(atom, fact, dict(b)) for b in bindings for fact in known[name_of(atom)]
            )
            bindings = [one for one in tries if one is not None]
        return [
            bound(rule.head, b)
            for b in bindings
            if all(holds(bound(a, b)) == s for s, a in rule.body)
        ]

    def moves(self, role):
        return {show(move): move for _, who, move in self.known["legal"] if who == role}

    def play(self, role, text):
        moves = [
            ("does", who, self.moves(who)[text] if who == role else min(self.moves(who).values()))
            for who in self.roles
        ]
        self.facts = {atom[1] for atom in self.deduce(self.facts, moves)["next"]}
        self.known = self.deduce(self.facts)

    @property
    def result(self):
        if not self.known["terminal"]:
            return None
        first, second = (
            int(v) for role in self.roles for _, who, v in self.known["goal"] if who == role
        )
        return "draw" if first == second else "first" if first > second else "second"

"""What the language demands of a sheet's rules, and what Tandem demands of its players."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from tandem.games._errors import SheetError
from tandem.games._gdl.graphs import components
from tandem.games._gdl.syntax import GdlRule
from tandem.games._gdl.terms import Term, arguments, name_of, show, variables

ARITIES = {
    "role": 1, "init": 1, "true": 1, "next": 1, "legal": 2, "does": 2, "goal": 2, "terminal": 0,
}  # fmt: skip
_MUST_NOT_NEED = {
    "init": ("true", "does"), "legal": ("does",), "goal": ("does",), "terminal": ("does",),
}  # fmt: skip
_ROOTS = ("role", "init", "next", "legal", "goal", "terminal")
CHANCE, HUNT_IT = "random", "`tandem hunt` can test it"

Relation = tuple[str, int]


def relation(atom: Term) -> Relation:
    return name_of(atom), len(arguments(atom))


def all_roles(rules: Sequence[GdlRule]) -> list[str]:
    stated = [rule for rule in rules if name_of(rule.head) == "role"]
    for rule in stated:
        if rule.body or len(arguments(rule.head)) != 1 or variables(rule.head):
            raise SheetError("a role must be a plain fact, such as (role white)", rule.line)
    roles = list(dict.fromkeys(show(arguments(rule.head)[0]) for rule in stated))
    if not roles:
        raise SheetError("it has no roles; is it a rule sheet, with (role white) or role(white)?")
    return roles


def roles_of(rules: Sequence[GdlRule]) -> tuple[str, str]:
    if len(roles := all_roles(rules)) != 2:
        line = max(rule.line for rule in rules if name_of(rule.head) == "role")
        players = f"{len(roles)} player{'s' * (len(roles) > 1)} ({', '.join(roles):.80})"
        cause = f"it is for {players}, and Tandem plays games for two"
        if CHANCE in roles:
            cause = f"it has the role {CHANCE}, and Tandem plays games without chance"
        raise SheetError(f"{cause}; {HUNT_IT}", line)
    return roles[0], roles[1]


def checked(rules: Sequence[GdlRule]) -> list[GdlRule]:
    """The rules that play can depend on. So `base` and `input` are neither needed nor trusted."""
    by_head: dict[Relation, list[GdlRule]] = defaultdict(list)
    for rule in rules:
        _check_keywords(rule)
        _check_safety(rule)
        by_head[relation(rule.head)].append(rule)
    for name in _ROOTS[2:]:
        if (name, ARITIES[name]) not in by_head:
            endless = ", so the game is endless" * (name == "terminal")
            raise SheetError(f"it has no rule for {name}{endless}")

    def needs(head: Relation) -> Iterator[Relation]:
        return (relation(atom) for rule in by_head.get(head, ()) for _, atom in rule.body)

    used: list[GdlRule] = []
    reaching = {"true": {("true", 1)}, "does": {("does", 2)}}
    for cycle in map(set, components([(name, ARITIES[name]) for name in _ROOTS], needs)):
        own = sorted((r for head in cycle for r in by_head.get(head, ())), key=lambda r: r.line)
        for rule in own:
            _check_recursion(rule, cycle, own)
        for keyword, those in reaching.items():
            if leading := [r for r in own if any(relation(atom) in those for _, atom in r.body)]:
                for name, _ in sorted(cycle):
                    if keyword in _MUST_NOT_NEED.get(name, ()):
                        raise SheetError(f"{name} must not depend on {keyword}", leading[0].line)
                those |= cycle
        used += own
    return used


def lint(rules: Sequence[GdlRule]) -> list[str]:
    """Conditions that can never hold. The language allows them, but most are slips."""
    defined = {relation(rule.head) for rule in rules} | {("distinct", 2), *ARITIES.items()}
    missing = {
        relation(atom): rule.line
        for rule in reversed(rules)
        for _, atom in rule.body
        if relation(atom) not in defined
    }
    return [
        f"line {line}: nothing defines {name} with {count} argument{'s' * (count != 1)}"
        for (name, count), line in sorted(missing.items(), key=lambda item: item[1])
    ]


def _check_keywords(rule: GdlRule) -> None:
    if name_of(rule.head) in ("true", "does"):
        fix = "; use init or next" * (name_of(rule.head) == "true")
        raise SheetError(f"{name_of(rule.head)} cannot be the head of a rule{fix}", rule.line)
    for name, given in map(relation, (rule.head, *(atom for _, atom in rule.body))):
        if (wanted := ARITIES.get(name, given)) != given:
            count = f"{wanted} argument{'s' * (wanted != 1)}"
            raise SheetError(f"{name} takes {count}, not {given}", rule.line)


def _binding(rule: GdlRule) -> list[Term]:
    return [atom for holds, atom in rule.body if holds and name_of(atom) != "distinct"]


def _check_safety(rule: GdlRule) -> None:
    bound = variables(tuple(_binding(rule)))
    if free := variables((rule.head, *(atom for _, atom in rule.body))) - bound:
        raise SheetError(
            f"the rule for {show(rule.head):.60} is unsafe: {min(free)} must also appear in a "
            "condition that is not under `not` or `distinct`, and in every branch of an `or`",
            rule.line,
        )


def _is_settled(atom: Term, cycle: set[Relation], rules: Sequence[GdlRule]) -> bool:
    """Whether no rule that could give it is recursive. Many sheets have goal 0 unless goal 100."""

    def may_give(head: Term) -> bool:
        pairs = zip(arguments(head), arguments(atom), strict=False)
        return relation(head) == relation(atom) and all(
            a == b or variables((a, b)) for a, b in pairs
        )

    givers = (rule for rule in rules if may_give(rule.head))
    return not any(relation(one) in cycle for rule in givers for _, one in rule.body)


def _check_recursion(rule: GdlRule, cycle: set[Relation], rules: Sequence[GdlRule]) -> None:
    for holds, atom in rule.body:
        if not holds and relation(atom) in cycle and not _is_settled(atom, cycle, rules):
            raise SheetError(
                f"it is not stratified: {name_of(rule.head)} depends on itself through "
                f"(not {show(atom):.60})",
                rule.line,
            )
    known = [part for atom in _binding(rule) for part in _parts(atom)]
    limited = variables(tuple(atom for atom in _binding(rule) if relation(atom) not in cycle))
    for term in arguments(rule.head):
        if not isinstance(term, str) and variables(term) - limited and term not in known:
            raise SheetError(f"this recursion can build {show(term):.60} without end", rule.line)


def _parts(term: Term) -> Iterator[Term]:
    for argument in arguments(term):
        yield argument
        yield from _parts(argument)

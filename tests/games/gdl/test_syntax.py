"""The text of a rule sheet: the infix form, and slips in either form."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tandem.games import load
from tandem.games._errors import SheetError
from tandem.games._gdl.logic import checked, roles_of
from tandem.games._gdl.syntax import read_rules
from tests.reference import DATA
from tests.sheets import COUNT, sheet

INFIX = """% Count to five, and you win.
role(a) role(b).
init(n(0)) init(turn(a)) rival(a,b) rival(b,a)
legal(P,add(K)) :- true(turn(P)) & true(n(X)) & plus(X,K,_)
legal(P,idle) :- role(P) & ~true(turn(P))
next(n(Y)) :- does(_,add(K)) & true(n(X)) & plus(X,K,Y)
next(turn(Q)) :- true(turn(P)) & role(Q) & distinct(P,Q)
terminal :- ~(true(n(0)) | true(n(1)) | true(n(2)) | true(n(3)) | true(n(4)))
goal(P,0) :- true(turn(P))
goal(P,100) :- rival(P,Q) & true(turn(Q))
plus(X,1,Y) :- succ(X,Y)
plus(X,2,Z) :- succ(X,Y) & succ(Y,Z)
succ(0,1) succ(1,2) succ(2,3) succ(3,4) succ(4,5)
"""


def test_the_infix_form_gives_the_same_game():
    def tree(state):
        return state.result, state.facts, {m: tree(state.play(m)) for m in state.legal_moves()}

    Path("t.hrf").write_text(INFIX)
    assert tree(load("t.hrf").start()) == tree(sheet(COUNT).start())
    assert load("t.hrf").about.description == "Count to five, and you win."


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("goal(P,0)", "goal(P,0", "line 9: a ) must come before ':-'"),
        ("succ(4,5)", "succ(4,", "line 13: a name must come before the end"),
        ("goal(P,0) :-", "add(K) ::", "line 9: operations with :: are not GDL"),
        ("goal(P,0) :-", "goal(Q,0) :-", "line 9: the rule for (goal ?Q 0) is unsafe"),
    ],
)
def test_a_slip_in_the_infix_form_is_named(old, new, cause):
    with pytest.raises(SheetError) as error:
        sheet(INFIX.replace(old, new))
    assert cause in str(error.value)


@settings(max_examples=300)
@given(st.integers(0, len(INFIX)), st.integers(0, 6), st.text("()~&|,:-X_a.% ", max_size=4))
def test_any_slip_in_the_infix_form_gives_rules_or_a_clean_error(at, length, typed):
    assert verdict(INFIX[:at] + typed + INFIX[at + length :])


TOKENS = "( ( ) ) <= not or and distinct role true does next legal terminal ?x ?y ? a 1 ; \n é \0"


SOURCE = (DATA / "sheets/bridges.kif").read_text()


def verdict(text):
    try:
        rules = read_rules(text)
        return len(roles_of(rules)) == 2 and bool(checked(rules))
    except SheetError as error:
        return bool(error.cause) and 1 <= (error.line or 1) <= text.count("\n") + 1


@settings(max_examples=300)
@given(st.one_of(st.text(max_size=60), st.lists(st.sampled_from(TOKENS.split(" "))).map(" ".join)))
def test_any_text_gives_rules_or_a_clean_error(text):
    assert verdict(text)
    assert verdict(f"{COUNT}\n{text}")


@settings(max_examples=300)
@given(st.integers(0, len(SOURCE)), st.integers(0, 12), st.sampled_from(["", *TOKENS.split(" ")]))
def test_any_slip_in_a_sheet_gives_rules_or_a_clean_error(at, length, typed):
    assert verdict(SOURCE[:at] + typed + SOURCE[at + length :])

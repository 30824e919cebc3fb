"""How contrasts fall on a design, and what is said of those that do not."""

import pytest

from tandem.studies._common.errors import ProtocolError
from tandem.studies._protocol.contrasts import design_of
from tandem.studies._protocol.presets import PRESETS, preset
from tandem.studies._protocol.reading import parse, validate
from tandem.studies._protocol.review import warnings
from tandem.studies._protocol.writing import to_toml

CELLS = {"a": ["cat weak"], "b": ["num weak"]}


def having(name, scales=(), **contrast):
    table = preset(name, name)
    contrasts = [{"name": "it", "outcome": "score"} | contrast]
    return validate(table | {"contrasts": contrasts, "scales": list(scales)})


@pytest.mark.parametrize(
    ("name", "contrast", "kind", "weights", "permuted"),
    [
        ("quick", {"a": "Assisted", "b": "alone"}, "within", [[1, -1]], False),
        ("pilot1", {"a": "assisted", "b": "group alone"}, "between", [[1], [-1]], True),
        ("pilot1", {"a": "game nineboard", "b": "tictacchess"}, "within", [[1, -1]], False),
        (
            "dunning",
            {"a": "matches 6\N{EN DASH}10", "b": "match 1 to 5"},
            "within",
            [[1, -1]],
            False,
        ),
        ("dunning", CELLS | {"outcome": "nasa-tlx"}, "between", [[1], [-1]], True),
        (
            "dunning",
            {"a": ["cat weak", "cat fair"], "b": ["num weak", "num fair"]},
            *("between", [[0.5], [-0.5], [0.5], [-0.5]], True),
        ),
        (
            "dunning",
            {"a": ["cat weak", "cat fair"], "b": "num weak"},
            "between",
            [[0.5], [0.5], [-1]],
            False,
        ),
        (
            "dunning",
            CELLS | {"c": "cat fair", "d": "num fair"},
            "between",
            [[1], [-1], [-1], [1]],
            False,
        ),
        (
            "learning",
            {"outcome": "accuracy", "a": "after, taught", "b": "before, taught"}
            | {"c": "after, control", "d": "before, control"},
            *("mixed", [[1, -1], [-1, 1]], True),
        ),
        (
            "learning",
            {"outcome": "accuracy", "a": ["after, taught, trials 1-4", "after, taught, trials 5-8"]}
            | {"b": ["after, control, trials 1-4", "after, control, trials 5-8"]},
            *("between", [[0.5, 0.5], [-0.5, -0.5]], True),
        ),
        (
            "reliance",
            {"outcome": "accuracy", "a": "choice first", "b": "choice first, before advice"},
            *("within", [[1, -1]], False),
        ),
    ],
)
def test_who_is_compared_with_whom(name, contrast, kind, weights, permuted):
    protocol = having(name, **contrast)
    design = design_of(protocol, protocol.contrasts[0])
    found = [[part.weight for part in parts] for parts in design.groups]
    assert (design.kind, found, design.permuted, design.confounded) == (
        kind,
        weights,
        permuted,
        False,
    )


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"outcome": "scor"}, "outcome: cannot be 'scor': did you mean score?"),
        ({"a": "asisted"}, "a: 'asisted' is no condition, group or time: did you mean assisted?"),
        ({"a": "assisted, group all"}, "no group is named 'all'"),
        ({"a": "assisted, alone"}, "gives the condition twice"),
        ({"a": "match 2-1"}, "the lower number first"),
        ({"a": "assisted, sitting 2"}, "in 'assisted, sitting 2': its last sitting is 1"),
        ({"a": "assisted match 1"}, "needs a comma after 'assisted'"),
        ({"outcome": "accuracy"}, "it is measured only in trials"),
        ({"outcome": "reliance"}, "b: nobody has reliance in 'alone'"),
        ({"b": "match 1"}, "share some of their data"),
        ({"outcome": "profile"}, "share some of their data"),
        ({"c": "match 1"}, "d: is missing"),
        ({"b": "assisted, before advice"}, "only for accuracy"),
        ({"equivalence": 150}, "equivalence: is beyond 100"),
    ],
)
def test_a_fault_is_named(change, message):
    with pytest.raises(ProtocolError, match=r"contrasts\[1\]") as caught:
        having("quick", **{"a": "assisted", "b": "alone"} | change)
    assert message in str(caught.value)


@pytest.mark.parametrize(
    ("scale", "message"),
    [
        ({"questionnaires": "tlx"}, "no questionnaire is named 'tlx'"),
        ({"reversed": ["efort"]}, "did you mean effort?"),
        ({"items": ["mental"], "reversed": ["effort"]}, "not among the items"),
        ({"questionnaires": "profile", "items": ["age", "familiarity"]}, "different ranges"),
        ({"questionnaires": "profile", "items": ["gender"]}, "cannot be an item"),
    ],
)
def test_a_faulty_scale_is_named_once(scale, message):
    scales = [{"name": "load", "questionnaires": "nasa-tlx"} | scale]
    with pytest.raises(ProtocolError) as caught:
        having("quick", scales, outcome="load", a="assisted", b="alone")
    (problem,) = caught.value.problems
    assert (problem.key, message in problem.cause) == ("scales[1]", True)


def test_a_range_beyond_the_design_is_warned_of():
    protocol = having("dunning", a="matches 6-60", b="matches 1-5")
    assert [one.cause for one in warnings(protocol) if "beyond" in one.cause] == [
        "'matches 6-60' reaches beyond the last match, which is 10"
    ]


def test_a_fixed_order_is_warned_of():
    protocol = having("learning", outcome="accuracy", a="after", b="before")
    assert [one.key for one in warnings(protocol) if "practice" in one.cause] == ["contrasts[1]"]


@pytest.mark.parametrize("name", PRESETS)
def test_the_plan_is_written_and_frozen_with_the_protocol(name):
    table = preset(name, name)
    protocol, planned = validate(table), validate(table | {"analysis": {"finished_only": True}})
    assert parse(to_toml(planned)).id == planned.id != protocol.id
    assert "analysis" not in protocol.content

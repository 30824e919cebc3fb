"""How often the verdicts are wrong, and right, in synthetic studies."""

import itertools
import random
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tandem.studies._analysis.arms import arm_of
from tandem.studies._analysis.assumptions import Request, Sample, fit, fit_contrasts
from tandem.studies._analysis.data import Match
from tandem.studies._analysis.hypotheses import judge
from tandem.studies._analysis.learning import learning
from tandem.studies._analysis.measures import Measures
from tandem.studies._analysis.options import Options
from tandem.studies._analysis.power import contrast_curves, contrast_verdicts, hypothesis_curves
from tandem.studies._analysis.synthetic import Level, Model, arm_modes, synthetic_studies
from tandem.studies._jobs.runner import Runner
from tandem.studies._protocol.presets import preset
from tandem.studies._protocol.reading import validate

STUDIES, DRAWS = 500, 2000
AT_MOST = 0.07  # 5%, and two standard errors


def design(name):
    return validate(preset(name, name))


def model(terms, alone, together, machine, alike=0.3, baseline=200, draws=0.0):
    levels = {}
    for helped, arm in arm_modes(terms).items():
        scores = {helped: together} | dict.fromkeys(arm.alone.values(), alone)
        scores |= dict.fromkeys(arm.machine.values(), machine)
        levels |= {mode: Level(score, draws) for mode, score in scores.items()}
    return Model(levels, alike, alike / 2, baseline)


def verdicts(terms, truth, people, studies=STUDIES):
    drawn = itertools.islice(synthetic_studies(terms, truth, people, seed=1), studies)
    return [[finding.verdict for finding in judge(arms, 10, DRAWS)] for arms in drawn]


def claims(found):
    return np.mean([bool({"better", "worse"}.intersection(study)) for study in found])


@pytest.mark.parametrize(
    ("name", "people", "score", "changes"),
    [
        ("quick", 6, 50, {}),
        ("quick", 30, 92, {}),  # often everyone wins, and M does not
        ("quick", 100, 50, {"baseline": 20}),  # M's own error is the larger
        ("refined", 100, 20, {"baseline": 20}),
        ("pilot1", 12, 30, {}),
        ("pilot2", 28, 60, {"draws": 0.5}),
        ("refined", 10, 5, {}),  # often everyone loses, as in the paper
        ("refined", 40, 50, {"alike": 0.8}),
    ],
)
def test_no_effect_is_claimed_in_more_than_one_study_of_twenty(name, people, score, changes):
    terms = design(name)
    assert claims(verdicts(terms, model(terms, score, score, score, **changes), people)) <= AT_MOST


def arm(matches, machine=()):
    return arm_of("g", "assisted", ["alone"], matches, {3: dict(enumerate(machine))})


ORDER = ["worse", "no worthwhile gain", "not enough data", "better"]
PATTERNS = {"paired": ["ha", "ah"], "between": ["hh", "aa"], "controlled": ["aha", "aaa"]}


@settings(max_examples=150)
@given(st.data(), st.sampled_from(sorted(PATTERNS)), st.integers(2, 16), st.integers(1, 19))
def test_a_better_result_never_weakens_a_verdict(data, design, people, machine_wins):
    """Nor its p, nor either end of its interval."""
    gain = st.sampled_from([100] * data.draw(st.integers(0, 12)) + [50, 0, 0])
    runs = [
        (person, place, mode == "h")
        for person, pattern in zip(range(people), itertools.cycle(PATTERNS[design]))
        for place, mode in enumerate(pattern, 1)
    ]
    scores = [data.draw(gain if helped else gain.map(lambda s: 100 - s)) for *_, helped in runs]
    which = data.draw(st.sampled_from([n for n, (*_, helped) in enumerate(runs) if helped]))

    def findings(score):
        matches = [
            Match("", str(who), "g", "assisted" if helped else "alone", helped, s, 1, place=place)
            for (who, place, helped), s in zip(
                runs, [*scores[:which], score, *scores[which + 1 :]], strict=True
            )
        ]
        machine = dict(enumerate([100] * machine_wins + [0] * (20 - machine_wins)))
        one = arm_of("g", "assisted", ["alone"], matches, {1: machine, 3: machine})
        return judge([replace(one, consulted={1: 0.4, 3: 0.6})], 10, DRAWS)

    for before, after in itertools.pairwise(map(findings, (0, 50, 100))):
        for old, new in zip(before, after, strict=True):
            assert ORDER.index(new.verdict) >= ORDER.index(old.verdict)
            assert new.bounds.p_above() <= old.bounds.p_above()
            assert -100 <= old.difference.low <= new.difference.low + 1e-9
            assert old.difference.high - 1e-9 <= new.difference.high <= 100


def five_matches(chooser, people, taught=0.0):
    """Drawn in another way than the product's own model: a skill each, and practice for all."""
    for person in range(people):
        skill = chooser.betavariate(1, 1) * 0.6
        for place in range(1, 6):
            assisted = person % 2 == 0 and place in (2, 4)
            gain = 0.02 * place + taught * (person % 2 == 0 and place > 2)
            score = 100 * (chooser.random() < skill + gain)
            condition = "assisted" if assisted else "alone"
            yield Match("", str(person), "g", condition, assisted, score, place, place=place)


def test_neither_skill_nor_practice_passes_for_help_or_for_learning():
    chooser, found, learnt = random.Random(2), [], 0
    for _ in range(STUDIES):
        matches = list(five_matches(chooser, 20))
        machine = [100 * (chooser.random() < 0.36) for _ in range(200)]
        found.append([f.verdict for f in judge([arm(matches, machine)], 10, DRAWS)])
        learnt += next(learning(matches, Measures(Options()))).difference.p < 0.05
    assert claims(found) <= AT_MOST
    assert learnt / STUDIES <= AT_MOST


def test_quick_early_progress_is_not_taken_for_help():
    def study(chooser, controls):
        for person in range(80):
            for place, chance in enumerate((0.15, 0.5, 0.55), 1):
                assisted = place == 2 and (person % 2 or not controls)
                name, score = "assisted" if assisted else "alone", 100 * (chooser.random() < chance)
                yield Match("", str(person), "g", name, assisted, score, place, place=place)

    def finding(controls):
        return judge([arm(list(study(chooser, controls)))], 10, DRAWS)[0]

    chooser = random.Random(4)
    assert claims([[finding(controls=True).verdict] for _ in range(STUDIES)]) <= AT_MOST
    assert finding(controls=False).hypothesis.confounded


def test_planted_learning_is_found():
    matches = list(five_matches(random.Random(3), 400, taught=0.3))
    found = next(learning(matches, Measures(Options()))).difference
    assert 0 < found.low < 30 < found.high


@pytest.mark.parametrize(("name", "people"), [("quick", 60), ("pilot1", 120), ("refined", 100)])
def test_a_planted_effect_is_found_in_its_direction(name, people):
    terms = design(name)
    found = np.array(verdicts(terms, model(terms, 15, 55, 90), people, 100))
    assert (found[:, 0::2] == "better").mean() > 0.9
    assert (found[:, 1::2] == "worse").mean() > 0.9


def test_a_large_study_of_nothing_says_that_there_is_no_worthwhile_gain():
    terms = design("quick")
    found = np.array(verdicts(terms, model(terms, 50, 50, 50, baseline=2000), 2000, 40))
    assert (found == "no worthwhile gain").mean() > 0.85


def test_the_model_keeps_its_means_and_a_fit_finds_them_again():
    terms = design("quick")
    (arm,) = next(synthetic_studies(terms, model(terms, 40, 60, 70, 0.8, 4000), 4000, seed=1))
    scores = (np.nansum(grid.scores, 1) for grid in (arm.alone["alone"], arm.together))
    people = [
        {(arm.game, "H"): [alone], (arm.game, "assisted"): [together]}
        for alone, together in zip(*scores, strict=True)
    ]
    (modes,) = arm_modes(terms).values()
    machine = {mode: arm.machine[n].scores[:, 0] for n, mode in modes.machine.items()}
    sample = Sample("", "", people, machine)
    fitted = fit(terms, sample, Request({}, 200, 10, 10, 0))
    assert [level.score for level in fitted.levels.values()] == pytest.approx(
        [40, 60, 70, 70, 70], abs=2
    )
    assert fitted.across == pytest.approx(0.4, abs=0.07)


def test_power_agrees_with_the_textbook_formula():
    # Paired differences of 30 points with a deviation of 67.5 need 40 people for 80% at the 5%
    # level. Holm's correction falls away, because the other hypothesis is so clear.
    terms = design("quick")
    truth = model(terms, 35, 65, 1, alike=0)
    (_, alone), _ = hypothesis_curves(terms, truth, Request({}, 200, 100, 400, 0), Runner())
    assert 38 <= alone.needed <= 52  # an exact test of so few values takes a few more
    assert alone.power[alone.needed] >= 80 > alone.power[2] == 0


def planned(name, **contrast):
    table = preset(name, name)
    terms = validate(table | {"contrasts": [table["contrasts"][0] | contrast]})
    request = Request({}, 200, 200, 400, 0)
    return terms, fit_contrasts(terms, Sample("", "", []), request), request


@pytest.mark.parametrize(
    ("name", "contrast", "textbook"),
    [
        ("reliance", {"outcome": "time", "expected": 2, "spread": 4}, 34),  # paired, d = 0.5
        ("dunning", {"outcome": "nasa-tlx", "expected": -10, "spread": 20}, 128),  # two groups
        ("reliance", {"outcome": "confidence", "expected": 0, "spread": 1, "equivalence": 0.5}, 36),
    ],
)
def test_the_power_of_a_contrast_agrees_with_the_textbook(name, contrast, textbook):
    (curve,) = contrast_curves(*planned(name, **contrast), Runner()).values()
    assert curve.needed == pytest.approx(textbook, rel=0.17)


@pytest.mark.parametrize(("name", "people"), [("dunning", 24), ("reliance", 8), ("learning", 40)])
def test_a_contrast_of_nothing_is_seldom_claimed(name, people):
    _, models, _ = planned(name, expected=0, spread=25)
    studies = itertools.islice(contrast_verdicts(models, people, 1, DRAWS), STUDIES)
    assert np.mean([[*one.values()] != ["inconclusive"] for one in studies]) <= AT_MOST

"""How often the verdicts are wrong, and right, in synthetic studies."""

import itertools
import random

import numpy as np
import pytest

from tandem.studies._analysis.data import Match
from tandem.studies._analysis.hypotheses import arm_of, judge
from tandem.studies._analysis.learning import learning
from tandem.studies._analysis.measures import Measures
from tandem.studies._analysis.options import Options
from tandem.studies._analysis.power import Request, Sample, arms_to_test, curves, fit
from tandem.studies._analysis.synthetic import ALONE, MACHINE, Level, Model, synthetic_studies
from tandem.studies._protocol.presets import preset
from tandem.studies._protocol.reading import validate

STUDIES = 1000
AT_MOST = 0.065  # 5%, and two standard errors of a thousand studies


def design(name):
    return validate(preset(name, name))


def model(terms, alone, together, machine, alike=0.3, baseline=200, draws=0.0):
    levels = {}
    for game, condition in arms_to_test(terms):
        scores = {ALONE: alone, condition: together, MACHINE: machine}
        levels |= {(game, name): Level(score, draws) for name, score in scores.items()}
    return Model(levels, alike, alike / 2, baseline)


def verdicts(terms, truth, people, studies=STUDIES):
    drawn = itertools.islice(synthetic_studies(terms, truth, people, seed=1), studies)
    return [[finding.verdict for finding in judge(arms, 10)] for arms in drawn]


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
        found.append([f.verdict for f in judge([arm_of("g", "assisted", matches, machine)], 10)])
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
        return judge([arm_of("g", "assisted", list(study(chooser, controls)), [])], 10)[0]

    chooser = random.Random(4)
    assert claims([[finding(controls=True).verdict] for _ in range(STUDIES)]) <= AT_MOST
    assert finding(controls=False).test.confounded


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
    people = [
        {(arm.game, ALONE): [alone], (arm.game, "assisted"): [together]}
        for alone, together in zip(np.nansum(arm.alone, 1), np.nansum(arm.together, 1), strict=True)
    ]
    sample = Sample("", "", people, {arm.game: list(arm.machine)})
    fitted = fit(terms, sample, Request({}, 200, 10, 10, 0))
    assert [level.score for level in fitted.levels.values()] == pytest.approx([40, 60, 70], abs=2)
    assert fitted.across == pytest.approx(0.4, abs=0.07)


def test_power_agrees_with_the_textbook_formula():
    # Paired differences of 30 points with a deviation of 67.5 need 40 people for 80% at the 5%
    # level. Holm's correction falls away, because the other hypothesis is so clear.
    terms = design("quick")
    truth = model(terms, 35, 65, 1, alike=0)
    alone, _ = curves(terms, truth, Request({}, 200, 100, 400, 0), lambda *_: None)
    assert 38 <= alone.needed <= 48
    assert alone.power[alone.needed] >= 80 > alone.power[2] == 0

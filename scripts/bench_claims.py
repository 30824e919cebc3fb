"""How often a report claims an effect where there is none, over designs, sizes and scores."""

import itertools
from statistics import fmean

from tandem.studies._analysis.hypotheses import judge
from tandem.studies._analysis.options import BASELINE_MATCHES, WORTHWHILE
from tandem.studies._analysis.power import arms_to_test
from tandem.studies._analysis.synthetic import ALONE, MACHINE, Level, Model, synthetic_studies
from tandem.studies._protocol.presets import PRESETS, preset
from tandem.studies._protocol.reading import validate

STUDIES = 1000
SIZES = (12, 28, 84)
SCORES = (5, 20, 50, 80, 95)


def false_claims(name: str, size: int, score: int, seed: int) -> float:
    """In percent of studies, any of whose verdicts is better or worse."""
    protocol = validate(preset(name, name))
    levels = {
        (game, player): Level(score, draws=0.05)
        for game, condition in arms_to_test(protocol)
        for player in (ALONE, condition, MACHINE)
    }
    studies = synthetic_studies(protocol, Model(levels, 0.4, 0.3, BASELINE_MATCHES), size, seed)
    return 100 * fmean(
        any(finding.verdict in ("better", "worse") for finding in judge(arms, WORTHWHILE))
        for arms in itertools.islice(studies, STUDIES)
    )


def main() -> None:
    seeds = itertools.count()
    print("preset   people  " + "".join(f"{f'score {score}':>10}" for score in SCORES))
    for name, size in itertools.product(PRESETS, SIZES):
        rates = (false_claims(name, size, score, next(seeds)) for score in SCORES)
        print(f"{name:8} {size:6}  " + "".join(f"{rate:9.1f}%" for rate in rates), flush=True)


if __name__ == "__main__":
    main()

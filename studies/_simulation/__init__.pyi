from .baseline import baseline_for_study, play_baseline
from .cohort import Cohort, simulate
from .derived import regrade
from .population import Traits

__all__ = ["Cohort", "Traits", "baseline_for_study", "play_baseline", "regrade", "simulate"]

from .baseline import baseline_for_study
from .derived import regrade
from .population import Traits

__all__ = ["Traits", "baseline_for_study", "regrade"]

from ._analysis.reading import read
from ._match.grades import Grade
from ._play.grading import grade

__all__ = ["Grade", "grade", "read"]

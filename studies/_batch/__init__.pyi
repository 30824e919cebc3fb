from . import contests
from .bench import measure
from .stored_runs import Batch, list_batches, read_batch

__all__ = ["Batch", "contests", "list_batches", "measure", "read_batch"]

from .bench import measure
from .contests import run_arena, run_balance
from .stored_runs import Batch, list_batches, read_batch

__all__ = ["Batch", "list_batches", "measure", "read_batch", "run_arena", "run_balance"]

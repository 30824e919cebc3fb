from .dask_cluster import cluster
from .limits import MAX_WORKERS
from .runner import Runner, all_processors
from .summary import Summary

__all__ = ["MAX_WORKERS", "Runner", "Summary", "all_processors", "cluster"]

from .dask_cluster import cluster
from .limits import MAX_WORKERS
from .runner import Runner, all_processors

__all__ = ["MAX_WORKERS", "Runner", "all_processors", "cluster"]

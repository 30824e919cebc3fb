from .command import run_training

__all__ = ["run_training"]

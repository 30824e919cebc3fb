from ._advice.cooperation import Consultation
from ._advice.interface import Adviser, Interval
from ._common.errors import PlugInError, SettingsError
from ._mcts.analysis import Analysis, MoveStats
from ._mcts.steering import Steering, SteeringError
from ._players.consulting import analyse, consult

__all__ = [
    "Adviser",
    "Analysis",
    "Consultation",
    "Interval",
    "MoveStats",
    "PlugInError",
    "SettingsError",
    "Steering",
    "SteeringError",
    "analyse",
    "consult",
]

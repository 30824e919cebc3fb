"""A network's weights as a file: numpy's .npz, of plain numbers and a few words."""

import functools
import hashlib
import io
import zipfile
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

import numpy as np

from tandem.engine._common.errors import SettingsError
from tandem.engine._mcts.calibration import UNCALIBRATED, Calibration
from tandem.engine._mcts.compiled import inputs_of
from tandem.engine._mcts.kernel.network import Network, shapes
from tandem.engine._mcts.settings import WeightsName
from tandem.games import Game

FORMAT = 1
MAX_BYTES = 16 << 20  # packed or unpacked
_LABELS = ("game", "rules_version", "inputs")


class WeightsError(SettingsError):
    """A file of weights cannot be used."""


@dataclass(frozen=True, eq=False)
class Weights:
    game: str
    rules_version: int
    inputs: str  # a hash of what the network saw of the game
    network: Network
    calibration: Calibration

    @property
    def hash(self) -> str:
        """Of the numbers alone."""
        parts = *self.network, self.calibration
        numbers = b"".join(np.array(part, "<i2").tobytes() for part in parts)
        return hashlib.sha256(numbers).hexdigest()[:12]

    def as_bytes(self) -> bytes:
        file, labels = io.BytesIO(), {label: getattr(self, label) for label in _LABELS}
        labels["calibration"] = np.array(self.calibration, np.int16)
        np.savez_compressed(file, format=FORMAT, **labels, **self.network._asdict())
        return file.getvalue()


def weights_of(game: Game, network: Network, calibration: Calibration = UNCALIBRATED) -> Weights:
    return Weights(game.name, game.version, inputs_of(game)[1], network, calibration)


def read_weights(game: Game, path: Path) -> Weights:
    """It compiles nothing."""
    try:
        weights = _read(path)
    except WeightsError:
        raise
    except OSError as error:
        raise WeightsError(f"cannot read the weights {path}: {error.strerror or error}") from None
    except Exception as error:  # zipfile, zlib and numpy each have their own for damaged bytes
        raise WeightsError(f"{path} is damaged, or is not a file from `tandem train`") from error
    if weights.game != game.name:
        raise WeightsError(f"{path} holds weights for {weights.game[:60]}, not for {game}")
    return weights


def _read(path: Path) -> Weights:
    if path.stat().st_size > MAX_BYTES:
        raise WeightsError(f"{path} is over {MAX_BYTES >> 20} MB, which no file of weights is")
    with np.load(io.BytesIO(path.read_bytes()), allow_pickle=False) as stored:
        if sum(member.file_size for member in stored.zip.infolist()) > MAX_BYTES:
            raise zipfile.LargeZipFile
        if (version := int(stored["format"])) != FORMAT:
            raise WeightsError(f"{path} has format {version}: it needs a later Tandem")
        layers = [stored[name].astype(np.int16, "C", "equiv") for name in Network._fields]
        if [layer.shape for layer in layers] != shapes(len(layers[0]) // 64):
            raise ValueError("the layers do not fit each other")
        game, rules_version, inputs = (stored[label] for label in _LABELS)
        growth, optimism = stored["calibration"].astype(np.int16, casting="equiv").tolist()
        calibration = Calibration(int(growth), int(optimism))
        return Weights(str(game), int(rules_version), str(inputs), Network(*layers), calibration)


def shipped_path(game: Game, hash_: str) -> Path:
    """Once released, a file stays, for the matches that met it."""
    return Path(str(files("tandem.resources") / "weights" / f"{game}-{hash_}.npz"))


@functools.lru_cache(16)
def weights_for(game: Game, name: WeightsName) -> Weights:
    if name.held:
        return name.held
    path = Path(name.path) if name.path else shipped_path(game, name.hash)
    weights = read_weights(game, path)
    if weights.hash != name.hash:
        raise WeightsError(f"{path} has changed: this needs the weights {name.hash}")
    fit = weights.rules_version, len(weights.network.first) // 64, weights.inputs
    if fit != (game.version, *inputs_of(game)):
        raise WeightsError(f"{path} is for another version of {game}: train again")
    return weights

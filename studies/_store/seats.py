"""A match's player specs, as rows of the table `engines`.

The parameters of Tandem's own kinds have columns, for people's queries. Any other is in JSON.
"""

import json
from collections.abc import Mapping
from typing import Any

from tandem.engine._players.kinds import BUILT_IN, is_search
from tandem.engine._players.spec import PlayerSpec
from tandem.studies._match.setup import Seat

# Each parameter's column, and what that holds if the spec lacks the parameter.
_COLUMNS = {
    "simulations": ("simulations", None),
    "seconds": ("seconds", None),
    "exploration": ("exploration", 0),
    "threads": ("threads", 1),
    "reuse": ("reuse_tree", False),
    "depth": ("depth", None),
    "weights": ("weights", None),  # an evolved player's numbers, and not a network's file
}


def seat_row(seat: Seat) -> dict[str, Any]:
    spec, others = seat.engine, dict(seat.engine.parameters)
    own = others if spec.kind in BUILT_IN else {}
    file = {"weights": own.pop("weights")} if is_search(spec) and "weights" in own else {}
    row = {column: own.pop(key, unused) for key, (column, unused) in _COLUMNS.items()}
    about = {"name": spec.name, "profile": spec.kind, "version": spec.version, "seed": seat.seed}
    return about | row | {"parameters": json.dumps(file | others)}


def read_seat(row: Mapping[str, Any]) -> Seat:
    spec = PlayerSpec(row["profile"], row["version"], {}, row["name"])
    stored = {
        key: row[column] for key, (column, unused) in _COLUMNS.items() if row[column] != unused
    }
    decoded = {
        "exploration": row["exploration"] if is_search(spec) else None,  # it may really be 0
        "reuse": bool(row["reuse_tree"]) or None,
        "weights": row["weights"] and json.loads(row["weights"]),
    }
    parameters = dict.fromkeys(_COLUMNS) | stored | decoded
    spec = spec.having(**parameters).having(**json.loads(row["parameters"]))
    return Seat(spec, row["seed"])

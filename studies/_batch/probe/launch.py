"""Starts the server in any Python: launch.py FOLDER PACKAGES.

PACKAGES says, in JSON, where Tandem's packages lie, if this is not its own Python. Their
`__init__` files are then passed over, since those import what only Tandem's Python has.
"""

import json
import sys
import types
from pathlib import Path

if __name__ == "__main__":
    if sys.version_info[:2] < (3, 10):  # noqa: UP036
        sys.exit("a game is hunted in Python 3.10 or later")
    sys.path[0] = str(Path.cwd())
    for name, place in json.loads(sys.argv[2]).items():
        package = sys.modules[name] = types.ModuleType(name)
        package.__path__ = [place]
    from tandem.studies._batch.probe.server import serve

    folder, sys.argv = Path(sys.argv[1]), sys.argv[:1]
    serve(folder)

import json
import shlex
import shutil

import pytest

from tests.reference import DATA


@pytest.fixture
def folder(tmp_path, monkeypatch):
    shutil.copytree(DATA / "hunted", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def hunt(tandem, folder):
    """A bare name is a class of faulty.py."""

    def hunt_(game, more="", games=300):
        name = f"faulty.py:{game}" if game[0].isupper() and game.isidentifier() else game
        ran = tandem(f"hunt {shlex.quote(name)} --games {games} --json {more}")
        assert ran.status in (0, 1), ran.err
        result = json.loads(ran.out)
        assert ran.status == bool(result["findings"])
        return result

    return hunt_


@pytest.fixture
def replay(tandem):
    return lambda finding: tandem(shlex.join(finding["replay"][1:]))

"""How a study's match or trial was to go, as rows of `study_matches` and `trials`."""

import json
from dataclasses import asdict, fields
from typing import Any

from tandem.studies._match.support import Prompt, Support
from tandem.studies._match.trial import TrialSetup

_OWN_COLUMNS = ("steering", "advice", "aids")


def support_row(support: Support) -> dict[str, Any]:
    """What has no column of its own is in JSON, where it differs from the default."""
    values = asdict(support)
    others = {f.name: values[f.name] for f in fields(support) if values[f.name] != f.default}
    return {
        "steering": sorted(support.steering),
        "advice": support.advice,
        "aids": sorted(support.aids),
        "support": json.dumps({key: v for key, v in others.items() if key not in _OWN_COLUMNS}),
    }


def read_support(row: dict[str, Any]) -> Support:
    steering, aids, others = (json.loads(row[key]) for key in ("steering", "aids", "support"))
    others["ratings"] = tuple(Prompt(**prompt) for prompt in others.get("ratings", ()))
    return Support(frozenset(steering), row["advice"], frozenset(aids), **others)


def trial_row(trial: TrialSetup) -> dict[str, Any]:
    content = asdict(trial)
    columns = {key: content.pop(key) for key in ("position", "number", "practice")}
    return columns | {"content": json.dumps(content)}


def read_trial(row: dict[str, Any]) -> TrialSetup:
    content = json.loads(row["content"])
    content |= {key: tuple(content[key]) for key in ("moves", "right", "choices")}
    return TrialSetup(
        row["position"], number=row["number"], practice=bool(row["practice"]), **content
    )

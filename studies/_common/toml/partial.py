"""What can be read of a faulty table, so that its other faults need not wait for the next try."""

import contextlib
import difflib
import functools
from typing import Any, TypeVar

from pydantic import ConfigDict, TypeAdapter, ValidationError

from tandem.studies._common.toml.shape import shapes_of
from tandem.studies._common.toml.values import TomlSection

S = TypeVar("S", bound=TomlSection)
_MOST_ENTRIES = 200


def sound_part(section: type[S], table: Any, context: Any = None) -> S:
    """It lacks the attribute for each key that is faulty, or missing, or seems to be misspelt."""
    fields, values = section.model_fields, dict[str, Any]()
    given = table if isinstance(table, dict) else dict.fromkeys(fields, ...)
    unknown = [key[:60] for key in given if key not in fields][:_MOST_ENTRIES]
    misspelt = {close for key in unknown for close in difflib.get_close_matches(key, fields, n=1)}
    for key, shape in shapes_of(section).items():
        value = given.get(key)
        if key not in given:
            if not (fields[key].is_required() or key in misspelt):
                values[key] = fields[key].default
        elif not shape.section:
            with contextlib.suppress(ValidationError):
                values[key] = _adapter(section, key).validate_python(value, context=context)
        elif not shape.depth:
            values[key] = sound_part(shape.section, value, context)
        elif isinstance(value, list) and 0 < len(value) <= _MOST_ENTRIES:
            values[key] = tuple(sound_part(shape.section, entry, context) for entry in value)
    part = section.model_construct(**values)
    for key in fields.keys() - values.keys():
        vars(part).pop(key, None)  # the default, which is not what was meant
    return part


@functools.cache
def _adapter(section: type[TomlSection], key: str) -> TypeAdapter[Any]:
    annotation = section.model_fields[key].rebuild_annotation()
    return TypeAdapter(annotation, config=ConfigDict(allow_inf_nan=False))

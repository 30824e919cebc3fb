"""Asking the model what a key holds. The reader, the writer and the editor all go by this."""

import functools
from dataclasses import dataclass, replace
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic.fields import FieldInfo

from tandem.games._core.catalogue import entries
from tandem.studies._common.toml.values import Offered, TomlSection


@dataclass(frozen=True)
class Shape:
    leaf: type = str
    depth: int = 0  # of lists around the leaf
    optional: bool = False
    words: tuple[str, ...] = ()  # all that the leaf may be, if that is a fixed set
    marks: frozenset[str] = frozenset()  # the strings in its annotations

    @property
    def section(self) -> type[TomlSection] | None:
        return self.leaf if issubclass(self.leaf, TomlSection) else None


def shape_of(field: FieldInfo) -> Shape:
    shape = _unwrap(field.annotation, _marked(Shape(), field.metadata))
    return replace(shape, words=tuple(entries())) if "game" in shape.marks else shape


@functools.cache
def shapes_of(section: type[TomlSection]) -> dict[str, Shape]:
    return {key: shape_of(field) for key, field in section.model_fields.items()}


def _marked(shape: Shape, metadata: list[Any]) -> Shape:
    for mark in metadata:
        if isinstance(mark, Offered):
            shape = replace(shape, words=mark.words())
    return replace(shape, marks=shape.marks | {mark for mark in metadata if isinstance(mark, str)})


def _unwrap(annotation: Any, shape: Shape) -> Shape:
    origin, parts = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return _unwrap(parts[0], _marked(shape, list(parts[1:])))
    if origin in (Union, UnionType):
        (inner,) = (part for part in parts if part is not NoneType)
        return _unwrap(inner, replace(shape, optional=True))
    if origin is tuple:
        return _unwrap(parts[0], replace(shape, depth=shape.depth + 1))
    if origin is Literal:
        return replace(shape, words=parts)
    return replace(shape, leaf=origin or annotation)

"""A kind of batch job: the types of what it stores, and how a stored job is shown."""

import functools
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Generic, TypeVar

from pydantic import PlainSerializer, PlainValidator, TypeAdapter, ValidationInfo

from tandem.games._core.state import Game
from tandem.studies._common.unicode import encodable
from tandem.studies._reporting.document import Document

P = TypeVar("P")
R = TypeVar("R")


def _stored_game(name: object, info: ValidationInfo) -> Game:
    """It is not loaded: a job must still be listed after its game's package has been removed."""
    return next((game for game in info.context or () if game.name == name), Game(str(name)))


# For a game among a job's parameters. It is stored by its name.
StoredGame = Annotated[Game, PlainValidator(_stored_game), PlainSerializer(lambda game: game.name)]


@dataclass(frozen=True)
class Outcome(Generic[P, R]):
    """All that a report needs. A job that was interrupted has some of its results, never none."""

    parameters: P
    results: Sequence[R]  # in the order of their tasks


@dataclass(frozen=True)
class JobKind(Generic[P, R]):
    """Stored jobs outlive the code, so a field that is added to either type needs a default."""

    name: str
    parameters: type[P]  # a frozen dataclass of all that decides the results, but not their number
    result: type[R]  # of one task: a dataclass or a TypedDict
    # Versions and hashes of the code that does the work. Stored results are used again only if
    # this and the parameters are the same.
    fingerprint: Callable[[P], Mapping[str, object]]
    describe: Callable[[P], str]  # in one line
    report: Callable[[Outcome[P, R]], Document]

    def identity(self, parameters: P) -> dict[str, Any]:
        """The parameters and the fingerprint, as the one JSON object that a job is stored under."""
        stored = _adapter(self.parameters).dump_python(parameters, by_alias=True)
        return {**stored, **self.fingerprint(parameters)}

    def read_parameters(self, identity: Mapping[str, Any], sheets: Sequence[Game]) -> P:
        parameters: P = _adapter(self.parameters).validate_python(identity, context=sheets)
        return parameters

    def write_result(self, result: R) -> Any:
        # It may quote a developer's own code.
        return encodable(_adapter(self.result).dump_python(result))

    def read_result(self, stored: Any) -> R:
        result: R = _adapter(self.result).validate_python(stored)
        return result


_adapter: Callable[[type], TypeAdapter[Any]] = functools.cache(TypeAdapter)

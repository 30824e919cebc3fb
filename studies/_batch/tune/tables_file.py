"""The TOML file of a player's tables and numbers: reading it, and writing tuned numbers back."""

import graphlib
import re
from collections.abc import Collection, Iterator, Sequence
from typing import Annotated, Any

import tomlkit
from pydantic import Field

from tandem.engine._fuzzy.inference import MAX_INPUTS, MAX_RULES, MAX_TABLES
from tandem.engine._fuzzy.tables import BOOLEAN_TERMS, FUZZY_TERMS, Gene, Rule, Tables, Vocabulary
from tandem.studies._batch.tune.grid import GridError, read_grid
from tandem.studies._batch.tune.subject import NAME, RESERVED
from tandem.studies._common.errors import FileError
from tandem.studies._common.toml.problems import checked
from tandem.studies._common.toml.syntax import key_of, plain_key, table_of
from tandem.studies._common.toml.values import Number, TomlSection
from tandem.studies._common.words import suggest

FORMAT = 1
_SECTIONS = {"peak": "inputs", "weight": "weights", "amount": "amounts", "": "tables"}

_Bounded = Annotated[Number, Field(ge=-1e12, le=1e12)]
_Range = Annotated[tuple[_Bounded, ...], Field(min_length=2, max_length=2)]


class _Input(TomlSection):
    range: _Range
    peaks: Annotated[tuple[Number, ...], Field(min_length=2, max_length=3)]


class _Amount(TomlSection):
    range: _Range
    value: Number


def read_tables(text: str, origin: str, vocabulary: Vocabulary) -> Tables:
    file = table_of(text, origin, FORMAT)
    sections = [*_SECTIONS.values(), "names"]
    _check_names(file, sections, f"{origin}: ", "section")
    for name in sections:
        if not isinstance(file.setdefault(name, {}), dict):
            raise FileError(f"{origin}: {name} must be a section, headed [{name}]")
    vocabulary = _renamed(vocabulary, file["names"], origin)
    peaks = list(_peaks(file["inputs"], origin, vocabulary))
    fuzzy = {name: tuple(g.term for g in peaks if g.owner == name) for name in file["inputs"]}
    rules = _rules(file["tables"], origin, vocabulary, fuzzy)
    every = [rule for table in rules.values() for rule in table]
    used = {name for rule in every for name in rule.condition}
    terms = {name: terms for name, terms in fuzzy.items() if name in used}
    terms |= {name: BOOLEAN_TERMS for name in vocabulary.booleans if name in used}
    if len(terms) > MAX_INPUTS or len(every) > MAX_RULES:
        raise FileError(f"{origin}: the limits are {MAX_INPUTS} inputs and {MAX_RULES} rules")
    genes = (
        *(gene for gene in peaks if gene.owner in used),
        *_weights(file["weights"], origin, every, [*vocabulary.decisions, *rules]),
        *_amounts(file["amounts"], origin, vocabulary),
    )
    return Tables(vocabulary, terms, rules, genes)


def with_values(text: str, tables: Tables, values: Sequence[float]) -> str:
    """The same file, comments and all, with other numbers."""
    file: Any = tomlkit.parse(text)
    for gene, value in zip(tables.genes, values, strict=True):
        holder = file[key_of(file, _SECTIONS[gene.kind])]
        key: str | int = key_of(holder, gene.owner.lower())
        if gene.kind == "peak":
            holder, key = (
                holder[key][key_of(holder[key], "peaks")],
                tables.terms[gene.owner].index(gene.term),
            )
        elif gene.kind == "amount":
            holder, key = holder[key], key_of(holder[key], "value")
        holder[key] = value
    return tomlkit.dumps(file)


def _check_names(given: Collection[str], known: Collection[str], place: str, what: str) -> None:
    for name in given:
        if name not in known:
            fix = suggest(name, known) if known else "this game has none"
            raise FileError(f"{place}{name[:40]} is an unknown {what}: {fix}")


def _renamed(vocabulary: Vocabulary, names: dict[str, Any], origin: str) -> Vocabulary:
    """The order stays, and that is all that a game goes by."""
    known = [*vocabulary.inputs, *vocabulary.decisions]
    _check_names(names, known, f"{origin}: names.", "input or decision")
    for old, new in names.items():
        if not (isinstance(new, str) and re.fullmatch(NAME, plain_key(new))):
            raise FileError(f"{origin}: names.{old} must be letters, digits and _, in quotes")
        names[old] = new = plain_key(new)
        if new in RESERVED or (new != old and new in known):
            raise FileError(f"{origin}: names.{old}: the name {new} is taken")
        known.append(new)
    lists = vocabulary.numbers, vocabulary.booleans, vocabulary.decisions
    numbers, booleans, decisions = ({names.get(k, k): v for k, v in one.items()} for one in lists)
    return Vocabulary(numbers, booleans, decisions, vocabulary.amounts)


def _within(values: Sequence[float], limits: Sequence[float], place: str) -> None:
    if limits[0] > limits[1]:
        raise FileError(f"{place}: the range must have its lower end first")
    for value in values:
        if not limits[0] <= value <= limits[1]:
            raise FileError(
                f"{place}: {value:g} is outside its range, {limits[0]:g} to {limits[1]:g}"
            )


def _peaks(section: dict[str, Any], origin: str, vocabulary: Vocabulary) -> Iterator[Gene]:
    for name, entry in section.items():
        place = f"{origin}: inputs.{name}"
        if name in vocabulary.booleans:
            raise FileError(f"{place} is yes or no, and needs no entry here")
        _check_names([name], vocabulary.numbers, f"{origin}: inputs.", "input")
        declared = checked(_Input, entry, origin, f"inputs.{name}")
        _within(declared.peaks, declared.range, place)
        if list(declared.peaks) != sorted(declared.peaks):
            raise FileError(f"{place}: the peaks must rise, from LOW's to HIGH's")
        for term, peak in zip(FUZZY_TERMS[len(declared.peaks)], declared.peaks, strict=True):
            yield Gene("peak", name, term, declared.range[0], declared.range[1], peak)


def _weights(
    section: dict[str, Any], origin: str, rules: Sequence[Rule], outputs: Sequence[str]
) -> Iterator[Gene]:
    _check_names(section, [name.lower() for name in outputs], f"{origin}: weights.", "output")
    groups = (names for rule in rules for names in rule.alternatives if len(names) > 1)
    sharing = list(dict.fromkeys(name for names in groups for name in names))
    for name in sharing:
        place, weight = f"{origin}: weights.{name}", section.get(name.lower())
        if name.isupper() and name.lower() in sharing:
            raise FileError(f"{place} could mean the table or the decision: rename the table")
        if weight is None:
            raise FileError(f"{place} is missing: each output joined by & needs a weight")
        if type(weight) not in (int, float) or not 0 <= weight <= 1:
            raise FileError(f"{place} must be a number from 0 to 1, not {weight!r:.40}")
        yield Gene("weight", name, "", 0.0, 1.0, float(weight))


def _amounts(section: dict[str, Any], origin: str, vocabulary: Vocabulary) -> Iterator[Gene]:
    _check_names(section, vocabulary.amounts, f"{origin}: amounts.", "amount")
    for name in vocabulary.amounts:
        place = f"{origin}: amounts.{name}"
        if name not in section:
            raise FileError(f"{place} is missing: add {name} = {{ range = [..], value = .. }}")
        declared = checked(_Amount, section[name], origin, f"amounts.{name}")
        _within([declared.value], declared.range, place)
        yield Gene("amount", name, "", declared.range[0], declared.range[1], declared.value)


def _rules(
    section: dict[str, Any], origin: str, vocabulary: Vocabulary, fuzzy: dict[str, tuple[str, ...]]
) -> dict[str, tuple[Rule, ...]]:
    if "main" not in section:
        raise FileError(f"{origin}: [tables] needs a table called MAIN, where decisions start")
    if len(section) > MAX_TABLES:
        raise FileError(f"{origin}: the limit is {MAX_TABLES} tables")
    grids = {name.upper(): text for name, text in ({"main": None} | section).items()}
    rules = {}
    for name, text in grids.items():
        try:
            if not isinstance(text, str) or not name.isupper():
                raise GridError('it must have a name in letters, and be text between """ and """')
            rules[name] = read_grid(text, vocabulary, fuzzy, grids)
        except GridError as error:
            raise FileError(f"{origin}: table {name[:40]}: {error}") from None
    handovers = {
        name: [output for rule in table for names in rule.alternatives for output in names]
        for name, table in rules.items()
    }
    try:
        graphlib.TopologicalSorter(handovers).prepare()
    except graphlib.CycleError as error:
        cycle = " -> ".join(reversed(error.args[1]))
        raise FileError(f"{origin}: tables hand over in a cycle: {cycle}") from None
    for name in list(rules)[1:]:
        if not any(name in outputs for outputs in handovers.values()):
            raise FileError(
                f"{origin}: no rule hands over to the table {name}: use it or remove it"
            )
    return rules

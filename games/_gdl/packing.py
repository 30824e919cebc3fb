"""The packed form of a propnet, in which a node is one bit and 32 gates are evaluated at once.

A *bundle* is 32 gates, whose values make one word. It is worked out by *probes*. A probe takes 16
bytes of the state, and hands each gate one of them, with the bits that matter to it and the values
that those must have. That is one shuffle and three other instructions. So gates may have any number
of inputs, and those that read the same stretches of the state are put in one bundle.
"""

import itertools
import struct
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from tandem.games._gdl import layout as at

_GATES, _WINDOW = 32, 16  # in a bundle; bytes that a probe sees
_WIDEST = 4  # bytes that a gate may read, since its whole bundle waits for it

Needs = list[tuple[int, int, int]]  # for each byte that a gate reads: its offset, a mask, the bits
Probe = tuple[int, list[tuple[int, tuple[int, int, int]]]]  # its offset, and a need for some gates

# No one order of the gates suits every sheet.
_ORDERS: tuple[Callable[[Needs], Any], ...] = (
    lambda needs: [byte for byte, _, _ in needs],
    lambda needs: [byte for byte, _, _ in reversed(needs)],
    lambda needs: (len(needs), [byte // _WINDOW for byte, _, _ in needs], needs),
)


@dataclass
class _Row:
    """Gates whose places are fixed, one after another."""

    offset: int
    nodes: list[int]
    inverted: Sequence[int]


def pack(propnet: list[int]) -> None:
    """Appends the packed form."""
    _Packer(propnet).write()


def _probes(gates: Sequence[Needs]) -> list[Probe]:
    """From the lowest byte up, each gate's next need that the window takes in."""
    left = {lane: needs[::-1] for lane, needs in enumerate(gates) if needs}
    probes: list[Probe] = []
    while left:
        start = min(needs[-1][0] for needs in left.values())
        near = [lane for lane, needs in left.items() if needs[-1][0] < start + _WINDOW]
        probes.append((start, [(lane, left[lane].pop()) for lane in near]))
        left = {lane: needs for lane, needs in left.items() if needs}
    return probes


def _batches(items: Sequence[int], size: int) -> list[Sequence[int]]:
    return [items[start : start + size] for start in range(0, len(items), size)]


class _Packer:
    def __init__(self, propnet: list[int]) -> None:
        self._propnet, facts, moves = propnet, propnet[at.FACTS], propnet[at.MOVES]
        first, numbers = propnet[at.FIRST_GATE], iter(propnet[propnet[at.GATES] :])
        self._inputs = {
            node: set(itertools.islice(numbers, at.FAN_IN)) - {at.TRUE}
            for node in range(first, propnet[at.NODES])
        }
        self._new_nodes = itertools.count(propnet[at.NODES])
        # A state begins with its facts and its mover's moves, each in whole words of 64 bits.
        self._size = 8 * (-(-facts // 64) + -(-moves // 64))
        propnet[at.MADE], propnet[at.ONE] = self._room(moves), self._room(2)
        self._bits = {0: 8 * propnet[at.ONE]} | {1 + fact: fact for fact in range(facts)}
        self._bits |= {1 + facts + move: 8 * propnet[at.MADE] + move for move in range(moves)}
        self._probes: list[int] = []
        self._vectors: dict[bytes, int] = {}  # most recur, and so fit the processor's cache

    def _room(self, bits: int) -> int:
        offset, self._size = self._size, self._size + 4 * -(-bits // _GATES)
        return offset

    def _gate(self, inputs: set[int]) -> int:
        self._inputs[node := next(self._new_nodes)] = inputs
        return node

    def _outputs(self, place: int, literals: Sequence[int]) -> _Row:
        self._propnet[place] = offset = self._room(len(literals))
        nodes = [self._gate({literal & ~1} - {at.TRUE}) for literal in literals]
        return _Row(offset, nodes, [literal & 1 for literal in literals])

    def write(self) -> None:
        propnet = self._propnet

        def listed(place: int) -> list[int]:
            return propnet[propnet[place] : propnet[place + 1]]

        legal = self._outputs(at.LEGAL_MOVES, listed(at.LEGAL))
        programs = {
            at.INSPECTING: (
                listed(at.SHARED) + listed(at.INSPECTION),
                [legal, self._outputs(at.OVER, [propnet[at.TERMINAL]])],
            ),
            at.SCORING_PACKED: (
                listed(at.SCORING),
                [self._outputs(at.GOALS_HELD, listed(at.GOALS)[2::3])],
            ),
            at.STEPPING_PACKED: (
                listed(at.STEPPING),
                [self._outputs(at.NEXT_FACTS, listed(at.NEXT))],
            ),
        }
        self._uses = Counter(one // 2 for inputs in self._inputs.values() for one in inputs)
        sections = {place: list(self._sections(*one)) for place, one in programs.items()}
        propnet += [0] * (-len(propnet) % 8)  # so that no vector lies across two cache lines
        propnet[at.VECTORS], vectors = len(propnet), b"".join(self._vectors)
        propnet += struct.unpack(f"<{len(vectors) // 4}I", vectors)
        first_probe = len(propnet)
        propnet += self._probes
        for place, own in sections.items():
            propnet[place] = len(propnet)
            for start, stop, *recursion in own:
                propnet += [first_probe + start, first_probe + stop, *recursion]
        propnet[at.END_PACKED] = len(propnet)
        propnet[at.SIZE] = self._size + _WINDOW  # the last window may reach beyond the last bit
        propnet[at.FIRSTS_IDLE_BIT] = propnet[at.SECONDS_IDLE_BIT] = 8 * propnet[at.ONE] + 1

    def _sections(self, blocks: Sequence[int], rows: list[_Row]) -> Iterator[tuple[int, ...]]:
        plain: list[int] = []
        for start, stop, recursive in _batches(blocks, 3):
            if not recursive:
                plain += range(start, stop)
                continue
            yield *self._section(plain, []), 0, 0
            plain, nodes = [], range(start, stop)
            # Those that are read before they are written carry the recursion.
            heads = sorted({n // 2 for node in nodes for n in self._inputs[node] if n // 2 >= node})
            row = _Row(self._room(len(heads)), heads, [0] * len(heads))
            self._bits |= {head: 8 * row.offset + lane for lane, head in enumerate(heads)}
            end = self._size
            yield *self._section([n for n in nodes if n not in self._bits], [row]), row.offset, end
        yield *self._section(plain, rows), 0, 0

    def _section(self, nodes: Sequence[int], rows: Sequence[_Row]) -> tuple[int, int]:
        """Level by level. Returns where its probes start and stop."""
        start, fixed = len(self._probes), {node for row in rows for node in row.nodes}
        waiting, readers = dict[int, int](), defaultdict[int, list[int]](list)

        def wait(node: int) -> None:
            unknown = {literal // 2 for literal in self._inputs[node]}.difference(self._bits)
            waiting[node] = len(unknown)
            for other in unknown:
                readers[other].append(node)

        for node in self._merged(nodes, sorted(fixed)):
            wait(node)
        ready, known = [node for node, count in waiting.items() if not count], dict[int, Needs]()
        while ready:
            level = []
            for node in ready:
                needs = self._needs(node)
                parts = self._split(node, needs) if len(needs) > _WIDEST else [node]
                known |= {part: needs if part == node else self._needs(part) for part in parts}
                level += [part for part in parts if part not in fixed]
                if parts != [node]:
                    wait(node)
            for row in rows:
                if row.nodes and all(node in known for node in row.nodes):
                    self._write_row(row, known)
            self._write_level(level, known)
            ready = []
            for reader in (reader for node in level for reader in readers.pop(node, ())):
                waiting[reader] -= 1
                ready += [reader] * (not waiting[reader])
        return start, len(self._probes)

    def _merged(self, nodes: Sequence[int], fixed: Sequence[int]) -> list[int]:
        """An AND takes in each AND that only it reads. Returns the gates that are left."""
        inputs, left = self._inputs, set(nodes)
        for node in (*nodes, *fixed):
            for literal in sorted(inputs[node]):
                other = literal // 2
                own = not literal & 1 and other in left and self._uses[other] == 1
                if own and not any(one ^ 1 in inputs[node] for one in inputs[other]):
                    inputs[node] = inputs[node] - {literal} | inputs[other]
                    left.remove(other)
        return [*sorted(left), *fixed]

    def _needs(self, node: int) -> Needs:
        by_byte: dict[int, tuple[int, int]] = {}
        for literal in self._inputs[node]:
            byte, bit = divmod(self._bits[literal // 2], 8)
            mask, bits = by_byte.get(byte, (0, 0))
            by_byte[byte] = mask | 1 << bit, bits | (~literal & 1) << bit
        return [(byte, *by_byte[byte]) for byte in sorted(by_byte)]

    def _split(self, node: int, needs: Needs) -> list[int]:
        """It becomes the AND of new gates, which are returned."""
        part_of = {byte: place // _WIDEST for place, (byte, _, _) in enumerate(needs)}
        groups = defaultdict[int, set[int]](set)
        for literal in self._inputs[node]:
            groups[part_of[self._bits[literal // 2] // 8]].add(literal)
        parts = [self._gate(groups[number]) for number in sorted(groups)]
        self._inputs[node] = {2 * part for part in parts}
        return parts

    def _write_level(self, level: list[int], known: dict[int, Needs]) -> None:
        def bundled(order: Callable[[Needs], Any]) -> list[tuple[Sequence[int], list[Probe]]]:
            batches = _batches(sorted(level, key=lambda node: order(known[node])), _GATES)
            return [(nodes, _probes([known[node] for node in nodes])) for nodes in batches]

        best = min(map(bundled, _ORDERS), key=lambda each: sum(len(one) for _, one in each))
        for nodes, probes in best:
            offset = self._room(_GATES)
            self._bits |= {node: 8 * offset + lane for lane, node in enumerate(nodes)}
            self._write_bundle(probes, offset, [0] * len(nodes))

    def _write_row(self, row: _Row, known: dict[int, Needs]) -> None:
        pairs = zip(_batches(row.nodes, _GATES), _batches(row.inverted, _GATES), strict=True)
        for number, (nodes, inverted) in enumerate(pairs):
            probes = _probes([known[node] for node in nodes])
            self._write_bundle(probes, row.offset + 4 * number, inverted)
        row.nodes = []

    def _write_bundle(self, probes: Sequence[Probe], offset: int, inverted: Sequence[int]) -> None:
        """A gate that is not there has no needs. It is inverted, so that its bit is 0."""
        flips = sum(bit << lane for lane, bit in enumerate([*inverted, *[1] * _GATES][:_GATES]))
        for start, needs in probes or [(0, [])]:
            vectors = bytearray(at.VECTOR_BYTES)
            for lane, (byte, mask, bits) in needs:
                vectors[lane::_GATES] = byte - start, bits, mask
            number = self._vectors.setdefault(bytes(vectors), len(self._vectors))
            self._probes += [start, at.VECTOR_BYTES * number, 0, 0]
        self._probes[-2:] = offset, flips

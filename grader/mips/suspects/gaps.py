"""The instructions that could be missing from a run, and where."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice, product

from grader.mips.assembler.forms import Basic
from grader.mips.assembler.forms.table import load_constant
from grader.mips.diagnosis.effects import STORES, Action, Roles
from grader.mips.machine import A0, RA, REGISTER_NUMBERS, SP, V0
from grader.mips.suite.signature import Signature
from grader.mips.suspects.bench import Bench, Edit, Probe
from grader.mips.suspects.lines import Line, Listing
from grader.mips.suspects.omissions import code_at
from grader.mips.suspects.slips import SPARE_REGISTER
from grader.support.words import WORD_MASK

_STEPS_READ, _STEPS_IN_A_UNIT = 30_000, 3
_FARTHEST_FIELD, _WRONG_WORDS = 16, 3
_ARGUMENTS = frozenset(range(A0, A0 + 4))
_WAYS_TO_CALL, _NEAREST_LABELS = 6, 4
_SETTING = (Action.COMPUTE, Action.COPY, Action.LOAD, Action.SYSCALL)


def before(line: Line, basics: Sequence[Basic], likelihood: float = 1) -> Edit:
    """On every way to that line."""
    return Edit(line.address, line.address + 4, [*basics, line.basics[0]], line, "before", likelihood)


def after(line: Line, basics: Sequence[Basic], likelihood: float = 1) -> Edit:
    """Only on the way from that line to the next."""
    return Edit(line.end - 4, line.end, [line.last, *basics], line, "after", likelihood)


def at_end_of(line: Line, basics: Sequence[Basic], likelihood: float = 1) -> Edit:
    """For the last line of a straight stretch."""
    is_transfer = line.leaves or line.is_test
    return (before if is_transfer else after)(line, basics, likelihood)


class Gaps:
    """For one failing case, among the `lines` that it runs."""

    def __init__(self, bench: Bench, listing: Listing, probe: Probe, lines: Sequence[Line]) -> None:
        self._bench, self._listing, self._probe, self._lines = bench, listing, probe, lines
        labels = listing.code.labels
        self._ends = [line for line in lines if line.leaves or line.is_test or line.end in labels]
        used = {one for line in lines for one in line.reads | line.writes}
        self.registers = sorted((used | set(probe.call.case.signature.homes.registers.values())) - {SP, RA})
        self._wrong_results = [
            found.register for found in probe.result.findings if found.register in ("$v0", "$v1")
        ]

    def results(self) -> Iterator[Edit]:
        """One that is not set on this path. It belongs just before the path joins the others."""
        for name in self._wrong_results:
            register = REGISTER_NUMBERS[name]
            if (value := self._probe.verdicts.results.get(register)) is None:
                continue
            for line in reversed(self._ends):
                yield at_end_of(line, load_constant(register, value), self._as_place_for_result(line))
                if line.is_test and line.end in self._probe.times_run:
                    yield after(line, load_constant(register, value), 0.7)

    def _as_place_for_result(self, line: Line) -> float:
        if line.is_test:
            return 0.7
        above = self._listing.before(line)
        return 0.72 if line.name == "jr" and above and SP in above.writes else 0.9

    def copies_of_results(self) -> Iterator[Edit]:
        """One that is worked out, but never moved into its register."""
        for line in reversed(self._ends):
            if not line.is_test:
                for name, source in product(self._wrong_results, self.registers):
                    move = Basic("addu", REGISTER_NUMBERS[name], 0, source)
                    yield at_end_of(line, [move], self._as_place_for_result(line))

    def arguments(self) -> Iterator[Edit]:
        """One that is not set before a call."""
        for line in self._lines:
            if line.is_call:
                for register, source in product(range(A0, A0 + 3), self.registers):
                    yield before(line, [Basic("addu", register, 0, source)], 0.8)

    def tests(self) -> Iterator[Edit]:
        """Of what a call or a load has just given, which should lead to the result that is wanted."""
        wanted = self._probe.verdicts.results.get(V0)
        labels = self._listing.code.labels
        own = self._listing.function_of(self._lines[0])
        exits = [
            line.address
            for line in own
            if line.address in labels and code_at(self._listing, line.address) == wanted
        ]
        if wanted is None or not exits or (self._probe.has_finished and "$v0" not in self._wrong_results):
            return
        for line in self._lines:
            for register in {V0} if line.is_call else line.writes - {SP}:
                tests = [Basic("bltz", register, exits[0]), Basic("beq", register, 0, exits[0])]
                if line.is_call:
                    tests += Basic("blez", register, exits[0]), Basic("bne", register, 0, exits[0])
                yield from (after(line, [test], 0.9) for test in tests)

    def steps(self) -> Iterator[Edit]:
        """A pointer or a counter that a loop does not move on."""
        for closing in self._lines:
            if closing.target is None or closing.target > closing.address:
                continue
            loop = [line for line in self._lines if closing.target <= line.address <= closing.address]
            used = {register for line in loop for register in line.reads}
            written = {register for line in loop for register in line.writes}
            bases = {line.base for line in self._lines if line.address > closing.address}
            for register in self.registers:
                if register in used or register in bases:
                    for rank, step in enumerate(_ways_to_step(register)):
                        yield before(closing, step, 0.8 if register in written else 1.2 if rank < 3 else 1)

    def steps_on_one_path(self) -> Iterator[Edit]:
        """After a register has served as an address, or before its value is stored."""
        for line in self._lines:
            if line.base is None or line.base == SP:
                continue
            if line.base not in line.writes:
                yield from (after(line, step, 0.8) for step in _ways_to_step(line.base))
            if line.last.name in STORES and (value := line.last.operands[0]):
                yield from (before(line, [Basic("addiu", value, value, size)], 0.85) for size in (1, -1))

    def jumps(self) -> Iterator[Edit]:
        """A block runs on into the next, such as a `then` into its `else`."""
        labels = self._listing.code.labels
        for line in self._lines:
            if line.end in labels and line.end in self._probe.times_run and not line.leaves:
                span = self._listing.span_of(line)
                others = (label for label in labels if label in span and label != line.end)
                for label in sorted(others, key=lambda label: abs(label - line.end))[:_NEAREST_LABELS]:
                    yield after(line, [Basic("j", label)], 0.85)

    def resets(self) -> Iterator[Edit]:
        """A counter that a loop tests is not set before it."""
        for closing in self._lines:
            if closing.target is None or closing.target > closing.address:
                continue
            loop = [line for line in self._lines if closing.target <= line.address <= closing.address]
            entry = self._listing.before(loop[0])
            if entry and entry in self._lines and not entry.leaves:
                counters = {register for line in loop for register in line.reads & line.writes} - {SP}
                yield from (after(entry, [Basic("addu", one, 0, 0)], 0.9) for one in sorted(counters))

    def reloads(self) -> Iterator[Edit]:
        """What was saved on the stack is not taken back after a call."""
        saves = (line.last for line in self._lines if line.last.name == "sw" and line.base == SP)
        offsets = dict.fromkeys(save.operands[1] for save in saves)
        for line in self._lines:
            if line.is_call:
                for register, offset in product(self.registers, offsets):
                    yield after(line, [Basic("lw", register, offset, SP)], 0.85)

    def stores_nearby(self) -> Iterator[Edit]:
        """For when no word is known to be wrong: to an address that nothing uses, or half of a swap."""
        accesses = [line for line in self._lines if line.base not in (None, SP)]
        for line in filter(self._listing.is_unused, self._lines):
            for base, value in product(line.writes, (0, *self.registers)):
                yield after(line, [Basic("sw", value, 0, base)], 1.05)
        places = dict.fromkeys(line.last.operands[1:] for line in accesses)
        for line in accesses:
            if line.last.name in STORES:
                for place, value in product(places, self.registers):
                    yield after(line, [Basic(line.last.name, value, *place)], 1.04)

    def stores(self) -> Iterator[Edit]:
        """Of a value that nothing uses, or to a word that is wrong."""
        bases = sorted({line.base for line in self._lines if line.base} - {SP})
        for line in filter(self._listing.is_unused, self._lines):
            for base, offset, value in product(bases, (0, 4, 8), line.writes):
                yield after(line, [Basic("sw", value, offset, base)], 1.02)
        wrong = dict.fromkeys(found.address for found in self._probe.result.findings if found.address)
        for address in dict.fromkeys(
            [*islice(wrong, _WRONG_WORDS), *self._words_above(self._probe.wrong_word)]
        ):
            yield from self._stores_to(address)

    def _words_above(self, address: int | None) -> range:
        """An item is wrong too if the header that leads to it was never changed."""
        image = self._probe.call.image
        node = image.block_at(address) if address else None
        header = image.by_place.get(node.place.rpartition("[")[0]) if node else None
        return (
            range(header.address, header.address + min(header.length, _FARTHEST_FIELD), 4)
            if header
            else range(0)
        )

    def _stores_to(self, address: int) -> Iterator[Edit]:
        """From wherever a register points near it."""
        places = self._pointers_to(address)
        for line in filter(self._listing.is_unused, self._lines):
            for (base, offset), value in product(places.get(line.end, ()), line.writes):
                yield after(line, [Basic("sw", value, offset, base)], 1.02)
        for line in self._lines:
            if line in self._ends:
                place, pointers = (
                    at_end_of,
                    places.get(line.address if line.leaves or line.is_test else line.end, ()),
                )
            elif line.last.name in STORES and line.base != SP:
                place, pointers = after, places.get(line.address, ())
            else:  # this is the last chance, if it takes a pointer away
                place = before
                pointers = [
                    pair for pair in places.get(line.address, ()) if line.is_call or pair[0] in line.writes
                ]
            for base, offset in pointers:
                for basics in self._ways_to_store(base, offset):
                    yield place(line, basics, 1.1 if place is after and line.base == base else 1)

    def _ways_to_store(self, base: int, offset: int) -> Iterator[list[Basic]]:
        load, store = (Basic(name, SPARE_REGISTER, offset, base) for name in ("lw", "sw"))
        for step in (1, -1):
            yield [load, Basic("addiu", SPARE_REGISTER, SPARE_REGISTER, step), store]
        for register in (0, *self.registers):
            yield [Basic("sw", register, offset, base)]

    def _pointers_to(self, address: int) -> Mapping[int, Sequence[tuple[int, int]]]:
        """By instruction, each register that has pointed just below the address there, and how far."""
        machine, roles = self._bench.restart(self._probe), Roles(self._bench.machine.code.instructions)
        near = range(address - _FARTHEST_FIELD + 4, address + 4, 4)
        words = (word & WORD_MASK for word in machine.registers[:32])
        pointers = {register: address - word for register, word in enumerate(words) if word in near}
        held = tuple(pointers.items())
        found: dict[int, dict[tuple[tuple[int, int], ...], None]] = {line.address: {} for line in self._lines}
        for record in machine.record(min(_STEPS_READ, self._probe.most_steps)):
            for at, word, _, _ in record:
                if held and at in found:
                    found[at][held] = None
                role = roles[at]
                register = V0 if role.action is Action.SYSCALL else role.register
                if role.action in _SETTING and (word in near or register in pointers):
                    pointers.pop(register, None)
                    if word in near:
                        pointers[register] = address - word
                    held = tuple(pointers.items())
        self._bench.work += machine.executed // _STEPS_IN_A_UNIT
        return {at: list(dict.fromkeys(pair for held in seen for pair in held)) for at, seen in found.items()}

    def calls(self, helpers: Mapping[int, Signature]) -> Iterator[Edit]:
        """As the function makes one elsewhere, or of one of the `helpers`, by their addresses."""
        places = [line for line in self._lines if line in self._ends or line.is_call]
        elsewhere = [line for line in self._listing.function_of(self._lines[0]) if line.name == "jal"]
        repeats = list({repr(basics): basics for basics in map(self._with_its_arguments, elsewhere)}.values())
        for line in reversed(places):
            ways = list(repeats)
            for entry, signature in helpers.items():
                ways += self._ways_to_call(line, entry, signature)
            for basics in ways:
                yield at_end_of(line, basics, 0.95)
                if line.is_test and line.end in self._probe.times_run:
                    yield after(line, basics, 0.95)

    def _with_its_arguments(self, call: Line) -> list[Basic]:
        basics, line = list(call.basics), self._listing.before(call)
        while line and line.writes and line.writes <= _ARGUMENTS and len(basics) < 10:
            basics[:0] = line.basics
            line = None if line.address in self._listing.code.labels else self._listing.before(line)
        return basics

    def _ways_to_call(self, line: Line, entry: int, signature: Signature) -> list[list[Basic]]:
        machine, call = self._bench.restart(self._probe), self._probe.call
        machine.advance(self._probe.most_steps, until=line.address)
        self._bench.count_run()
        values = {one: machine.registers[one] & WORD_MASK for one in self.registers if 16 <= one < 24}
        choices = []
        for name, home in signature.homes.registers.items():
            if name in call.arguments:
                fitting = [one for one, value in values.items() if value == call.arguments[name]][:1]
            elif signature.arguments[name].is_in_memory:
                fitting = [one for one, value in values.items() if call.image.name_of(value)]
            else:
                fitting = [one for one, value in values.items() if value < 1 << 24]
            choices.append([Basic("addu", home, 0, register) for register in fitting])
        return [[*moves, Basic("jal", entry)] for moves in islice(product(*choices), _WAYS_TO_CALL)]


def _ways_to_step(register: int) -> list[list[Basic]]:
    """The three commonest come first."""
    sums = [[Basic("addiu", register, register, size)] for size in (4, 1, -1, -4)]
    links = [[Basic("lw", register, offset, register)] for offset in (4, 0, 8)]
    return [links[0], *sums, *links[1:]]

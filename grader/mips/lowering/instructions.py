"""Each instruction as steps. A register and a place on the stack are both just variables."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from grader.mips.assembler.forms import FORMS
from grader.mips.assembler.lexer import FLOAT_REGISTER, INTEGER, REGISTER, classify
from grader.mips.lowering.statements import Statement, statements_in
from grader.mips.lowering.straightening import END, straightened
from grader.mips.machine import A0, SP, V0
from grader.similarity import steps
from grader.similarity.steps import BRANCH, CALL, COPY, EQUAL, LESS, Operand, Step

_SPELLINGS = {
    steps.ADD: "add addu addi addiu",
    steps.SUBTRACT: "sub subu subi subiu",
    steps.MULTIPLY: "mul mulu mulo mulou",
    steps.DIVIDE: "div divu",
    steps.REMAINDER: "rem remu",
    steps.SHIFT: "sll sllv",
    steps.SHIFT_RIGHT: "srl srlv sra srav",
    steps.AND: "and andi",
    steps.OR: "or ori",
    steps.XOR: "xor xori",
    EQUAL: "seq sne beq bne beqz bnez",
    LESS: (
        "slt sltu slti sltiu sge sgeu blt bltu bge bgeu bltz bgez "
        "sgt sgtu sle sleu bgt bgtu ble bleu bgtz blez"
    ),
}
_OF_TWO = {name: operation for operation, names in _SPELLINGS.items() for name in names.split()}
FREE_REGISTERS = {
    **dict.fromkeys((*range(8, 16), 24, 25), "$t"),
    **dict.fromkeys(range(16, 24), "$s"),
}
"""By number, the family of each register that a student may exchange for another of that family."""
_WIDTHS = {"w": "word", "b": "byte", "h": "half"}
_LOADS = ("lw", "lb", "lbu", "lh", "lhu", "l.s", "l.d", "lwc1", "ldc1")
_STORES = ("sw", "sb", "sh", "s.s", "s.d", "swc1", "sdc1")
_ARGUMENTS = [f"${number}" for number in range(A0, A0 + 4)]
_SP, _V0, _V1, _TEMPORARY = f"${SP}", f"${V0}", f"${V0 + 1}", "temporary"
_SECOND_RESULT = "second result"
_KINDS = {f"${number}": FREE_REGISTERS.get(number, f"${number}") for number in range(2, 32)}


def steps_of(sources: Mapping[str, str]) -> list[Step]:
    """An instruction that lacks an operand is passed over."""
    statements = straightened(statements_in(sources))
    called = {one.operands[-1] for one in statements if one.name == "jal" and one.operands}
    lowering = _Lowering(called)
    for statement in statements:
        with suppress(IndexError):
            lowering.add(statement)
    return lowering.steps


def _kind_of(variable: str) -> str:
    if variable.startswith("stack"):
        return "stack"
    return _KINDS.get(variable, "")


class _Lowering:
    def __init__(self, called: set[str]) -> None:
        self._called = called
        self.steps: list[Step] = []
        self._stack_pointer = 0
        self._stack_pointers: dict[str, int] = {}
        """By label, what it was where a branch or a jump went there."""
        self._fresh: set[str] = set()
        """The registers that have been set in this block since its last call. Other blocks may be moved."""

    def _step(self, operation: str, result: Operand | None, *operands: Operand, detail: str = "") -> None:
        variable = result if isinstance(result, str) else None
        kept_in = _kind_of(variable) if variable and operation not in (CALL, _SECOND_RESULT) else ""
        self.steps.append(Step(operation, self._at, variable, operands, detail, self._spelling, kept_in))
        if variable:
            self._fresh.add(variable)

    def add(self, statement: Statement) -> None:
        name, words, self._at = statement
        self._spelling = name
        if not name:
            self._label(words[0])
        elif name == "j":
            self._go(steps.JUMP, words[0])
        elif name == END:
            self._step(steps.JUMP, None)
        elif name == "jr":
            self._step(steps.RETURN, None, _V0)
        elif name in ("jal", "jalr", "syscall"):
            self._call(name)
        elif name in _LOADS or name in _STORES:
            self._access(name, self._value(words[0]), words[1:])
        elif name.startswith("b") and name in FORMS and name != "break":
            self._branch(name, words)
        elif name in FORMS:
            self._compute(name, words)
        elif name[0].isalpha():  # perhaps a macro from a file that was not handed in
            self._step(CALL, None, *(self._value(word) for word in words if word not in "()"))

    def _label(self, label: str) -> None:
        self._stack_pointer = self._stack_pointers.get(label, self._stack_pointer)
        if label in self._called:
            self._step(steps.ENTRY, None)
            self._stack_pointer = 0
        self._step(steps.LABEL, None, detail=label)
        self._fresh = set()

    def _go(self, operation: str, label: str, *operands: Operand) -> None:
        self._step(operation, None, *operands, detail=label)
        self._stack_pointers.setdefault(label, self._stack_pointer)
        self._fresh = set()

    def _value(self, word: str) -> Operand:
        token = classify(word)
        if token.kind == INTEGER or (token.kind == REGISTER and not token.value):
            return token.value
        if token.kind == REGISTER:
            return f"${token.value}"
        if token.kind != FLOAT_REGISTER:
            self._step("address", "address")
            return "address"
        return word

    def _call(self, name: str) -> None:
        arguments = [register for register in _ARGUMENTS if register in self._fresh]
        if name == "syscall":
            self._step(CALL, _V0, _V0, *arguments, detail=name)
        else:
            self._step(CALL, _V0, *arguments)
            self._step(_SECOND_RESULT, _V1, _V0)
        self._fresh = set()

    def _access(self, name: str, register: Operand, place: Sequence[str]) -> None:
        parts = [self._value(word) for word in place if word not in "()+-"]
        is_load = name in _LOADS
        if parts[-1] == _SP:
            slot = f"stack {self._stack_pointer + sum(part for part in parts if isinstance(part, int))}"
            self._step(COPY, *((register, slot) if is_load else (slot, register)))
            return
        width = _WIDTHS.get(name[1], "float") if "c1" not in name else "float"
        if is_load:
            self._step(steps.LOAD, register, self._sum(parts), detail=width)
        else:
            self._step(steps.STORE, None, self._sum(parts), register, detail=width)

    def _sum(self, parts: Sequence[Operand]) -> Operand:
        total = parts[0]
        for part in parts[1:]:
            self._step(steps.ADD, _TEMPORARY, total, part)
            total = _TEMPORARY
        return total

    def _branch(self, name: str, words: Sequence[str]) -> None:
        if name in _OF_TWO:
            left, right = [*map(self._value, words[:-1]), 0, 0][:2]
            if _OF_TWO[name] == EQUAL and left == right:  # it is never taken, or it would be a jump by now
                return
            self._of_two(name, _TEMPORARY, left, right)
        self._go(BRANCH, words[-1], _TEMPORARY if name in _OF_TWO else "flag")

    def _of_two(self, name: str, result: Operand, left: Operand, right: Operand) -> None:
        if _OF_TWO[name] == LESS and name.startswith(("bgt", "ble", "sgt", "sle")):
            left, right = right, left
        if _OF_TWO[name] == LESS and name.endswith("u") and (left == 0 or right == 1):  # asks if it is 0
            self._step(EQUAL, result, right if left == 0 else left, 0)
        else:
            self._step(_OF_TWO[name], result, left, right)

    def _compute(self, name: str, words: Sequence[str]) -> None:
        result, *operands = [self._value(word) for word in words if word not in "()+-"] or [0]
        if result == _SP and operands and isinstance(operands[-1], int):
            self._stack_pointer += -operands[-1] if name.startswith("sub") else operands[-1]
        elif name in ("mult", "multu", "div", "divu") and len(operands) == 1:
            self._step(steps.DIVIDE if name[0] == "d" else steps.MULTIPLY, "lo", result, *operands)
            self._step(steps.REMAINDER, "hi", result, *operands)
        elif name in _OF_TWO:
            self._of_two(name, result, *[result, *operands][-2:] if operands else (result, 0))
        elif name in ("mflo", "mfhi"):
            self._step(COPY, result, name[2:])
        elif name in ("li", "la", "move", "mov.s", "mov.d"):
            self._step(COPY, result, self._sum(operands))
        elif name in ("neg", "negu"):
            self._step(steps.MULTIPLY, result, operands[0], -1)
        elif name == "not" or (name == "nor" and 0 in operands):
            self._step(steps.XOR, result, operands[0] or operands[-1], -1)
        elif name == "lui":
            self._step(steps.SHIFT, result, operands[0], 16)
        elif name.startswith("c."):
            self._step(name, "flag", result, *operands)
        else:
            self._step(name, result, *operands)

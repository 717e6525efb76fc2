"""Orchard: a label, a matrix, a tree, six arguments and a whole program. docs/orchard.md is its hand-out."""

from typing import Any

from grader.layout import LINK, Buffer, Byte, Function, Half, Matrix, Pointer, Tree, WholeProgram, Word

Grid = list[list[int]]
Branch = dict[str, Any] | None
FULL = 255


def tidy_label(label: bytearray) -> int:
    label[:] = b" ".join(word.capitalize() for word in label.split(b" ") if word)
    return len(label)


def best_column(yields: Grid, rows: int, columns: int) -> tuple[int, int]:
    totals = [sum(column) for column in zip(*yields, strict=True)]
    return totals.index(max(totals)), max(totals)


def count_ripe(branch: Branch, least: int) -> tuple[int, int]:
    if branch is None:
        return 0, 0
    (left, left_height), (right, right_height) = (
        count_ripe(branch[side], least) for side in ("left", "right")
    )
    return left + right + (branch["weight"] >= least), 1 + max(left_height, right_height)


def water_plot(soil: Grid, rows: int, columns: int, row: int, column: int, amount: int) -> int:
    if not (0 <= row < rows and 0 <= column < columns):
        return -1
    full = 0
    for cells in soil[max(0, row - 1) : row + 2]:
        for index in range(max(0, column - 1), min(columns, column + 2)):
            cells[index] = min(FULL, cells[index] + amount)
            full += cells[index] == FULL
    return full


def harvest(stdin: str, arguments: list[str]) -> tuple[str, int]:
    if len(arguments) != 1:
        return "usage: harvest UNIT\n", 2
    weights = [int(line) for line in stdin.split()]
    weights = weights[: weights.index(0)]
    if not weights:
        return "no baskets\n", 1
    unit = arguments[0]
    return f"baskets: {len(weights)}\ntotal: {sum(weights)} {unit}\nheaviest: {max(weights)} {unit}\n", 0


def size_is_right(grid: Grid, rows: int, columns: int, *others: int) -> None:
    if not grid or not grid[0] or (rows, columns) != (len(grid), len(grid[0])):
        raise ValueError("rows and columns must be the matrix's own, and at least 1")


def watering_is_fair(soil: Grid, rows: int, columns: int, row: int, column: int, amount: int) -> None:
    size_is_right(soil, rows, columns)
    if not 0 <= amount <= 1000:
        raise ValueError("the amount is from 0 to 1000")


def weights_are_fair(stdin: str, arguments: list[str]) -> None:
    lines = stdin.splitlines()
    if "0" not in lines or not all(line.isdigit() and len(line) < 7 for line in lines):
        raise ValueError("the input has a weight of up to six digits on each line, and a 0")


SIZE = {"rows": Word(), "columns": Word()}
BRANCH = Tree({"weight": Word(), "left": LINK, "right": LINK})
FUNCTIONS = [
    Function(tidy_label, {"label": Pointer(Buffer())}, returns=[Word()]),
    Function(best_column, {"yields": Pointer(Matrix(Half())), **SIZE}, [Word(), Word()], size_is_right),
    Function(count_ripe, {"branch": BRANCH, "least": Word()}, returns=[Word(), Word()]),
    Function(
        water_plot,
        {
            "soil": Pointer(Matrix(Byte(signed=False))),
            **SIZE,
            "row": Word(),
            "column": Word(),
            "amount": Word(),
        },
        returns=[Word({-1: "outside the field"})],
        requires=watering_is_fair,
    ),
    WholeProgram(harvest, compare="spacing", requires=weights_are_fair),
]

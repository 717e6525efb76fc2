"""Random inputs, as a case would write them."""

from typing import Any

from hypothesis import strategies as st

weights = st.integers(-3, 12)
branches: st.SearchStrategy[Any] = st.recursive(
    st.none(),
    lambda child: st.fixed_dictionaries({"weight": weights, "left": child, "right": child}),
    max_leaves=12,
)


@st.composite
def grids(draw: st.DrawFn, name: str, cells: st.SearchStrategy[int]) -> dict[str, Any]:
    rows, columns = draw(st.integers(1, 5)), draw(st.integers(1, 5))
    grid = [" ".join(str(draw(cells)) for _ in range(columns)) for _ in range(rows)]
    return {name: grid, "rows": rows, "columns": columns}


@st.composite
def waterings(draw: st.DrawFn) -> dict[str, Any]:
    given = draw(grids("soil", st.integers(0, 255) | st.integers(250, 255)))
    row, column = (draw(st.integers(-1, given[size])) for size in ("rows", "columns"))
    return {**given, "row": row, "column": column, "amount": draw(st.integers(0, 6) | st.integers(0, 1000))}


baskets = st.lists(st.integers(1, 3) | st.integers(1, 999_999), max_size=6)
STRATEGIES = {
    "tidy_label": st.fixed_dictionaries({"label": st.text("  abyzABYZ@[`{!7", max_size=14)}),
    "best_column": grids("yields", st.integers(-2, 2) | st.integers(-32768, 32767)),
    "count_ripe": st.fixed_dictionaries({"branch": branches, "least": weights}),
    "water_plot": waterings(),
    "harvest": st.fixed_dictionaries(
        {
            "stdin": baskets.map(lambda drawn: "".join(f"{weight}\n" for weight in [*drawn, 0])),
            "arguments": st.sampled_from(["kg", "lb", "stone", "", "kg lb"]),
        }
    ),
}

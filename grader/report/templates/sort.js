for (const heading of document.querySelectorAll("table.class thead th")) {
  heading.querySelector("button").addEventListener("click", () => {
    const body = heading.closest("table").tBodies[0];
    const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
    for (const other of heading.parentElement.children) other.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    const column = heading.cellIndex;
    const number = (row) => Number(row.cells[column]?.dataset.value ?? -1e9);
    const compare = column
      ? (one, other) => number(one) - number(other)
      : (one, other) => one.cells[0].textContent.localeCompare(other.cells[0].textContent);
    body.append(...[...body.rows].sort((one, other) => sign * compare(one, other)));
  });
}

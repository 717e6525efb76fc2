const table = document.querySelector("table.class");
const body = table.tBodies[0];
const [search, status, section, shown] = ["search", "status", "section", "shown"].map((id) => document.getElementById(id));

// Without case or accents, so that "zoe" finds "Zoë".
const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const words = new Map([...body.rows].map((row) => [row, plain(row.dataset.search)]));

// The whole name of a group or a section means just that, or "Team 1" would find every team with a 1 in its row.
function rowsFor(query) {
  const rows = [...words.keys()];
  const members = rows.filter((row) => [row.dataset.group, row.dataset.section].map(plain).includes(query));
  if (query && members.length) return members;
  const wanted = query.split(/[\s,]+/);
  return rows.filter((row) => wanted.every((word) => words.get(row).includes(word)));
}

function filter() {
  const found = new Set(rowsFor(plain(search.value.trim())));
  let matches = 0;
  for (const row of words.keys()) {
    const fits =
      found.has(row) &&
      (!status.value || row.dataset.status.split(" ").includes(status.value)) &&
      (!section?.selectedIndex || row.dataset.section === section.value);
    row.hidden = !fits;
    matches += fits;
  }
  shown.value = `${matches.toLocaleString("en")} of ${words.size.toLocaleString("en")}`;
}

function sortBy(heading) {
  const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  for (const other of heading.parentElement.children) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  const cell = (row) => row.cells[heading.cellIndex];
  const number = (row) => Number(cell(row)?.dataset.value ?? -1e9);
  const alphabet = new Intl.Collator(undefined, { numeric: true });
  const compare = heading.classList.contains("words")
    ? (one, other) => alphabet.compare(cell(one).textContent, cell(other).textContent)
    : (one, other) => number(one) - number(other);
  const rows = [...body.rows].sort((one, other) => sign * compare(one, other));
  body.replaceChildren(); // all at once is far quicker than moving each row
  body.append(...rows);
}

for (const heading of table.tHead.rows[0].cells) {
  heading.querySelector("button").addEventListener("click", () => sortBy(heading));
}
const filters = document.querySelector(".filters");
filters.hidden = false;
filters.addEventListener("input", filter);
addEventListener("pageshow", () => setTimeout(filter)); // after Back, the browser fills the fields in again
filter();

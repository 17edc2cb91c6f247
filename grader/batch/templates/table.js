// Sorts and searches every row, but lays out only the first, so that a large class stays prompt.
const table = document.querySelector("table");
const search = document.querySelector("input");
const more = document.getElementById("more");
const headings = [...table.tHead.rows[0].cells];
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
const collator = new Intl.Collator(undefined, { numeric: true });
const rows = [...table.tBodies[0].rows].map((element) => {
  const cells = [...element.cells].map((cell) => cell.textContent.trim());
  return { element, cells, text: plain(`${cells[0]} ${cells.at(-1)}`) };
});
let limit = Number(table.dataset.rowsShown);

function show() {
  const words = plain(search.value).split(/\s+/);
  const found = rows.filter((row) => words.every((word) => row.text.includes(word)));
  const shown = found.slice(0, limit).map((row) => row.element);
  for (const element of shown) element.hidden = false;
  table.tBodies[0].replaceChildren(...shown);
  document.getElementById("shown").textContent = `Showing ${shown.length} of ${found.length}`;
  more.hidden = shown.length === found.length;
}

function sortBy(heading, column) {
  const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  for (const other of headings) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  const points = (text) => (isNaN(text) ? -1 : Number(text));
  const byPoints = (a, b) => points(a) - points(b);
  const compare = heading.classList.contains("number") ? byPoints : collator.compare;
  rows.sort((a, b) => sign * compare(a.cells[column], b.cells[column]));
  show();
}

headings.forEach((heading, column) => {
  heading.addEventListener("click", () => sortBy(heading, column));
});
search.addEventListener("input", show);
more.addEventListener("click", () => {
  limit *= 3;
  show();
});
show();

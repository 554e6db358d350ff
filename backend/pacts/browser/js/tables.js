// Rows, columns and cells, in tables and in ARIA grids.

const isTable = (element) => /^(table|grid|treegrid)$/.test(roleOf(element));
const isCell = (element) => /^(cell|gridcell|rowheader|columnheader)$/.test(roleOf(element));
const cellsOf = memo((row) =>
  elementsIn(row).filter((element) => isCell(element) && rowOf(element) === row && isShown(element)),
);
const rowOf = (node) => closest(node, (at) => roleOf(at) === "row");
const rowsOf = memo((table) =>
  elementsIn(table).filter((row) => roleOf(row) === "row" && closest(row, isTable) === table && isShown(row)),
);

function isHeaderRow(row) {
  // Most rows of a long table can be told without reading their cells.
  if (row.rowIndex > 2 && row.parentNode.localName === "tbody" && row.lastElementChild?.localName === "td")
    return false;
  if (closest(row, (at) => at.localName === "thead" || isTable(at))?.localName === "thead") return true;
  const cells = cellsOf(row).filter(textOf);
  if (
    cells.length > 0 &&
    cells.every((cell) => roleOf(cell) === "columnheader" || cell.matches("th:not([scope=row])"))
  ) {
    return cells.length > 1 || cellsOf(row).length === 1 || !row.previousElementSibling;
  }
  const isBold = (cell) => contentsOf(cell).texts.every((text) => Number(styleOf(up(text)).fontWeight) >= 600);
  return row.rowIndex === 0 && cells.length > 1 && cells.every(isBold);
}

/** A row that spans the table to say "No data", or that a footer holds, is no record. */
const bodyRowsOf = memo((table) => {
  const rows = rowsOf(table),
    widest = Math.max(0, ...rows.slice(0, 5).map((row) => cellsOf(row).length));
  const isNote = (row) =>
    !(row.cells?.length > 3) && cellsOf(row).length === 1 && (widest > 1 || cellsOf(row)[0].colSpan > 1);
  return rows.filter((row) => !isHeaderRow(row) && !isNote(row) && row.parentNode.localName !== "tfoot");
});

const dataRowsOf = memo((table) => {
  const rows = bodyRowsOf(table);
  // The sums close a table: a line called a total, with figures beside it, and the charges between such lines.
  const last = rows.slice(-6),
    says = (words, row) =>
      cellsOf(row).length > 1 &&
      new RegExp(`^(${words})( ?\\(.*\\))?:?\\n[^\\p{L}]*(\\p{L}{0,5}[^\\p{L}]*|free)$`, "iu").test(textOf(row));
  const total =
    "((grand|sub|order|cart|basket|bag|invoice|estimated|net|gross|overall|final|your)[ -]?)*totals?" +
    "( (due|price|amount|cost|paid|to pay|payable|(in|ex)cl.*))?|(amount|balance) due|sum";
  const firstSum = last.findIndex((row) => says(total, row));
  const isSum = (row) =>
    firstSum >= 0 &&
    last.indexOf(row) >= firstSum &&
    says(`${total}|shipping|delivery|postage|(sales )?tax|vat|discount`, row);
  return rows.filter((row) => !isSum(row));
});

/** Widgets with a fixed header draw it as a table of its own, just above the one with the records. */
function twinTable(table, wanted) {
  for (const at of lineage(table, 4).slice(1)) {
    const tables = elementsIn(at).filter((element) => isTable(element) && isShown(element));
    if (tables.length > 1)
      return tables.length === 2 && distance(boxOf(tables[0]), boxOf(tables[1])) < 4 ? tables.find(wanted) : null;
  }
  return null;
}

const headersOf = memo((table) => {
  const topRows = (candidate) =>
    (candidate.rows ? [...candidate.rows].slice(0, 4).filter(isShown) : rowsOf(candidate)).slice(0, 3);
  const own = (candidate) => topRows(candidate).filter(isHeaderRow).flatMap(cellsOf);
  const source = own(table).length ? table : twinTable(table, (other) => other !== table);
  return source ? own(source) : [];
});
const isHeaderCell = (element) => isCell(element) && !!rowOf(element) && isHeaderRow(rowOf(element));

// Columns are matched by position on the screen, which takes care of spans.
function isUnder(header, cell) {
  const above = boxOf(header),
    below = boxOf(cell);
  return sharedWidth(above, below) > 0.5 * Math.min(above.width, below.width);
}

function cellsUnder(header) {
  const table = closest(header, isTable);
  const body = table && (dataRowsOf(table).length ? table : twinTable(table, (other) => other !== table));
  return body
    ? bodyRowsOf(body)
        .flatMap(cellsOf)
        .filter((cell) => isUnder(header, cell))
    : [];
}

function columnTitle(node) {
  const cell = closest(node, isCell),
    table = cell && closest(cell, isTable);
  if (!table || isHeaderCell(cell)) return "";
  const header = headersOf(table).findLast((candidate) => isUnder(candidate, cell) && textOf(candidate));
  return header ? textOf(header) : "";
}

// The table of events: its columns, their order, and a page of rows.

const ROWS_A_PAGE = 50;
const DEFAULT_SORT = "-start";
const ALPHABET = new Intl.Collator("en");

const tollColumn = (key, title) => ({
  key,
  title,
  className: "number",
  sortBy: (event) => event.tolls[key]?.value ?? event.tolls[key]?.low ?? null,
  cell: (event) => event.tolls[key] && tollCell(event.tolls[key]),
});

// sql/report/events.sql lists the same tolls.
const COLUMNS = [
  { key: "name", title: "Event", className: "name", sortBy: eventName, cell: nameCell },
  { key: "country", title: "Country", className: "word", sortBy: (event) => event.country ?? event.iso3 },
  { key: "hazard", title: "Hazard", className: "word", sortBy: (event) => capital(event.hazard) },
  {
    key: "start",
    title: "Start",
    className: "date",
    sortBy: (event) => event.start_date,
    cell: (event) => day(event.start_date, event.start_precision),
  },
  tollColumn("people_dead", "People dead"),
  tollColumn("people_sick", "People sick"),
  tollColumn("people_displaced", "People displaced"),
  tollColumn("people_affected", "People affected"),
  tollColumn("households_affected", "Households affected"),
  tollColumn("houses_destroyed", "Houses destroyed"),
];

function nameCell(event) {
  const href = `#${new URLSearchParams({ event: event.appeal_code })}`;
  return [el("a", { href }, eventName(event)), event.name && el("small", {}, event.appeal_code)];
}

function tollCell(toll) {
  const title = toll.flags.filter(isWarning).map(flagWords).join(". ");
  const flag = title && el("span.flag", { title, role: "img", ariaLabel: title }, "!");
  // Only a range may break over two lines.
  return flag ? el("span.unbroken", {}, flag, lowerBound(toll)) : lowerBound(toll);
}

/** `sort` is a column's key, after "-" for descending. What is not reported comes last either way. */
function sorted(events, sort) {
  const column = COLUMNS.find(({ key }) => key === sort.replace("-", ""));
  if (!column) return sorted(events, DEFAULT_SORT);
  const sign = sort.startsWith("-") ? -1 : 1;
  const compare = column.className === "number" ? (a, b) => a - b : ALPHABET.compare;
  return events
    .map((event) => [column.sortBy(event), event])
    .sort(([a], [b]) => (a === null || b === null ? (a === null) - (b === null) : sign * compare(a, b)))
    .map(([, event]) => event);
}

/** Returns a function that draws one page of events. `onChange` gets a new `sort` or `page`. */
function eventTable(onChange) {
  const table = byId("events");
  const headers = COLUMNS.map(({ title, className }) => el("th", { className, scope: "col" }, el("button", {}, title)));
  fill(table.tHead.rows[0], headers);

  return (events, sort, wantedPage) => {
    COLUMNS.forEach(({ key, className }, at) => {
      const [first, second] = ["number", "date"].includes(className) ? [`-${key}`, key] : [key, `-${key}`];
      headers[at].ariaSort = sort === key ? "ascending" : sort === `-${key}` ? "descending" : null;
      headers[at].firstChild.onclick = () => onChange({ sort: sort === first ? second : first });
    });

    const pages = Math.ceil(events.length / ROWS_A_PAGE);
    const page = Math.max(1, Math.min(pages, wantedPage));
    const skipped = (page - 1) * ROWS_A_PAGE;
    const shown = sorted(events, sort).slice(skipped, skipped + ROWS_A_PAGE);
    const cells = (event) =>
      COLUMNS.map(({ className, sortBy, cell = sortBy }) => el("td", { className }, cell(event)));
    fill(table.tBodies[0], shown.map((event) => el("tr", {}, cells(event))));

    byId("no-match").hidden = events.length > 0;
    byId("pager").hidden = pages < 2;
    fill(byId("range"), `${number(skipped + 1)}–${number(skipped + shown.length)} of ${number(events.length)}`);
    for (const [id, target] of [["previous", page - 1], ["next", page + 1]]) {
      byId(id).disabled = target < 1 || target > pages;
      byId(id).onclick = () => {
        onChange({ page: target });
        table.querySelector("a").focus();
      };
    }
  };
}

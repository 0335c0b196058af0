// The search, the charts and the table. The address holds their state, so a selection can be shared too.

const NO_DATE = "No date";
const FACETS = {
  year: (event) => event.start_date?.slice(0, 4) ?? NO_DATE,
  hazard: (event) => capital(event.hazard),
  country: (event) => event.country ?? event.iso3 ?? "Regional or unknown",
};

const addressState = () => new URLSearchParams(location.hash.slice(1));

/** Each word after a space, so that a search matches from a word's start: "mali" does not find Somalia. */
function searchWords(text) {
  const plain = text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  return (plain.match(/[\p{L}\p{N}]+/gu) ?? []).map((word) => ` ${word}`);
}

function searchText(event) {
  const { appeal_code, name, iso3, country, hazard, glide, storm_name, area_words } = event;
  return (event.searchText ??= searchWords(
    [appeal_code, name, iso3, country, hazard, glide, storm_name, event.start_date?.slice(0, 4), area_words].join(" "),
  ).join(""));
}

/** Every year from the first to the last, so that a gap shows as one. */
function yearAxis(events) {
  const labels = new Set(events.map(FACETS.year));
  const undated = labels.delete(NO_DATE) ? [NO_DATE] : [];
  const first = Math.min(...labels);
  const length = Math.max(...labels) - first + 1;
  return [...Array.from({ length }, (_, at) => String(first + at)), ...undated];
}

function totalsLine(events, { reports, unread, figures, without_event, updated }) {
  return joined(
    counted(events.length, "event"),
    counted(reports, "report") + (unread ? ` (${number(unread)} not read)` : ""),
    counted(figures, "figure"),
    without_event && `${counted(without_event, "report")} with no appeal code left out`,
    updated && `updated ${day(updated)}`,
  );
}

/** Returns a function that draws the overview for the present address. */
function overview(events, totals) {
  const facets = Object.keys(FACETS);
  const years = yearAxis(events);
  const drawTable = eventTable(change);
  const charts = facets.map((facet) => [facet, filterChart(byId(facet), (label) => toggle(facet, label))]);
  fill(byId("totals"), totalsLine(events, totals));
  byId("empty").hidden = events.length > 0;
  byId("browser").hidden = events.length === 0;
  byId("search").oninput = ({ target }) => change({ search: target.value });

  function change(changes) {
    const state = addressState();
    for (const [name, values] of Object.entries({ page: [], ...changes })) {
      state.delete(name);
      for (const value of [values].flat()) if (value) state.append(name, value);
    }
    history.replaceState(null, "", `#${state}`);
    draw();
  }

  function toggle(facet, label) {
    const chosen = addressState().getAll(facet);
    change({ [facet]: chosen.includes(label) ? chosen.filter((other) => other !== label) : [...chosen, label] });
  }

  function counts(facet, matching, chosen) {
    const groups = groupBy(matching, FACETS[facet]);
    const withCount = (label) => [label, groups.get(label)?.length ?? 0];
    if (facet === "year") return years.map(withCount);
    const labels = [...new Set([...groups.keys(), ...chosen])].sort(ALPHABET.compare);
    return labels.map(withCount).sort(([, a], [, b]) => b - a);
  }

  function filterButton(label, remove) {
    const onclick = () => {
      remove();
      (byId("filters").firstChild ?? byId("search")).focus();
    };
    return el("button.chip", { onclick, ariaLabel: `Remove filter: ${label}` }, `${label} ×`);
  }

  function draw() {
    const state = addressState();
    const search = state.get("search") ?? "";
    const words = searchWords(search);
    const chosen = Object.fromEntries(facets.map((facet) => [facet, state.getAll(facet)]));
    const found = events.filter((event) => words.every((word) => searchText(event).includes(word)));
    const passes = (event, facet) => !chosen[facet].length || chosen[facet].includes(FACETS[facet](event));
    const filtered = (ignored) => found.filter((event) => facets.every((f) => f === ignored || passes(event, f)));

    // A chart ignores its own filter, so that its other bars can still be chosen.
    for (const [facet, drawChart] of charts) drawChart(counts(facet, filtered(facet), chosen[facet]), chosen[facet]);
    const matching = filtered();
    drawTable(matching, state.get("sort") ?? DEFAULT_SORT, parseInt(state.get("page")) || 1);
    if (byId("search").value !== search) byId("search").value = search;
    const share = matching.length < events.length && `${number(matching.length)} of `;
    fill(byId("count"), share, counted(events.length, "event"));
    fill(byId("filters"), facets.map((f) => chosen[f].map((label) => filterButton(label, () => toggle(f, label)))));
  }

  return draw;
}

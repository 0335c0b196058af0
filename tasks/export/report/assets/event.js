// One event: its chosen figures, tolls over time, conflicts, corrections, areas and quotes.

const FIRST_SUBJECTS = ["people", "households", "houses"];
const FIRST_EFFECTS = [
  ...["dead", "missing", "injured", "sick", "displaced", "evacuated", "homeless", "isolated"],
  ...["destroyed", "damaged", "damaged_or_destroyed"],
];

/** People before things, and the gravest harm first. */
function inReadingOrder(rows) {
  const rank = (first, name) => (first.includes(name) ? first.indexOf(name) : first.length);
  return [...rows].sort((a, b) =>
    rank(FIRST_SUBJECTS, a.subject) - rank(FIRST_SUBJECTS, b.subject) ||
    ALPHABET.compare(a.subject, b.subject) ||
    rank(FIRST_EFFECTS, a.effect) - rank(FIRST_EFFECTS, b.effect),
  );
}

const section = (id, title, hint, ...content) =>
  el("section.panel", { id }, el("h2", {}, title, " ", el("small", {}, hint)), content);

/** On a narrow screen each row becomes a card, whose cells carry their column's title. */
function cardTable(titles, numberTitles, rows) {
  const className = (at) => (numberTitles.includes(titles[at]) ? "number" : "");
  const header = (title, at) => el("th", { scope: "col", className: className(at) }, title);
  const cell = (content, at) => {
    const element = el("td", { className: className(at) }, content && el("div", {}, content));
    element.dataset.title = titles[at];
    return element;
  };
  return el("table.cards", {},
    el("thead", {}, el("tr", {}, titles.map(header))),
    el("tbody", {}, rows.map((row) => el("tr", {}, row.map(cell)))),
  );
}

const flagLines = (flags) => flags.map((flag) => el(isWarning(flag) ? "small.warning" : "small", {}, flagWords(flag)));

function facts(event) {
  const known = Object.entries({
    Country: event.country ?? event.iso3,
    Hazard: capital(event.hazard),
    Storm: event.storm_name,
    Start: day(event.start_date, event.start_precision),
    End: day(event.end_date),
    "Appeal code": event.appeal_code,
    GLIDE: event.glide,
  }).filter(([, value]) => value);
  return el("dl", {}, known.map(([name, value]) => el("div", {}, el("dt", {}, name), el("dd", {}, value))));
}

function chosenFigures({ impacts }, figures) {
  const rows = inReadingOrder(impacts).map((impact) => {
    const sources = impact.figure_ids.map((id) => figures.get(id));
    const qualifier = sources.length === 1 && !sources[0].correction && sources[0].qualifier;
    return [
      capital(measure(impact)),
      el("strong", {}, impact.coverage === "partial" ? lowerBound(impact) : amount({ ...impact, qualifier })),
      [wording(RULES, impact.rule), flagLines(impact.flags)],
      wording(COVERAGE, impact.coverage),
      impact.confidence.toFixed(2),
      sources.length > 0 && [
        toQuotes(impact.figure_ids, reportName(sources[0].report)),
        el("small", {}, joined(sources.length > 1 && `${sources.length} figures`, asOf(impact))),
      ],
    ];
  });
  const titles = ["Impact", "Figure", "How it was chosen", "Covers", "Confidence", "Source"];
  return section("chosen", "Chosen figures", "what is not listed was not reported, which is not the same as none",
    rows.length
      ? cardTable(titles, ["Figure", "Confidence"], rows)
      : el("p.quiet", {}, "No report gives a figure that counts for this event."),
  );
}

function tollsOverTime({ history }, reports) {
  const moved = [...groupBy(inReadingOrder(history), measure)].filter(([, steps]) => steps.length > 1);
  const charts = moved.map(([name, steps]) => {
    const most = Math.max(...steps.map((step) => step.value));
    const bars = steps.map((step) =>
      el(step.is_chosen ? "li.chosen" : "li", {},
        el("span", {}, reportName(reports.get(step.document_id)), " ", step.is_chosen && el("span.tag", {}, "chosen")),
        toQuotes(step.figure_ids, amount(step)),
        sized(el("span.bar"), step.value, most),
        el("small", {}, joined(asOf(step), wording(METHODS, step.method), step.is_repeat && "as reported before")),
      ),
    );
    return el("div.toll", {}, el("h3", {}, capital(name)), el("ol", {}, bars));
  });
  return history.length > 0 && section("history", "Tolls over time", "report by report; never added up",
    charts.length ? el("div.tolls", {}, charts) : el("p.quiet", {}, "No toll is given by more than one report."),
  );
}

function conflictTable({ conflicts }, reports) {
  const rows = inReadingOrder(conflicts).map((conflict) => [
    capital(measure(conflict)),
    toQuotes(conflict.figure_ids, reportName(reports.get(conflict.document_id))),
    ...[conflict.cover_value, conflict.text_value, conflict.table_value].map(number),
  ]);
  const origins = Object.values(ORIGINS);
  return rows.length > 0 && section("conflicts", "Conflicts", "one report gives different totals",
    cardTable(["Impact", "Report", ...origins], origins, rows),
  );
}

function correctionTable({ corrections }) {
  const rows = corrections.map((correction) => [
    toQuotes(correction.figure_ids, capital(measure(correction))),
    number(correction.wrong_value),
    correction.action === "reject" ? "rejected" : number(correction.right_value),
    correction.reason,
  ]);
  return rows.length > 0 && section("corrections", "Corrections", "by an analyst",
    cardTable(["Impact", "Was", "Now", "Reason"], ["Was", "Now"], rows),
  );
}

const areaCode = ({ admin_level, pcode, match }) => joined(LEVELS[admin_level], pcode ?? "no P-code", MATCHES[match]);

function areaFigure(impact) {
  return el("li", {},
    toQuotes(impact.figure_ids, lowerBound(impact)), ` ${measure(impact)}`,
    impact.rule.includes("sum") && el("small", {}, wording(RULES, impact.rule)),
    flagLines(impact.flags),
  );
}

function areaSection({ areas, area_impacts }) {
  const keyOf = (area) => area.pcode ?? area.name;
  const named = new Map([...area_impacts, ...areas].map((area) => [keyOf(area), area]));
  const figures = groupBy(inReadingOrder(area_impacts), keyOf);
  const card = ([key, area]) =>
    el("li", {},
      el("span", {}, area.name),
      el("small", {}, areaCode(area)),
      figures.has(key) && el("ul", {}, figures.get(key).map(areaFigure)),
    );
  const group = (title, members) =>
    members.length > 0 && [el("h3", {}, `${title} (${members.length})`), el("ul.areas", {}, members.map(card))];
  return section("areas", "Areas", figures.size > 0 && "≥ covers only a part of the area",
    group("With figures", [...named].filter(([key]) => figures.has(key))),
    group("Hit, with no number reported", [...named].filter(([key]) => !figures.has(key))),
    named.size === 0 && el("p.quiet", {}, "No area was found in the reports."),
  );
}

/** The event's figures by id, each told its report and what became of it. */
function linkedFigures({ reports, impacts, corrections }) {
  const figures = new Map();
  for (const report of reports) {
    for (const figure of report.quotes.flatMap((quote) => quote.figures)) {
      figures.set(figure.figure_id, Object.assign(figure, { report }));
    }
  }
  for (const impact of impacts) for (const id of impact.figure_ids) figures.get(id).isChosen = true;
  for (const correction of corrections) for (const id of correction.figure_ids) figures.get(id).correction = correction;
  return figures;
}

function eventView(event, detail, links) {
  for (const report of detail.reports) report.link = links[report.document_id];
  const reports = new Map(detail.reports.map((report) => [report.document_id, report]));
  const legend = [el("mark.chosen", {}, "chosen for the event"), " ", el("mark", {}, "other figures")];
  return [
    el("header", {}, el("h1", { tabIndex: -1 }, eventName(event)), facts(event)),
    chosenFigures(detail, linkedFigures(detail)),
    tollsOverTime(detail, reports),
    conflictTable(detail, reports),
    correctionTable(detail),
    areaSection(detail),
    section("quotes", "What the reports say", legend, detail.reports.map(reportQuotes)),
  ];
}

// An event's reports, with every figure marked in its sentence or cell.

/** Offsets count code points, where a string's own indexes count UTF-16 units. Figures may overlap. */
function highlighted(quote, figures) {
  const characters = [...quote];
  const edges = figures.flatMap((figure) => [figure.char_start, figure.char_end]);
  const cuts = [...new Set([0, ...edges, characters.length])].sort((a, b) => a - b);
  return cuts.slice(1).map((end, at) => {
    const text = characters.slice(cuts[at], end).join("");
    const here = figures.filter((figure) => figure.char_start < end && cuts[at] < figure.char_end);
    if (!here.length) return text;
    const title = here.map((figure) => `${amount(figure)} ${measure(figure)}`).join("; ");
    return el(here.some((figure) => figure.isChosen) ? "mark.chosen" : "mark", { title }, text);
  });
}

function reportLink({ link }, page, words) {
  if (!link) return words;
  return el("a", { href: page ? `${link}#page=${page}` : link, target: "_blank", rel: "noopener" }, words);
}

function figureLine(figure, origin, report) {
  const about = joined(
    wording(STATUSES, figure.status),
    figure.scope === "part" && "a part",
    figure.subgroup,
    figure.place,
    asOf(figure),
    `confidence ${figure.confidence.toFixed(2)}`,
  );
  const where = wording(ORIGINS, origin) + (figure.page ? `, page ${figure.page}` : "");
  return el("li", { id: `figure-${figure.figure_id}` },
    el("strong", {}, amount(figure)), ` ${measure(figure)} `,
    figure.isChosen && el("span.tag", {}, "chosen"),
    figure.correction && el("span.tag.warning", {}, figure.correction.action === "reject" ? "rejected" : "corrected"),
    el("small", {}, `${about} · `, reportLink(report, figure.page, where)),
  );
}

function whyNoFigures({ status, error, language }) {
  if (status !== "parsed") return `Not read: ${error ?? wording({}, status)}.`;
  if (language === "und") return "Not read: it is not in English, French or Spanish.";
  return "No figure was found in this report.";
}

function reportQuotes(report) {
  const quotes = report.quotes.map(({ origin, quote, figures }) =>
    el("div.quote", { tabIndex: -1 },
      el("blockquote", { lang: report.language ?? "" }, highlighted(quote, figures)),
      el("ul", {}, figures.map((figure) => figureLine(figure, origin, report))),
    ),
  );
  return el("section.report", {},
    el("h3", {}, reportName(report), " ", el("small", {}, reportLink(report, null, report.title ?? "the report"))),
    quotes.length ? quotes : el("p.quiet", {}, whyNoFigures(report)),
  );
}

/** A button that goes to the quotes of some figures, and outlines them all. */
function toQuotes(figureIds, words) {
  if (!figureIds.length) return words;
  const onclick = () => {
    const wanted = new Set(figureIds.map((id) => byId(`figure-${id}`).closest(".quote")));
    for (const quote of document.querySelectorAll(".quote")) quote.classList.toggle("sought", wanted.has(quote));
    const first = document.querySelector(".sought");
    first.scrollIntoView({ block: "center" });
    first.focus();
  };
  return el("button.link", { onclick, title: "Show the words behind this" }, words);
}

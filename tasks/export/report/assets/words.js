// The tables' codes, numbers and dates in plain words.

const RULES = {
  latest_total: "The latest total that a report states",
  peak_total: "The highest total, as people go home again",
  sum_of_places: "Separate places in one report, added up",
  sum_of_kinds: "Separate kinds in one report, added up",
  sum_of_parts: "Parts that one report tells apart, added up",
  largest_part: "The largest count for one place or group",
  correction: "Set by an analyst",
};
const COVERAGE = { whole: "The whole event", partial: "Only a part: a lower bound" };
const NOTES = { from_cover: "Taken from a report’s cover", corrected: "Corrected by an analyst" };
const WARNINGS = {
  exceeds_stated_total: "More than the total that a report states",
  part_above_total: "A part is larger than this total",
  hundredfold_jump: "The reports differ a hundredfold or more",
  more_dead_than_affected: "More dead than affected",
};
const METHODS = {
  total: "",
  sum_of_places: "places added up",
  sum_of_kinds: "kinds added up",
  sum_of_parts: "parts added up",
  largest_part: "a part only",
};
const STATUSES = { observed: "", forecast: "a forecast: not counted", earlier: "background: not counted" };
const QUALIFIERS = { about: "about ", at_least: "at least ", at_most: "at most " };
const KINDS = { plan: "Plan", update: "Update", final: "Final report" };
const ORIGINS = { cover: "Cover", text: "Text", table: "Table" };
const LEVELS = ["Country", "Admin 1", "Admin 2"];
const MATCHES = { similar: "matched by a similar spelling", ambiguous: "fits several areas" };
const SUBJECTS = { water_sanitation: "water or sanitation sites" };
const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");
const NUMBER = new Intl.NumberFormat("en", { maximumFractionDigits: 2 });

/** A code that has no wording yet is shown as it is. */
const wording = (words, code) => words[code] ?? code.replaceAll("_", " ");
const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
const joined = (...parts) => parts.filter(Boolean).join(" · ");
const number = (value) => (value === null ? "" : NUMBER.format(value));
const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
const isWarning = (flag) => !(flag in NOTES);
const flagWords = (flag) => wording({ ...NOTES, ...WARNINGS }, flag);
const eventName = (event) => event.name ?? event.appeal_code;

function amount({ value, low, high, qualifier }) {
  if (low !== null && high !== null && low !== high) return `${number(low)}–${number(high)}`;
  if (value !== null) return (QUALIFIERS[qualifier] ?? "") + number(value);
  return low === null ? "no number" : `${number(low)} or more`;
}

const lowerBound = (impact) =>
  (impact.coverage === "partial" && impact.value !== null ? "≥\u00a0" : "") + amount(impact);

function measure({ subject, effect, unit }) {
  const what = subject === "money" ? "economic loss" : `${wording(SUBJECTS, subject)} ${wording({}, effect)}`;
  return unit === "count" ? what : `${what} (${unit})`;
}

/** From the text of an ISO date, so that no time zone can move it. */
function day(date, precision = "day") {
  if (!date) return "";
  const [year, month, dayOfMonth] = date.split("-").map(Number);
  return [dayOfMonth, MONTHS[month - 1], year].slice({ month: 1, year: 2 }[precision] ?? 0).join(" ");
}

const asOf = ({ as_of }) => as_of && `as of ${day(as_of)}`;

function reportName({ kind, published, report_number }) {
  const name = KINDS[kind] ?? "Report";
  return published ? `${name}, ${day(published)}` : `${name} (no. ${report_number})`;
}

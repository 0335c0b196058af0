// Load the data, and show what the address asks for: `#event=CODE`, or the overview.

const { events, totals } = JSON.parse(byId("overview-data").textContent);
const drawOverview = overview(events, totals);
const TITLE = document.title;
// What the reader left when they opened an event.
let left = { address: "#", scrollY: 0 };
let packedDetails;

/** Each event is a line of deflated JSON, in the order of `events`. */
function unpack(position) {
  packedDetails ??= byId("detail-data").textContent.split("\n");
  const bytes = Uint8Array.from(atob(packedDetails[position]), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

async function eventOrApology(code) {
  const apology = (words) => el("header", {}, el("h1", { tabIndex: -1 }, words));
  const position = events.findIndex((event) => event.appeal_code === code.toUpperCase() || event.appeal_code === code);
  if (position < 0) return apology(`This page has no event ${code}`);
  try {
    return eventView(events[position], ...(await unpack(position)));
  } catch (error) {
    return apology(`${code} cannot be shown: ${error.message}`);
  }
}

function showOnly(id) {
  for (const view of ["overview", "event"]) byId(view).hidden = view !== id;
}

async function showEvent(code) {
  const view = await eventOrApology(code);
  if (addressState().get("event") !== code) return; // the reader has moved on
  fill(byId("event"), el("a", { href: left.address }, "← All events"), view);
  showOnly("event");
  const heading = byId("event").querySelector("h1");
  document.title = `${heading.textContent} · ${TITLE}`;
  heading.focus();
  scrollTo(0, 0);
}

function showOverview() {
  const isReturn = !byId("event").hidden;
  drawOverview();
  showOnly("overview");
  document.title = TITLE;
  if (!isReturn) return;
  [...byId("events").querySelectorAll("a")].find((link) => link.hash === left.opened)?.focus();
  scrollTo(0, left.scrollY);
}

function show(change) {
  const code = addressState().get("event");
  if (!code) return showOverview();
  if (!byId("overview").hidden) left = { address: new URL(change.oldURL).hash || "#", scrollY, opened: location.hash };
  showEvent(code);
}

history.scrollRestoration = "manual";
addEventListener("hashchange", show);
show();
// Where the years do not all fit, start at the newest.
byId("year").scrollLeft = byId("year").scrollWidth;

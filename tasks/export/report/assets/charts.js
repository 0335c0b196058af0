// Bar charts whose bars are filters. A chart is one tab stop, and the arrow keys move within it.

const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1, Home: -Infinity, End: Infinity };

/** Returns a function that draws `[label, count]` pairs in their order, with the chosen labels pressed. */
function filterChart(container, onToggle) {
  const buttons = new Map();

  function buttonFor(label) {
    if (!buttons.has(label)) {
      const parts = [el("span.label", {}, label), el("span.count"), el("span.bar")];
      buttons.set(label, el("button", { tabIndex: -1, onclick: () => onToggle(label) }, parts));
    }
    return buttons.get(label);
  }

  function makeTabStop(stop) {
    for (const button of buttons.values()) button.tabIndex = button === stop ? 0 : -1;
  }

  container.addEventListener("focusin", ({ target }) => target !== container && makeTabStop(target));
  container.addEventListener("keydown", (press) => {
    if (!(press.key in STEPS) || press.altKey || press.metaKey) return;
    press.preventDefault();
    const shown = [...container.children];
    shown[Math.max(0, Math.min(shown.length - 1, shown.indexOf(press.target) + STEPS[press.key]))].focus();
  });

  return (counts, chosen) => {
    const most = Math.max(...counts.map(([, count]) => count));
    const shown = counts.map(([label, count]) => {
      const button = buttonFor(label);
      button.ariaLabel = button.title = `${label}: ${counted(count, "event")}`;
      button.ariaPressed = chosen.includes(label);
      fill(button.querySelector(".count"), number(count));
      sized(button.querySelector(".bar"), count, most);
      return button;
    });
    container.classList.toggle("filtering", chosen.length > 0);
    // Redrawing bars that have not moved would lose the focus and the scroll position.
    if (shown.length !== container.children.length || shown.some((bar, at) => bar !== container.children[at])) {
      fill(container, shown);
      makeTabStop(shown[0]);
    }
  };
}

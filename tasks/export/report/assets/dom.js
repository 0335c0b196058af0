// Building elements. Strings become text nodes, so nothing from a report is ever read as markup.

const byId = (id) => document.getElementById(id);

/** `properties` are the element's own, such as `href` or `onclick`. Children may be nested lists, null or false. */
function el(tagAndClasses, properties = {}, ...children) {
  const [tag, ...classes] = tagAndClasses.split(".");
  const element = Object.assign(document.createElement(tag), properties);
  if (classes.length) element.classList.add(...classes);
  return fill(element, children);
}

function fill(element, ...children) {
  element.replaceChildren();
  for (const child of children.flat(Infinity)) if (child || child === 0) element.append(child);
  return element;
}

/** A bar's length, as a share of the longest. */
function sized(bar, value, most) {
  bar.style.setProperty("--share", value ? value / most : 0);
  bar.classList.toggle("none", !value);
  return bar;
}

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}

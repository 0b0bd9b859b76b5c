// Building elements. Text only ever goes in as text nodes, so a name can never become markup.

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (value === false || value == null) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (name === "class") element.classList.add(...value.split(" ").filter(Boolean));
    else element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...present(children));
  return element;
}

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

function made(create, selector, attributes, children) {
  const [tag, ...classes] = selector.split(".");
  const element = create(tag);
  if (classes.length) element.classList.add(...classes);
  const isChild = attributes?.constructor !== Object;
  return isChild ? filled(element, {}, [attributes, children]) : filled(element, attributes, children);
}

/** `h("p.note", {lang: "fr"}, "text", child)`; the attributes may be left out. */
export const h = (selector, attributes, ...children) =>
  made((tag) => document.createElement(tag), selector, attributes, children);

export const svg = (selector, attributes, ...children) =>
  made((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag), selector, attributes, children);

/** Replace an element's content, and keep the keyboard on the control of the same `data-key`. */
export function redraw(element, ...children) {
  const focused = element.contains(document.activeElement) ? document.activeElement : null;
  element.replaceChildren(...present(children));
  if (!focused || focused === element) return;
  const controls = [...element.querySelectorAll("[data-key]")];
  const keyed = (key) => key && controls.find((control) => control.dataset.key === key);
  const next = focused.isConnected ? focused : keyed(focused.dataset.key) || keyed(focused.dataset.then);
  (next || controls[0])?.focus({ preventScroll: true });
}

/** For a drawing with no controls in it: leave it alone if it is the same, since cards and charts are slow to paint. */
export function redrawIfChanged(element, ...children) {
  const fresh = present(children);
  const same = fresh.length === element.childNodes.length && fresh.every((node, at) => node.isEqualNode(element.childNodes[at]));
  if (!same) element.replaceChildren(...fresh);
}

export const isSecondClick = (event) => event.detail > 0 && event.detail % 2 === 0;

/** A button that acts once for a double click or a held key. Unavailable, it keeps the focus. */
export function button(selector, { action, off, ...attributes }, ...children) {
  const onclick = (event) => {
    if (!isSecondClick(event) && event.currentTarget.ariaDisabled !== "true") action(event);
  };
  const onkeydown = (event) => event.repeat && event.key === "Enter" && event.preventDefault();
  const state = { type: "button", "aria-disabled": off && "true", onclick, onkeydown };
  return h(`button${selector}`, { ...state, ...attributes }, children);
}

export const field = (label, control, hint) =>
  h("label.field", h("span", label), control, hint && h("small", hint));

export function select(attributes, options, chosen) {
  const option = ([value, text]) => h("option", { value, selected: value === chosen }, text);
  return h("select", attributes, options.map(option));
}

export const unseen = (...text) => h("span.unseen", text);

export const panel = (selector, title, ...children) =>
  h(`section.panel${selector}`, { "aria-label": title }, h("h2", title), children);

/** A table whose first column names its rows. */
export function figures(headers, rows, attributes = {}) {
  const row = ([name, ...cells]) =>
    h("tr", h("th", { scope: "row" }, name), cells.map((cell) => h("td", cell)));
  const head = h("tr", headers.map((text) => (text ? h("th", { scope: "col" }, text) : h("td"))));
  return h("table.figures", attributes, headers.length > 0 && h("thead", head), h("tbody", rows.map(row)));
}

export const stillness = matchMedia("(prefers-reduced-motion: reduce)");

export function animate(element, frames, options) {
  if (!stillness.matches && options.duration) element.animate(frames, options);
}

// The one renderer: it fills the shell from plain values, in place, so that focus, typing and open dialogs stay.
//
//   data-text="view.prompt"        the element's text
//   data-as-NAME="side-{side}"     an attribute (or `text`), left out when it comes to nothing. {a|b} is a, or else b
//   data-if, data-unless           whether it is shown
//   data-each="view.halves"        the element once for each item, whose own fields come first. "." is the item
//   data-within="refused"          those of one value come first

/** @typedef {(scopes: any[]) => void} Painter */

/** @type {Record<string, string>} HTML has made these lower case */
const SPELLING = { viewbox: "viewBox" };

/** @type {(scopes: any[], path: string) => any} */
function valueAt(scopes, path) {
  if (path === ".") return scopes[0];
  const names = path.split(".");
  const scope = scopes.find((each) => each && typeof each === "object" && names[0] in each);
  return names.reduce((value, name) => (value === undefined || value === null ? undefined : value[name]), scope);
}

/** @type {(scopes: any[], pattern: string) => string} */
function filled(scopes, pattern) {
  return pattern.replace(/\{([\w.|]+)\}/g, (_blank, paths) => {
    const values = paths.split("|").map((/** @type {string} */ path) => valueAt(scopes, path));
    const value = values.find((/** @type {unknown} */ each) => each !== undefined && each !== null && each !== "");
    return value === undefined ? "" : String(value);
  });
}

/** @type {<T>(read: (scopes: any[]) => T, write: (value: T) => void) => Painter} */
function onChange(read, write) {
  /** @type {unknown} */
  let last;
  return (scopes) => {
    const value = read(scopes);
    if (value !== last) write(value);
    last = value;
  };
}

/** @type {(element: Element, name: string, pattern: string) => Painter} */
function attribute(element, name, pattern) {
  return onChange(
    (scopes) => filled(scopes, pattern),
    (value) => {
      if (name === "text") element.textContent = value;
      else if (value) element.setAttribute(SPELLING[name] || name, value);
      else element.removeAttribute(name);
    },
  );
}

/** @type {(element: Element, path: string, wanted: boolean) => Painter} */
function condition(element, path, wanted) {
  return onChange(
    (scopes) => Boolean(valueAt(scopes, path)) === wanted,
    (isShown) => element.toggleAttribute("hidden", !isShown),
  );
}

/** @type {(model: Element, path: string) => Painter} */
function repetition(model, path) {
  const end = document.createComment("");
  model.replaceWith(end);
  model.removeAttribute("data-each");
  /** @type {{element: Element, paint: Painter}[]} */
  const made = [];
  return (scopes) => {
    const found = valueAt(scopes, path);
    const items = Array.isArray(found) ? found : found ? [found] : [];
    for (const { element } of made.splice(items.length)) element.remove();
    while (made.length < items.length) {
      const element = /** @type {Element} */ (model.cloneNode(true));
      made.push({ element, paint: painterOf(element) });
      end.before(element);
    }
    made.forEach(({ paint }, place) => paint([items[place], ...scopes]));
  };
}

/** @type {(element: Element) => Painter[]} */
function stepsOf(element) {
  const steps = [];
  for (const { name, value } of Array.from(element.attributes)) {
    if (name === "data-text") steps.push(attribute(element, "text", `{${value}}`));
    else if (name.startsWith("data-as-")) steps.push(attribute(element, name.slice("data-as-".length), value));
    else if (name === "data-if" || name === "data-unless") steps.push(condition(element, value, name === "data-if"));
  }
  for (const child of Array.from(element.children)) {
    const [each, within] = [child.getAttribute("data-each"), child.getAttribute("data-within")];
    if (each) {
      steps.push(repetition(child, each));
    } else if (within) {
      const paint = painterOf(child);
      steps.push((/** @type {any[]} */ scopes) => paint([valueAt(scopes, within), ...scopes]));
    } else {
      steps.push(...stepsOf(child));
    }
  }
  return steps;
}

/** @type {(element: Element) => Painter} */
export function painterOf(element) {
  const steps = stepsOf(element);
  return (scopes) => steps.forEach((step) => step(scopes));
}

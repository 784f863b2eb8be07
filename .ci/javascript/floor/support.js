// What the oldest browsers that a judge may use can do, by MDN's data.

import { createRequire } from "node:module";

const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

export const FLOOR = { safari: "12", safari_ios: "12", chrome: "80" };

const isLater = (version, than) => version.replace("≤", "").localeCompare(than, "en", { numeric: true }) > 0;

/** MDN's entry at a path such as `api.Element.append`, if it has one. */
export const entry = (path) =>
  path.split(".").reduce((node, key) => (node && Object.hasOwn(node, key) ? node[key] : undefined), data);

/** The first of these paths that MDN has. */
export const known = (...paths) => paths.find((path) => entry(path)?.__compat);

/** Every path under this one whose last part passes the test, the shallowest first. */
export function below(path, test) {
  const keys = Object.keys(entry(path) ?? {}).filter((key) => key !== "__compat");
  return [...keys.filter(test).map((key) => `${path}.${key}`), ...keys.flatMap((key) => below(`${path}.${key}`, test))];
}

/** The browsers of the floor that lack a feature. Partial support counts, and a prefix does if `prefixed`. */
export function lacking(path, prefixed = false) {
  const { support } = entry(path).__compat;
  const has = (floor) => (way) =>
    way.version_added &&
    !isLater(way.version_added, floor) &&
    !(way.version_removed && !isLater(way.version_removed, floor)) &&
    !(way.flags || way.alternative_name || (way.prefix && !prefixed));
  return Object.entries(FLOOR)
    .filter(([browser, floor]) => support[browser] && ![support[browser]].flat().some(has(floor)))
    .map(([browser, floor]) => `${data.browsers[browser].name} ${floor}`);
}

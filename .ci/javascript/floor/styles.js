// The features that a style sheet or a selector uses, as MDN's paths.

import { generate, parse, walk } from "css-tree";

import { below, known } from "./support.js";

const UNITS = [
  [/^cq/, "container_query_length_units"],
  [/^dv/, "viewport_percentage_units_dynamic"],
  [/^lv/, "viewport_percentage_units_large"],
  [/^sv/, "viewport_percentage_units_small"],
];
const children = (node) => node.children?.toArray() ?? [];
const declarations = (block) => children(block).filter((node) => node.type === "Declaration");
const selectors = (rule) => children(rule.prelude).map((selector) => generate(selector));
const isOperator = (node, sign) => node.type === "Operator" && node.value.trim() === sign;

function ofSelector(node) {
  if (node.type === "NestingSelector") return ["css.selectors.nesting"];
  if (node.type === "Nth" && node.selector) return ["css.selectors.nth-child.of_syntax"];
  if (!/^Pseudo(Class|Element)Selector$/.test(node.type)) return [];
  const inside = node.name === "not" ? children(children(node)[0]) : [];
  const isList = inside.length > 1 || inside.some((selector) => selector.children.size > 1);
  return [isList ? "css.selectors.not.selector_list" : known(`css.selectors.${node.name}`)];
}

function ofValue(node, property) {
  if (node.type === "Dimension") {
    return [known(`css.types.length.${UNITS.find(([start]) => start.test(node.unit))?.[1] ?? node.unit}`)];
  }
  if (node.type === "Identifier") {
    return [known(`css.properties.${property}.${node.name}`, `css.types.global_keywords.${node.name}`)];
  }
  if (node.type !== "Function") return [];
  const isSpaced = /^(rgb|hsl)a?$/.test(node.name) && node.children.size > 1;
  if (isSpaced && !children(node).some((each) => isOperator(each, ","))) {
    return [`css.types.color.${node.name.slice(0, 3)}.space_separated_parameters`];
  }
  return [known(...below("css.types", (key) => key === node.name), `css.properties.${property}.${node.name}`)];
}

/** The features of a selector that a script hands to the DOM. */
export function selectorFeatures(text) {
  const paths = [];
  try {
    walk(parse(text, { context: "selectorList" }), (node) => paths.push(...ofSelector(node)));
  } catch {
    // A piece of a template is no selector by itself, but its pseudo-classes can still be told.
    for (const [, name] of text.matchAll(/:([a-z-]+)/g)) paths.push(known(`css.selectors.${name}`));
  }
  return paths.filter(Boolean);
}

/** Each use, as `{ line, path, prefixed }`, or `{ line, error }` for what cannot be read. */
export function styleFeatures(text) {
  const uses = [];
  const sheet = parse(text, {
    positions: true,
    parseCustomProperty: true,
    onParseError: (error) => uses.push({ line: error.line, error: error.message }),
  });

  const flexible = new Set();
  const display = (block) => declarations(block).findLast(({ property }) => property === "display");
  const isFlex = (declaration) => generate(declaration.value).includes("flex");
  walk(sheet, (node) => {
    if (node.type !== "Rule" || !display(node.block) || !isFlex(display(node.block))) return;
    for (const selector of selectors(node)) flexible.add(selector);
  });
  // A rule that sets no `display` is taken to have that of another with the same selector.
  const inFlexBox = (rule) =>
    display(rule.block) ? isFlex(display(rule.block)) : selectors(rule).some((selector) => flexible.has(selector));

  walk(sheet, function (node) {
    if (node.type === "AtrulePrelude" && this.atrule.name === "supports") return walk.skip; // asking is safe
    const declaration = node.type === "Declaration" ? node : this.declaration;
    const paths = [...ofSelector(node), ...(declaration ? ofValue(node, declaration.property) : [])];
    if (node.type === "Declaration") {
      const isFlexGap = /^(row-|column-)?gap$/.test(node.property) && this.rule && inFlexBox(this.rule);
      paths.push(isFlexGap ? "css.properties.gap.flex_context" : known(`css.properties.${node.property}`));
    }
    if (node.type === "Rule" && this.rule) paths.push("css.selectors.nesting");
    if (node.type === "Atrule") paths.push(this.rule ? "css.selectors.nesting" : known(`css.at-rules.${node.name}`));
    if (node.type === "Feature") paths.push(known(`css.at-rules.media.${node.name.replace(/^(min|max)-/, "")}`));
    if (node.type === "FeatureRange") paths.push("css.at-rules.media.range_syntax");

    const twin = declaration && `-webkit-${node.type === "Declaration" ? node.property : node.name}`;
    const prefixed = Boolean(twin) && generate(this.block).includes(twin);
    for (const path of paths.filter(Boolean)) uses.push({ line: node.loc.start.line, path, prefixed });
  });
  return uses;
}

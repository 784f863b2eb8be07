// The features that scripts use, as MDN's paths. TypeScript tells whose member each name is.

import { parse } from "acorn";
import ts from "typescript";

import { selectorFeatures } from "./styles.js";
import { below, known } from "./support.js";

const TAKES_A_SELECTOR = /^(querySelector|querySelectorAll|closest|matches)$/;
const MDN_NAMES = { CSSStyleProperties: "CSSStyleDeclaration", Console: "console" };

/** The floor reads ES2019, and of ES2020 only `import()` and `import.meta`. */
function syntaxErrors({ text, fileName }) {
  const tokens = [];
  const errors = [];
  const refuse = ({ loc }, what) => errors.push({ line: loc.start.line, error: `${what} is newer than the floor` });
  try {
    const sourceType = /\/(tablet|samples)\/[^/]+$/.test(fileName) ? "module" : "script";
    const { body } = parse(text, { ecmaVersion: 2020, sourceType, locations: true, onToken: tokens });
    for (const node of body) if (node.type === "ExportAllDeclaration" && node.exported) refuse(node, "export * as");
  } catch (error) {
    errors.push({ line: error.loc.line, error: `syntax newer than the floor, and not read further: ${error.message}` });
  }
  for (const token of tokens) {
    const { label } = token.type;
    if (label === "?." || label === "??") refuse(token, label);
    if (typeof token.value === "bigint") refuse(token, "a BigInt");
    if (label === "regexp" && /(?<!\\)\(\?<[=!]/.test(token.value.pattern)) refuse(token, "a lookbehind");
  }
  return errors;
}

function features(source, checker) {
  const isBuiltIn = (symbol) => symbol?.declarations?.some((each) => each.getSourceFile().isDeclarationFile);

  /** A type's name and then its ancestors', since MDN files a mixin's members under each interface that has them. */
  function lineage(type) {
    const own = type.target ?? type;
    const bases = own.isClassOrInterface() ? checker.getBaseTypes(own) : [];
    return [own.symbol?.name, ...bases.flatMap(lineage)].filter(Boolean);
  }

  const ofGlobal = (name) => known(`javascript.builtins.${name}`, `api.${name}`, `api.Window.${name}`);

  function ofMember(type, name, receiver) {
    if (type.isUnionOrIntersection()) return type.types.flatMap((each) => ofMember(each, name, receiver));
    const apparent = checker.getApparentType(type);
    const member = apparent.getProperty(name);
    if (!isBuiltIn(member)) return [];
    const declarers = member.declarations.map((each) => each.parent.name?.text).filter(Boolean);
    const owners = [...lineage(apparent), ...declarers].map(
      (owner) => MDN_NAMES[owner] ?? owner.replace(/^Readonly|Constructor$/g, "").replace(/.*\d.*Array$/, "TypedArray"),
    );
    if (owners.some((owner) => /^(Window|globalThis)$/.test(owner))) {
      return [ofGlobal(name) ?? known(`api.EventTarget.${name}`)];
    }
    if (owners.includes("MediaQueryList") && name.endsWith("EventListener")) {
      return ["api.MediaQueryList.EventTarget_inheritance"];
    }
    const dashed = name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
    const paths = owners.flatMap((owner) => [
      ...[`javascript.builtins.${owner}`, `javascript.builtins.Intl.${owner}`].map((path) => `${path}.${name}`),
      ...[name, `${name}_static`, name.replace(/^on(.*)/, "$1_event")].map((key) => `api.${owner}.${key}`),
      ...(owner === "CSSStyleDeclaration" ? [`css.properties.${dashed}`] : []),
    ]);
    return [known(...paths, `api.${receiver}.${name}_static`)];
  }

  function ofName(node) {
    if (ts.isPropertyAccessExpression(node) || ts.isElementAccessExpression(node)) {
      const key = node.name ?? node.argumentExpression;
      if (!node.name && !ts.isStringLiteralLike(key)) return [];
      const type = checker.getTypeAtLocation(node.expression);
      // What has no type, such as parsed JSON, has only the methods of arrays and strings.
      if (type.flags & ts.TypeFlags.Any && ts.isCallExpression(node.parent) && node.parent.expression === node) {
        return [known(`javascript.builtins.Array.${key.text}`, `javascript.builtins.String.${key.text}`)];
      }
      return ofMember(type, key.text, node.expression.getText());
    }
    if (ts.isBindingElement(node) && ts.isObjectBindingPattern(node.parent)) {
      return ofMember(checker.getTypeAtLocation(node.parent), (node.propertyName ?? node.name).getText());
    }
    if (!ts.isIdentifier(node) || node.parent.name === node || node.parent.propertyName === node) return [];
    if (ts.isTypeOfExpression(node.parent)) return []; // asking is safe
    return node.text === "globalThis" || isBuiltIn(checker.getSymbolAtLocation(node)) ? [ofGlobal(node.text)] : [];
  }

  /** A constructor, the keys of an object of options, an event's name, and a selector. */
  function ofCall(node) {
    const callee = node.expression;
    const name = (callee.name ?? callee).text;
    const paths = ofName(callee).filter(Boolean);
    const found = ts.isNewExpression(node) ? paths.map((path) => known(`${path}.${name}`)) : [];
    const given = node.arguments ?? [];
    for (const option of given.filter(ts.isObjectLiteralExpression).flatMap((each) => each.properties)) {
      const isIt = (key) => key === `options_${option.name?.text}_parameter`;
      found.push(...paths.map((path) => below(path, isIt)[0]));
    }
    if (name === "addEventListener" && given[0] && ts.isStringLiteralLike(given[0])) {
      const target = callee.expression && checker.getTypeAtLocation(callee.expression).getNonNullableType();
      const owners = [...(target ? lineage(target) : []), "Window", "Element", "HTMLElement", "Document"]; // it bubbles
      found.push(known(...owners.map((owner) => `api.${owner}.${given[0].text}_event`)));
    }
    if (TAKES_A_SELECTOR.test(name) && given[0]) {
      const [selector] = given;
      const text = ts.isTemplateExpression(selector) ? selector.getText() : checker.getTypeAtLocation(selector).value;
      if (typeof text === "string") found.push(...selectorFeatures(text));
    }
    return found;
  }

  const uses = [];
  (function visit(node) {
    const isCall = ts.isCallExpression(node) || ts.isNewExpression(node);
    const named = isCall ? node.expression : node;
    const { line } = source.getLineAndCharacterOfPosition((named.name ?? named).getStart());
    for (const path of isCall ? ofCall(node) : ofName(node)) if (path) uses.push({ line: line + 1, path });
    ts.forEachChild(node, visit);
  })(source);
  return uses;
}

/** For each file, its uses as `{ line, path }`, and `{ line, error }` for syntax that the floor cannot read. */
export function scriptFeatures(files, declarations) {
  const program = ts.createProgram([declarations, ...files], {
    allowJs: true,
    strict: true,
    target: ts.ScriptTarget.ESNext,
    module: ts.ModuleKind.Preserve,
    types: [],
  });
  const checker = program.getTypeChecker();
  const sources = files.map((file) => program.getSourceFile(file));
  return new Map(sources.map((source, at) => [files[at], [...syntaxErrors(source), ...features(source, checker)]]));
}

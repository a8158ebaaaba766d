// An ESLint rule against globals, methods and properties that a supported browser lacks. It asks
// TypeScript for each object's type, since `pen.roundRect` does not say what `pen` is.

import ts from "typescript6"; // the last version whose checker is a JavaScript library
import { check, data, meta } from "./support.js";

const config = ts.getParsedCommandLineOfConfigFile("tsconfig.json", {}, ts.sys);
const options = { ...config.options, target: ts.ScriptTarget.ESNext };
const host = ts.createCompilerHost(options, true);
let program = ts.createProgram(config.fileNames, options, host);

/** The file as TypeScript reads it, with the text that ESLint has, which may not be saved. */
function sourceOf({ filename, sourceCode }) {
  if (program.getSourceFile(filename)?.text !== sourceCode.text) {
    const [old, fresh] = [
      program,
      ts.createSourceFile(filename, sourceCode.text, options.target, true),
    ];
    const getSourceFile = (name, ...rest) =>
      name === fresh.fileName
        ? fresh
        : (old.getSourceFile(name) ?? host.getSourceFile(name, ...rest));
    program = ts.createProgram([...config.fileNames, fresh.fileName], options, {
      ...host,
      getSourceFile,
    });
  }
  return program.getSourceFile(filename);
}

/** The names of a type and of all that it extends, as MDN spells them. */
function namesOf(checker, type) {
  if (type.isUnionOrIntersection()) return type.types.flatMap((each) => namesOf(checker, each));
  const apparent = checker.getApparentType(type);
  const bases = (apparent.target ?? apparent).getBaseTypes() ?? [];
  const name = (apparent.symbol?.name ?? "")
    .replace(/^Readonly|Constructor$/, "")
    .replace(/^(Big)?(Int|Uint|Float)\d+(Clamped)?Array$/, "TypedArray")
    .replace(/^IteratorObject$/, "Iterator");
  return [name, ...bases.flatMap((base) => namesOf(checker, base))];
}

/** MDN's entries for a member of an object, or of a class, by their full names. */
function membersOf(checker, object, member) {
  const owners = namesOf(checker, checker.getTypeAtLocation(object));
  if (ts.isIdentifier(object)) owners.push(object.text);
  return [...new Set(owners)].map((owner) => {
    const entry = data.api[owner] ?? data.javascript.builtins[owner];
    return [`${owner}.${member}`, entry?.[member] ?? entry?.[`${member}_static`]];
  });
}

/** MDN's entries for what an identifier names, if that is one of the browser's own. */
function featuresOf(checker, node) {
  const { parent, text } = node;
  if (ts.isBindingElement(parent) && ts.isObjectBindingPattern(parent.parent))
    return node === (parent.propertyName ?? parent.name)
      ? membersOf(checker, parent.parent, text)
      : [];
  const declarations = checker.getSymbolAtLocation(node)?.declarations ?? [];
  if (!declarations.some((each) => program.isSourceFileDefaultLibrary(each.getSourceFile())))
    return [];
  if (ts.isPropertyAccessExpression(parent) && parent.name === node)
    return membersOf(checker, parent.expression, text);
  return [[text, data.api[text] ?? data.javascript.builtins[text] ?? data.api.Window[text]]];
}

export default {
  meta,
  create: (context) => ({
    Program() {
      const source = sourceOf(context);
      const checker = program.getTypeChecker();
      const visit = (node) => {
        for (const [name, feature] of ts.isIdentifier(node) ? featuresOf(checker, node) : []) {
          const loc = context.sourceCode.getLocFromIndex(node.getStart(source));
          check(context, { loc }, name, feature);
        }
        ts.forEachChild(node, visit);
      };
      visit(source);
    },
  }),
};

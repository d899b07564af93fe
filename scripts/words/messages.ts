// Reads the source for what it says to the person: the messages that it translates, and the prose that it forgot to.
import fs from 'node:fs';
import path from 'node:path';
import ts from 'typescript';
import { isProse } from './prose';

export interface Said {
  /** The file, from the project's root, and the line. */
  at: string;
  text: string;
}

export interface Reading {
  messages: Said[];
  unwrapped: Said[];
  /** Calls whose message cannot be collected, whose values do not fit it, or that would never be translated. */
  badCalls: Said[];
}

/** Which arguments of a call are messages. */
const MESSAGES_OF: Record<string, number[]> = { t: [0], plural: [1, 2] };

/**
 * All prose in these, and in any other file that translates something, is for the person, unless a comment that starts with
 * "English:" says why it is not.
 */
const FOR_THE_PERSON = /^(webview|src\/extension|src\/core\/(wording|findings|views))\//;
const TRANSLATES = /import \{[^}]*\b(t|plural)\b[^}]*\} from '([./\w]*language)'/;
const SEAM = /^src\/(core|extension)\/language\.ts$/;

export function placeholdersOf(message: string): string[] {
  return [...new Set(message.match(/\{\d+\}/g))].sort();
}

function sourceFiles(root: string): string[] {
  return ['src', 'webview']
    .flatMap((folder) =>
      fs
        .readdirSync(path.join(root, folder), { recursive: true, encoding: 'utf8' })
        .map((file) => `${folder}/${file.replaceAll(path.sep, '/')}`),
    )
    .filter((file) => /\.tsx?$/.test(file) && !SEAM.test(file))
    .sort();
}

function parse(file: string, text: string): ts.SourceFile {
  return ts.createSourceFile(file, text, ts.ScriptTarget.Latest, true);
}

function isMarkedEnglish(node: ts.Node): boolean {
  return /(\/\/|\/\*\*?) English:/.test(node.getSourceFile().text.slice(node.pos, node.getStart()));
}

export function readSource(file: string, text: string): Reading {
  const source = parse(file, text);
  const reading: Reading = { messages: [], unwrapped: [], badCalls: [] };
  const said = (node: ts.Node, words = node.getText()): Said => ({
    at: `${file}:${source.getLineAndCharacterOfPosition(node.getStart()).line + 1}`,
    text: words,
  });
  const seam = TRANSLATES.exec(text)?.[2];
  // The page and the extension always word for the person. Elsewhere, what is worded as its module loads stays English.
  const isShared = !/^(webview|src\/extension)\//.test(file);
  const takesWrongSeam = file.startsWith('src/extension/') && seam?.endsWith('core/language');
  const staysEnglish = (node: ts.Node): boolean =>
    isShared ? !ts.findAncestor(node, ts.isFunctionLike) : !!takesWrongSeam;

  const collect = (call: ts.CallExpression, positions: number[]): void => {
    // A plural's number is its first value.
    const values = call.arguments.some(ts.isSpreadElement) ? Infinity : call.arguments.length - positions.length;
    for (const message of positions.map((position) => call.arguments[position])) {
      const isLiteral = message && ts.isStringLiteralLike(message);
      if (isLiteral) reading.messages.push(said(message, message.text));
      // In the page, a <Say> may fill the placeholders that are left.
      const lacksValue = isLiteral && message.text.includes(`{${values}}`) && file.startsWith('src/');
      if (!isLiteral || lacksValue || staysEnglish(call)) reading.badCalls.push(said(call));
    }
  };

  const visit = (node: ts.Node, forPerson: boolean): void => {
    const heard = forPerson && (ts.isSourceFile(node) || !isMarkedEnglish(node));
    const callee = ts.isCallExpression(node) && node.expression.getText();
    if (callee && ts.isCallExpression(node)) {
      const positions = Object.hasOwn(MESSAGES_OF, callee) ? MESSAGES_OF[callee] : undefined;
      if (positions) collect(node, positions);
      if (callee === 'count' && heard) reading.unwrapped.push(said(node));
      const skipped = positions ?? (callee === 'agentOr' ? [0] : []);
      visit(node.expression, heard);
      node.arguments.forEach((argument, position) => visit(argument, heard && !skipped.includes(position)));
      return;
    }
    if (heard && isProse(node)) reading.unwrapped.push(said(node, node.getText().replace(/\s+/g, ' ').trim()));
    ts.forEachChild(node, (child) => visit(child, heard));
  };
  visit(source, (FOR_THE_PERSON.test(file) || seam !== undefined) && !text.startsWith('// English:'));
  return reading;
}

export function readProject(root: string): Reading {
  const readings = sourceFiles(root).map((file) => readSource(file, fs.readFileSync(path.join(root, file), 'utf8')));
  return {
    messages: readings.flatMap(({ messages }) => messages),
    unwrapped: readings.flatMap(({ unwrapped }) => unwrapped),
    badCalls: readings.flatMap(({ badCalls }) => badCalls),
  };
}

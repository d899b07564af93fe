import { type Assignment, type Command, forEachChild, parse, type Redirection, type SyntaxNode } from 'unbash';
import { type Shell, UNKNOWN } from './shell';
import { Words } from './words';

const MOST_LOOP_TURNS = 200;

function wordsIn(shell: Shell): Words {
  return new Words(shell, {
    output: (script) => (script ? walk(script, shell.child()) : UNKNOWN),
    visit: (part) => walkChildren(part, shell.child(), UNKNOWN),
  });
}

/** Records what the redirections write, and gives the command's input. */
function redirect(redirects: readonly Redirection[], shell: Shell, piped: string): string {
  const words = wordsIn(shell);
  let input = piped;
  for (const one of redirects) {
    if (one.type === 'HereDoc') {
      input = words.text({ value: one.body.text, parts: one.body.parts });
    } else if (one.type === 'HereString') {
      input = one.target ? words.text(one.target) : '';
    } else if (one.target) {
      const targets = words.fields(one.target);
      if (one.operator === '<' || one.operator === '<&') {
        shell.read(targets);
        input = UNKNOWN;
      } else if (one.operator !== '>&' || !/^(\d+-?|-)$/.test(one.target.value))
        shell.change(one.operator.includes('>>') || one.operator === '<>' ? 'write' : 'replace', targets);
    }
  }
  return input;
}

function assign({ name, value, append }: Assignment, from: Shell, into: Shell): void {
  const text = value.type === 'Word' ? wordsIn(from).text(value) : walk(value, from);
  into.variables.set(name, append ? from.variable(name) + text : text);
}

function runCommand(command: Command, shell: Shell, piped: string): string {
  const words = wordsIn(shell);
  const fields = command.name ? words.fields(command.name) : [];
  for (const arg of command.args) {
    if (arg.type === 'Word') fields.push(...words.fields(arg));
    else assign(arg, shell, shell);
  }
  const input = redirect(command.redirects, shell, piped);
  const assignments = command.prefix.filter((one) => one.type === 'Assignment');
  const own = command.name && assignments.length > 0 ? shell.child() : shell;
  for (const assignment of assignments) assign(assignment, shell, own);
  return shell.analysis.runProgram(fields, own, input);
}

function walkChildren(node: SyntaxNode, shell: Shell, input: string): string {
  const outputs: string[] = [];
  forEachChild(node, (child) => outputs.push(walk(child, shell, input)));
  return outputs.length === 1 ? (outputs[0] ?? UNKNOWN) : UNKNOWN;
}

/** Every branch is taken to run. Gives the node's output. */
function walk(node: SyntaxNode, shell: Shell, input = UNKNOWN): string {
  switch (node.type) {
    case 'Command':
      return runCommand(node, shell, input);
    case 'Redirected':
      return walk(node.command, shell, redirect(node.redirects, shell, input));
    case 'Pipeline':
      return node.commands.reduce(
        (piped, one) => walk(one, node.commands.length > 1 ? shell.child() : shell, piped),
        input,
      );
    case 'Statement':
      return walk(node.command, node.background ? shell.child() : shell, input);
    case 'Subshell':
    case 'Function':
    case 'CommandExpansion':
    case 'ProcessSubstitution':
      return walkChildren(node, shell.child(), input);
    case 'For': {
      const values = node.wordlist?.flatMap((word) => wordsIn(shell).fields(word)) ?? [UNKNOWN];
      for (const value of values.length > MOST_LOOP_TURNS ? [...values.slice(0, MOST_LOOP_TURNS), UNKNOWN] : values) {
        shell.variables.set(node.name.value, value);
        walk(node.body, shell);
      }
      return UNKNOWN;
    }
    default:
      return walkChildren(node, shell, input);
  }
}

export function runPosix(text: string, shell: Shell): string {
  const script = parse(text);
  if (script.errors?.length) shell.doesMore('run a command that the guard cannot parse');
  return walk(script, shell);
}

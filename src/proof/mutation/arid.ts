// Arid code is code that no sensible test pins, so that a survivor in it would be noise.
import { attributesOf, field, isWithin, lineageOf, type Node, partsOf, type Source } from '../syntax/parser';
import {
  bare,
  bindingOf,
  CALL,
  calledName,
  calleeOf,
  conditionOf,
  enclosing,
  FUNCTION,
  IF,
  statementsOf,
} from './nodes';

const ARID_PATHS = [
  /(^|\/)(node_modules|vendor|third_party|dist|generated|__generated__|\.[^/]+)\//,
  // In a Java package or under src, folders of these names are ordinary source.
  /^(?!(.*\/)?src\/)(.*\/)?(examples?|samples?|demos?|bench|benches|benchmarks?|docs?)\//,
  /^(build|target|out)\//,
  /\.(d\.[cm]?ts|(config|conf|min|bundle|stories|bench|gen|generated|pb)\.\w+)$|_pb2(_grpc)?\.py$|_gen\.go$/,
  /(^|\/)(\.[^/]+|(setup|noxfile|conftest|__main__)\.py|(gulp|grunt)file\.\w+)$|^(?!(.*\/)?src\/)(.*\/)?build\.(rs|[cm]?js)$/i,
];
const GENERATED =
  /^\W*(code generated .*do not edit|@generated|auto-?generated|this file (is|was) (auto-?)?generated)/im;
const MINIFIED_LINE = 1000;

const DECLARATIVE =
  /^(import_\w+|future_import_statement|use_declaration|package_\w+|decorator|(marker_)?annotation|(inner_)?attribute_item|type|type_(annotation|alias_\w+|arguments|parameters|declaration|item)|\w+_type|interface_body|ambient_declaration|assert_statement|macro_definition|defer_statement|enum_body|enum_variant|ERROR)$/;
const REPORTS =
  /^(this\.|self\.|\w\.)?_*(console|log|logs|logger|logging|slog|klog|glog|tracing|tracer|span|metrics?|statsd|telemetry|analytics|sentry|warnings|debug)(\.|::)(?!push$|append$|length)|(^|[._])logger(\(.*\))?\.\w+$|getLogger|^System\.(out|err)\.|^fmt\.Print|std(out|err)\.write$|printStackTrace$|emitWarning$|^_*(e?print(ln)?|pprint|debug|dbg|trace|info|warn|log|debug_assert\w*|assert(_eq|_ne)?)!?$|^error!$/i;
const TUNES =
  /^(sleep|delay|with_capacity|reserve|ensureCapacity|shrink_to_fit|Grow|gc|unref|require|import|(with|set)\w*(Timeout|Deadline)|clear(Timeout|Interval)|setInterval)$/i;
const MAKES_ERROR =
  /(Error|Exception|Warning)(<.*>)?$|^errors\.\w+$|Errorf$|^(panic|unreachable|todo|unimplemented|bail|anyhow)!?$|\.(expect|context|with_context)$|^Err$|^super(\(\)\.__init__)?$/;
const SIZED = /^(make|new(ArrayList|HashMap|HashSet|StringBuilder|ArrayDeque)(<.*>)?)$/;
const UNPINNED_NAME =
  /^_*(log|logger|debug|verbose|help|usage|description|version|serialVersionUID|all|author|slots|displayName)_*$|(err(or)?_?(message|msg|text)|(initial|default)_?capacity|buf(fer)?_?size)$/i;
const TUNING_NAME = /timeout|delay|interval|backoff|cache|memo(?!ry)/i;
const SIDE_ENTRANCE =
  /__name__\s*==|require\.main|import\.meta\.(vitest|main|url)|TYPE_CHECKING|^cfg!|^(\w+\.)*_*(debug|verbose)$|is(Debug|Trace)Enabled/i;
const TEST_OR_BENCH = /^#\[(cfg\((all\()?test\b|(\w+::)*(test|bench|rstest)\b)/;
const UNPINNED_FUNCTION = /^(main|Error|__repr__|__hash__|hashCode|log|debug)$/;

export function isAridFile({ path, text }: Source): boolean {
  const lines = text.split('\n');
  return (
    ARID_PATHS.some((pattern) => pattern.test(path)) ||
    GENERATED.test(lines.slice(0, 10).join('\n')) ||
    text.length / lines.length > MINIFIED_LINE
  );
}

/** Caches and timeouts are arid, except in a file that is about them. */
function isTuning(name: string, path: string): boolean {
  return TUNING_NAME.test(name) && !TUNING_NAME.test(path) && !/lru|retry|debounce|throttle/i.test(path);
}

function isAridCall(node: Node, path: string): boolean {
  if (!CALL.test(node.type)) return false;
  const callee = calleeOf(node);
  return (
    REPORTS.test(callee) || TUNES.test(calledName(node)) || isTuning(/^[\w.]+(?=\.\w+$)/.exec(callee)?.[0] ?? '', path)
  );
}

function isAridStatement(statement: Node, path: string): boolean {
  const node = bare(statement);
  const awaited = node.type.startsWith('await') ? partsOf(node)[0] : undefined;
  const name = bindingOf(node)?.name.text ?? '';
  return isAridCall(awaited ?? node, path) || UNPINNED_NAME.test(name.replace(/.*\./, '')) || isTuning(name, path);
}

/** Whether `above` makes `node`, which it holds or is, arid. */
function driesOut(above: Node, node: Node, path: string): boolean {
  if (DECLARATIVE.test(above.type) && !(above.type === 'enum_body' && path.endsWith('.java'))) return true;
  if (above.type.endsWith('_item') && attributesOf(above).some(({ text }) => TEST_OR_BENCH.test(text))) return true;
  if (above.type === 'export_statement') return field(above, 'source') !== undefined;
  if (above.type === 'jsx_attribute') return /^(class|className|style)\b/.test(above.text);
  if (FUNCTION.test(above.type)) return UNPINNED_FUNCTION.test(field(above, 'name')?.text ?? '');
  if (IF.test(above.type)) {
    const [condition, body] = [conditionOf(above), field(above, 'consequence')];
    if (isWithin(node, field(above, 'alternative'))) return false;
    if (
      SIDE_ENTRANCE.test(condition?.text ?? '') ||
      isTuning(condition?.text.match(/\w*(cache|memo)\w*/i)?.[0] ?? '', path)
    )
      return true;
    return !field(above, 'alternative') && statementsOf(body).every((one) => isAridStatement(one, path));
  }
  if (/^(throw|raise)_statement$/.test(above.type)) return above.id !== node.id;
  if (CALL.test(above.type) && above.id !== node.id) {
    const inArguments = node.startIndex >= (field(above, 'arguments') ?? partsOf(above).at(-1) ?? above).startIndex;
    if (inArguments && (MAKES_ERROR.test(calleeOf(above)) || SIZED.test(calleeOf(above)))) return true;
  }
  // What a timer or a cache is told to run is ordinary code.
  return isAridStatement(above, path) && !isWithin(enclosing(node, FUNCTION) ?? node.tree.rootNode, above);
}

export function isArid(node: Node, path: string): boolean {
  return lineageOf(node).some((above) => driesOut(above, node, path));
}

/** Go's `if err != nil { return err }`, which few honest tests reach. */
export function passesErrorOn(node: Node): boolean {
  return lineageOf(node).some(
    (above) =>
      IF.test(above.type) &&
      /^\w*[eE]rr != nil$/.test(conditionOf(above)?.text ?? '') &&
      !isWithin(node, field(above, 'alternative')),
  );
}

export interface XmlElement {
  tag: string;
  attributes: Record<string, string | undefined>;
  children: XmlElement[];
  text: string;
}

/** fast-xml-parser's ordered form: the tag's name holds the children, and `:@` the attributes. */
type ParsedNode = Record<string, unknown>;

const PREDEFINED: Record<string, string> = { lt: '<', gt: '>', amp: '&', quot: '"', apos: "'" };

/** Only XML's own escapes. Entities that a document declares are never expanded. */
function unescape(text: string): string {
  if (!text.includes('&')) return text;
  return text.replace(/&(?:(lt|gt|amp|quot|apos)|#(\d{1,6}|x[\da-fA-F]{1,5}));/g, (_, name?: string, code?: string) =>
    name ? (PREDEFINED[name] ?? '') : String.fromCodePoint(Number(`0${code}`)),
  );
}

function toElement(tag: string, nodes: ParsedNode[], attributes: Record<string, string>): XmlElement {
  for (const name in attributes) attributes[name] = unescape(String(attributes[name]));
  const element: XmlElement = { tag, attributes, children: [], text: '' };
  for (const node of nodes) {
    const name = Object.keys(node).find((key) => key !== ':@') ?? '';
    if (name === '#text') element.text += unescape(String(node[name]));
    else
      element.children.push(toElement(name, node[name] as ParsedNode[], (node[':@'] ?? {}) as Record<string, string>));
  }
  return element;
}

/** The document, whose child is the root element. Throws if it is cut short or otherwise not well formed. */
export async function parseXml(text: string): Promise<XmlElement> {
  const { XMLParser } = await import('fast-xml-parser');
  const parser = new XMLParser({
    preserveOrder: true,
    ignoreAttributes: false,
    attributeNamePrefix: '',
    ignorePiTags: true,
    parseTagValue: false,
    processEntities: false,
    // Otherwise it spells out the path of every element and attribute.
    jPath: false,
  });
  return toElement('', parser.parse(text, true), {});
}

export function descendants(element: XmlElement, tag: string): XmlElement[] {
  return element.children.flatMap((child) => (child.tag === tag ? [child] : descendants(child, tag)));
}

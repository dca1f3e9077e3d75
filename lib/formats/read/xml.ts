import { SaxesParser } from 'saxes';
import { limits, pastLimit, unreadable } from '@/lib/formats/limits';

export interface Element {
  /** Without its namespace prefix. */
  name: string;
  attributes: Record<string, string | undefined>;
  /** All the text inside it, its children's too. */
  text: string;
  children: Element[];
  parent?: Element;
}

const CHUNK = 65_536;
const MAX_NODES_IN_RECORD = 200_000;
const MAX_ATTRIBUTES = 200;
const MAX_REPAIRS = 2_000_000;
/** Of the text between two tags, which the parser gathers whole. A long track is a few million. */
const MAX_RUN = 16_000_000;
const CONTROL = /[\0-\x08\x0b\x0c\x0e-\x1f]/g;
const STRAY_AMPERSAND =
  /<!\[CDATA\[[^]*?(?:\]\]>|$)|&(?!(?:amp|lt|gt|quot|apos|nbsp|#\d{1,7}|#x[\da-fA-F]{1,6});)/g;

/** Counts a global pattern's matches up to `most`. `match` and `replace` would hold them all in memory. */
function occurrences(text: string, pattern: RegExp, most: number): number {
  let count = 0;
  while (count < most && pattern.test(text)) count++;
  pattern.lastIndex = 0;
  return count;
}

/** Repairs what writers commonly get wrong, where there is no doubt of the meaning. */
function repaired(xml: string): string {
  const count = (pattern: RegExp): number => occurrences(xml, pattern, MAX_REPAIRS);
  if (count(CONTROL) + count(STRAY_AMPERSAND) >= MAX_REPAIRS) throw unreadable('tangled');
  return xml
    .trimStart()
    .replace(CONTROL, ' ')
    .replace(STRAY_AMPERSAND, (found) => (found === '&' ? '&amp;' : found));
}

export function isXml(text: string): boolean {
  return /^\s*<[?!A-Za-z]/.test(text);
}

export function rootName(xml: string): string | undefined {
  if (!isXml(xml)) return undefined;
  const head = xml.slice(0, 20_000).replace(/<!--[^]*?(?:-->|$)/g, '');
  return /<(?:[\w.-]+:)?([A-Za-z][\w.-]*)/.exec(head)?.[1];
}

/** A quick look for an opening tag, without parsing. */
export function hasElement(xml: string, name: string): boolean {
  return new RegExp(`[<:]${name}[\\s>]`).test(xml);
}

export function child(element: Element | undefined, name: string): Element | undefined {
  return element?.children.find((candidate) => candidate.name === name);
}

export function childText(element: Element | undefined, name: string): string {
  return child(element, name)?.text.trim() ?? '';
}

/** The outermost elements of this name, however deep they lie. */
export function descendants(element: Element, name: string): Element[] {
  return element.children.flatMap((inner) =>
    inner.name === name ? [inner] : descendants(inner, name),
  );
}

/**
 * Yields each of the wanted elements as a small tree, so the document is never in memory as one.
 * The `hollow` ones are left empty: a track can hold a million points that nobody needs.
 * A `null` comes between stretches of the text, so that the reader can pause where it finds nothing.
 */
export function* xmlRecords(
  source: string,
  wanted: string[],
  hollow: string[] = [],
): Generator<Element | null> {
  const parser = new SaxesParser();
  const ready: Element[] = [];
  let current: Element | undefined;
  let record: Element | undefined;
  let [depth, hollowDepth, nodes, attributeCount, lastTagAt] = [0, Infinity, 0, 0, 0];

  const addText = (text: string): void => {
    if (record && current && depth < hollowDepth) current.text += text;
  };
  parser.ENTITIES.nbsp = '\xa0';
  parser.on('error', () => {
    throw unreadable('xml', { line: parser.line });
  });
  parser.on('doctype', (doctype) => {
    if (doctype.includes('<!ENTITY')) throw unreadable('entities');
  });
  parser.on('text', addText);
  parser.on('cdata', addText);
  parser.on('attribute', () => {
    if (++attributeCount > MAX_ATTRIBUTES) throw unreadable('tangled');
  });
  parser.on('opentag', ({ name: qualified, attributes }) => {
    if (++depth > limits.depth) throw pastLimit('depth');
    attributeCount = 0;
    lastTagAt = parser.position;
    if (depth > hollowDepth) return;
    nodes = record ? nodes + 1 : 0;
    if (nodes > MAX_NODES_IN_RECORD) throw unreadable('tangled');
    const name = qualified.slice(qualified.indexOf(':') + 1);
    const element: Element = { name, attributes, text: '', children: [], parent: current };
    if (record) current?.children.push(element);
    else if (wanted.includes(name)) record = element;
    if (hollow.includes(name)) hollowDepth = depth;
    current = element;
  });
  parser.on('closetag', () => {
    if (depth-- > hollowDepth || !current) return;
    hollowDepth = Infinity;
    if (current === record) {
      ready.push(record);
      record = undefined;
    } else if (record && current.parent) {
      current.parent.text += current.text;
    }
    current = current.parent;
  });

  const xml = repaired(source);
  for (let at = 0; at < xml.length; at += CHUNK) {
    parser.write(xml.slice(at, at + CHUNK));
    if (at - lastTagAt > MAX_RUN) throw unreadable('tangled');
    yield* ready.splice(0);
    yield null;
  }
  parser.close();
}

import { limits, pastLimit, unreadable, type Budget } from '@/lib/formats/limits';
import { isPauseDue, pause } from '@/lib/pace';

const [QUOTE, BACKSLASH, COMMA] = [0x22, 0x5c, 0x2c];
/** A long list is parsed this many characters at a time. */
const PIECE_LENGTH = 250_000;

interface Outline {
  /** Where each top-level value ends. */
  ends: number[];
  /** The main list's opening bracket, some of the commas between its items, and its closing bracket. */
  cuts: number[];
}

/**
 * Finds the places at which the text can be cut. The limits are checked on the way, because
 * `JSON.parse` would spend a gigabyte on a small file of brackets before we could look at the result.
 */
async function outlineOf(text: string, budget: Budget): Promise<Outline> {
  const { ends, cuts }: Outline = { ends: [], cuts: [] };
  let [depth, values, features, listDepth, lastCut] = [0, 0, 0, -1, 0];
  const opensMainList = (at: number): boolean =>
    depth === 0 ||
    (depth === 1 && /[{,]\s*"features"\s*:\s*$/.test(text.slice(Math.max(0, at - 40), at)));
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === QUOTE) {
      if (text.startsWith('Feature"', at + 1) && ++features > limits.features * 2)
        throw pastLimit('features');
      while (++at < text.length && text.charCodeAt(at) !== QUOTE) {
        if (text.charCodeAt(at) === BACKSLASH) at++;
      }
    } else if (code === COMMA) {
      if (depth === listDepth && at - lastCut > PIECE_LENGTH) cuts.push((lastCut = at));
      if (++values % 4096 === 0 && isPauseDue()) await pause();
    } else if (code === 0x5b || code === 0x7b) {
      values++;
      if (code === 0x5b && cuts.length === 0 && opensMainList(at)) {
        cuts.push((lastCut = at));
        listDepth = depth + 1;
      }
      if (++depth > limits.depth) throw pastLimit('depth');
    } else if (code === 0x5d || code === 0x7d) {
      if (depth === listDepth) {
        cuts.push(at);
        listDepth = NaN;
      }
      if (--depth === 0 && ends.push(at + 1) > limits.features) throw pastLimit('features');
    }
  }
  budget.spend('values', values);
  return { ends, cuts };
}

/** Parsing 64 MB in one call would hold up the server for a second. */
async function parseInPieces(text: string, cuts: number[]): Promise<unknown> {
  const shell = JSON.parse(text.slice(0, (cuts[0] ?? 0) + 1) + text.slice(cuts.at(-1)));
  const list: unknown[] = Array.isArray(shell) ? shell : shell.features;
  for (const [index, end] of cuts.slice(1).entries()) {
    if (isPauseDue()) await pause();
    for (const item of JSON.parse(`[${text.slice((cuts[index] ?? 0) + 1, end)}]`)) list.push(item);
  }
  return shell;
}

/** Python writes a missing number as NaN, which is not JSON. */
function withoutNaN(text: string, budget: Budget): string {
  if (!/NaN|Infinity/.test(text)) return text;
  const pieces: string[] = [];
  let [inString, from] = [false, 0];
  for (const { 0: token, index } of text.matchAll(/\\.|"|NaN|-?Infinity/g)) {
    if (token === '"') inString = !inString;
    else if (!inString && !token.startsWith('\\')) {
      budget.spend('values');
      pieces.push(text.slice(from, index));
      from = index + token.length;
    }
  }
  return [...pieces, text.slice(from)].join('null');
}

/** One JSON document, or a list of them where the file holds one a line. */
export async function parseJson(source: string, budget: Budget): Promise<unknown> {
  const text = withoutNaN(source, budget);
  const { ends, cuts } = await outlineOf(text, budget);
  try {
    if (ends.length === 1 && cuts.length > 2) return await parseInPieces(text, cuts);
    const documents: unknown[] = [];
    for (const [index, end] of [...ends.slice(0, -1), text.length].entries()) {
      if (isPauseDue()) await pause();
      documents.push(JSON.parse(text.slice(ends[index - 1] ?? 0, end).replace(/^\s*\x1e/, '')));
    }
    return documents.length === 1 ? documents[0] : documents;
  } catch {
    throw unreadable('json');
  }
}

import { limits, pastLimit, unreadable, type Budget } from '@/lib/formats/limits';

const [QUOTE, BACKSLASH, COMMA] = [0x22, 0x5c, 0x2c];

/**
 * Finds where each top-level value ends. The limits are checked on the way, because
 * `JSON.parse` would spend a gigabyte on a small file of brackets before we could look at the result.
 */
function endsIn(text: string, budget: Budget): number[] {
  const ends: number[] = [];
  let [depth, values, features] = [0, 0, 0];
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === QUOTE) {
      if (text.startsWith('Feature"', at + 1) && ++features > limits.features * 2)
        throw pastLimit('features');
      while (++at < text.length && text.charCodeAt(at) !== QUOTE) {
        if (text.charCodeAt(at) === BACKSLASH) at++;
      }
    } else if (code === COMMA) {
      values++;
    } else if (code === 0x5b || code === 0x7b) {
      values++;
      if (++depth > limits.depth) throw pastLimit('depth');
    } else if (code === 0x5d || code === 0x7d) {
      if (--depth === 0 && ends.push(at + 1) > limits.features) throw pastLimit('features');
    }
  }
  budget.spend('values', values);
  return ends;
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
export function parseJson(source: string, budget: Budget): unknown {
  const text = withoutNaN(source, budget);
  const ends = endsIn(text, budget);
  try {
    const documents: unknown[] = [];
    for (const [index, end] of [...ends.slice(0, -1), text.length].entries()) {
      documents.push(JSON.parse(text.slice(ends[index - 1] ?? 0, end).replace(/^\s*\x1e/, '')));
    }
    return documents.length === 1 ? documents[0] : documents;
  } catch {
    throw unreadable('json');
  }
}

// Compares an answer of today with the release's answer to the same request.
import { read, utils } from '@e965/xlsx';
import { parse } from 'csv-parse/sync';
import type { Answer } from './client';

/** Sentences for people, which may be reworded, and the revision, which is opaque. */
const ANY_TEXT = /(^answer\.body\.message|\.(reason|doubt|revision|skipped\.\d+\.at))$/;
/** Drawn at random whenever a person, key or enquiry is made. */
const RANDOM = /^answer\.body\.(id|key|reference)$/;
/** The example survey is invented, and may tell another story. */
const INVENTED = /^admin POST \/example answer\.body\.(counts\.\w+|threats|progress)$/;
const INSTANT = /^\d{4}-\d\d-\d\dT[\d:.]+Z$/;

/** The map's points and the radar's blips come in no set order. */
function inOrder(body) {
  if (body?.points)
    return { ...body, points: body.points.toSorted((a, b) => a.id.localeCompare(b.id)) };
  return body?.blips
    ? { ...body, blips: body.blips.toSorted((a, b) => a.rangeM - b.rangeM) }
    : body;
}

/** A file as records, so that a new column or element is no difference. */
function contentOf({ type = '', body }: Answer) {
  if (type.includes('csv')) {
    return parse(body, { bom: true, columns: true, delimiter: body.match(/[,;]/)[0] });
  }
  if (!type.includes('spreadsheet')) return inOrder(body);
  const { Sheets } = read(body, { type: 'base64' });
  return Object.fromEntries(
    Object.entries(Sheets).map(([name, sheet]) => [name, utils.sheet_to_json(sheet)]),
  );
}

/** The first tag or text of the released XML that today's does not have in the same order. */
function lostMarkup(released: string, today: string) {
  const pieces = (xml: string) => xml.match(/<[^>]*>|[^<\s][^<]*/g).map((one) => one.trim());
  const found = pieces(today);
  let from = 0;
  return pieces(released).find((piece) => (from = found.indexOf(piece, from) + 1) === 0);
}

/** What today's answer has lost or changed. New members are allowed. */
export function differences(released: Answer, today: Answer, dumpedAt: string): string[] {
  function mayDiffer(was: string, path: string) {
    const setByTheRequest = INSTANT.test(was) && was >= dumpedAt && !was.startsWith('2100');
    const drawn = RANDOM.test(path) && /POST \/(people|keys|api\/contact)$/.test(released.request);
    return setByTheRequest || drawn || ANY_TEXT.test(path);
  }
  function compare(was: unknown, is: unknown, path: string): string[] {
    const changed = [`${released.request}: ${path} was ${show(was)}, is ${show(is)}`];
    if (typeof was === 'number' && typeof is === 'number') {
      if (INVENTED.test(`${released.request} ${path}`)) return [];
      return Math.abs(was - is) <= 1e-9 * Math.abs(was) ? [] : changed;
    }
    if (typeof was === 'string' && typeof is === 'string') {
      if (was === is || mayDiffer(was, path)) return [];
      if (!was.startsWith('<?xml')) return changed;
      const lost = lostMarkup(was, is);
      return lost ? [`${released.request}: lost ${lost}`] : [];
    }
    if (!was || !is || typeof was !== 'object') return was === is ? [] : changed;
    if (Array.isArray(was) && was.length !== is.length) return changed;
    return Object.keys(was).flatMap((key) => compare(was[key], is[key], `${path}.${key}`));
  }
  if (released.status !== today.status) {
    return [`${released.request}: ${released.status} is now ${today.status} ${show(today.body)}`];
  }
  return compare(comparable(released), comparable(today), 'answer');
}

const show = (value: unknown) => JSON.stringify(value)?.slice(0, 300);

/** An export's name, and the title inside it, end with the day on which it was made. */
function comparable(answer: Answer) {
  const title = answer.filename?.replace(/\.\w+$/, '');
  const text = JSON.stringify({ ...answer, body: contentOf(answer) });
  return JSON.parse(title ? text.replaceAll(title, title.replace(/\d{4}-\d\d-\d\d/, '')) : text);
}

/** What has been broken on purpose. CHANGELOG.md has the upgrade step of each. */
const intended = [
  // The release ignored `limit` here.
  'admin GET /audit?limit=2&cursor=5: 200 is now 422',
  'POST /missions/{id}/reviews: request.body.items[] now needs version',
  'POST /keys: request.body now needs missions',
];
export const unintended = (faults) =>
  faults.filter((fault) => !intended.some((start) => fault.startsWith(start)));

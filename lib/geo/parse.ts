import { normaliseAngles, readAngle, type Angle } from './angle';
import { parseMgrs, parseUtm } from './grid-reference';
import { isOnEarth, type Position } from './position';

const MAX_LENGTH = 160;
const DECIMAL_PAIR = /^\s*(-?\d+\.\d+)(?:\s*[,;]\s*|\s+)(-?\d+\.\d+)(?:\s*,\s*-?[\d.]+)?\s*$/;
const LABEL =
  /(?<!\p{L})(?:(lat(?:itude?)?|широта)|lon(?:g(?:itude?)?)?|lng|довгота|долгота)(?!\p{L})[.:= ]*/giu;

/** Every way to cut the text in two that leaves a coordinate of the same style on each side. */
function readings(text: string): [Angle, Angle][] {
  const found: [Angle, Angle][] = [];
  for (const cut of text.matchAll(/ ?[,;/|] ?| |(?<=[NSEW])(?=\d)|(?<=[\d°'"])(?=[NSEW])/g)) {
    const first = readAngle(text.slice(0, cut.index));
    const second = first && readAngle(text.slice(cut.index + cut[0].length));
    if (!first || !second || (first.axis === null) !== (second.axis === null)) continue;
    if (first.axis ? first.axis !== second.axis : first.parts === second.parts) {
      found.push([first, second]);
    }
  }
  return found;
}

/** Two coordinates in one text, in the order written. Text with two meanings gives `null`. */
export function parsePair(text: string): [Angle, Angle] | null {
  if (text.length > MAX_LENGTH) return null;
  const [, a, b] = DECIMAL_PAIR.exec(text) ?? [];
  const plain = (number: string): Angle => ({ degrees: Number(number), axis: null, parts: 1 });
  if (a && b) return [plain(a), plain(b)];

  const labels = [...text.matchAll(LABEL)].map((label) => (label[1] ? 'lat' : 'lon'));
  const bare = normaliseAngles(text.replace(LABEL, ' ').replace(/^\s*geo:|[()[\]]/gi, ' '));
  // One number with a decimal comma, as likely as not.
  if (/^-?\d+,\d+$/.test(bare)) return null;
  const [pair, ...others] = readings(bare);
  const key = (angles: Angle[]): string => angles.map(({ degrees }) => degrees).join();
  if (!pair || others.some((other) => key(other) !== key(pair))) return null;
  const [first, second] = pair;
  return [
    { ...first, axis: first.axis ?? labels[0] ?? null },
    { ...second, axis: second.axis ?? labels[1] ?? null },
  ];
}

/** The latitude comes first, unless hemispheres or labels say otherwise. */
export function pairToPosition(first: Angle, second: Angle): Position | null {
  if (first.axis && first.axis === second.axis) return null;
  const [lat, lon] =
    first.axis === 'lon' || second.axis === 'lat' ? [second, first] : [first, second];
  return { lat: lat.degrees, lon: lon.degrees };
}

/** Whatever a person types in one field: decimal degrees, DMS, decimal minutes, MGRS or UTM. */
export function parsePosition(text: string): Position | null {
  if (text.length > MAX_LENGTH) return null;
  const onGrid = parseMgrs(text) ?? parseUtm(text);
  if (onGrid) return onGrid;
  const pair = parsePair(text);
  const position = pair && pairToPosition(...pair);
  return position && isOnEarth(position) ? position : null;
}

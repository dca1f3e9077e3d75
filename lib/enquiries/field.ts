import { clientAddress } from '@/lib/access/origin';
import { takeAllowancesInMemory } from '@/lib/access/rate-limit';
import { keyedHash } from '@/lib/access/secret';
import { withDeadline } from '@/lib/deadline';
import { AppError } from '@/lib/errors/app-error';
import { phrase, type Phrase } from '@/lib/errors/phrase';
import { Budget } from '@/lib/formats/limits';
import type { Mark } from '@/lib/formats/read/boundary';
import { formatPosition } from '@/lib/geo/format';
import { clip, TooIntricate } from '@/lib/geo/clip';
import { distanceM } from '@/lib/geo/geodesic';
import { boxAround, isOnEarth, type Position } from '@/lib/geo/position';
import {
  areaM2,
  closedRing,
  cornersOf,
  partsOf,
  ringCorners,
  shapeFromParts,
  type Ring,
  type Shape,
} from '@/lib/geo/shape';
import { shapeFault, shapeFaultPhrase } from '@/lib/geo/shape-fault';
import { translator } from '@/lib/i18n/catalogues';
import type { Locale } from '@/lib/i18n/routing';
import { enquiryLimits, fieldLimits } from './limits';

export interface MeasuredField {
  field: Shape;
  areaM2: number;
  /** What else its file marks, in words. */
  marks?: string;
}

const CHECK_MS = 8000;
const CHECKS_PER_WINDOW = 60;

/** Reading and checking cost time even when they end in a refusal, which no other allowance counts. */
export function takeFieldAllowance(headers: Headers): void {
  const who = clientAddress(headers);
  if (who) takeAllowancesInMemory([{ key: `field:${keyedHash(who)}`, limit: CHECKS_PER_WINDOW }]);
}

function acrossM(corners: Position[]): number {
  const { south, west, north, east } = boxAround(corners);
  return distanceM({ lat: south, lon: west }, { lat: north, lon: east });
}

/** A field's edge is three or four times its width. One that is far longer takes seconds to check. */
function isScribble(ring: Ring): boolean {
  const corners = ringCorners(ring);
  const edgeM = corners.reduce(
    (sum, corner, index) => sum + distanceM(corner, corners.at(index - 1) ?? corner),
    0,
  );
  return corners.length > 0 && edgeM > 40 * acrossM(corners);
}

function pastLimits(shape: Shape): Phrase | null {
  const { corners: limit, parts, acrossKm } = fieldLimits;
  const corners = cornersOf(shape);
  if (corners.length > limit) return phrase('shape.too-many-corners', { limit });
  if (partsOf(shape).flat().length > parts) return phrase('boundary.tooMany', { limit: parts });
  if (corners.length === 0) return shapeFaultPhrase('too-few-corners');
  if (!corners.every(isOnEarth)) return shapeFaultPhrase('off-earth');
  if (acrossM(corners) > acrossKm * 1000) return phrase('boundary.tooWide', { limit: acrossKm });
  return partsOf(shape).flat().some(isScribble) ? shapeFaultPhrase('too-intricate') : null;
}

/** Plots that were drawn one by one overlap a little. They are joined, so that no ground counts twice. */
async function withoutOverlaps(shape: Shape): Promise<Shape | Phrase> {
  const fault = await shapeFault(shape);
  if (fault !== 'overlapping-parts') return fault ? shapeFaultPhrase(fault) : shape;
  for (const part of partsOf(shape)) {
    const own = await shapeFault(shapeFromParts([part]));
    if (own) return shapeFaultPhrase(own);
  }
  // Joining can leave a sliver too small to be a hole.
  const isGround = (ring: Ring): boolean => areaM2(shapeFromParts([[ring]])) >= 1;
  const parts = (await clip(partsOf(shape))).map((rings) => rings.filter(isGround));
  const joined = shapeFromParts(parts.filter(({ length }) => length > 0));
  const left = await shapeFault(joined);
  return left ? shapeFaultPhrase(left) : joined;
}

/** The field as it is kept, each part of it fit to be a zone, or a refusal that says why it is not. */
export async function soundField(given: Shape): Promise<Shape> {
  const shape = shapeFromParts(
    partsOf(given).map((rings) => rings.map((ring) => closedRing(ringCorners(ring)))),
  );
  const result =
    pastLimits(shape) ??
    (await withDeadline(CHECK_MS, withoutOverlaps(shape)).catch((error: NodeJS.ErrnoException) => {
      if (!(error instanceof TooIntricate) && error.code !== 'ETIMEDOUT') throw error;
      return shapeFaultPhrase('too-intricate');
    }));
  if ('phrase' in result)
    throw new AppError('invalid-enquiry', { fields: [{ path: 'field', reason: result }] });
  return result;
}

export function fileTooLarge(): AppError {
  const limit = fieldLimits.fileBytes / 2 ** 20;
  return new AppError('too-large', { key: 'boundary.tooLarge', values: { limit } });
}

/** As many as fit in a message, and a count of the rest. */
function inWords(marks: Mark[], locale: Locale): string | undefined {
  if (marks.length === 0) return undefined;
  const t = translator(locale);
  let text = t('mail.enquiry.marks');
  for (const [index, { label, position }] of marks.entries()) {
    const where = position ? formatPosition(position, 'decimal') : t('mail.enquiry.unplaced');
    const longer = `${text}\n${label ? `${label}: ` : ''}${where}`;
    if (longer.length > enquiryLimits.message - 200)
      return `${text}\n${t('mail.enquiry.moreMarks', { count: marks.length - index })}`;
    text = longer;
  }
  return text;
}

/** The field in a visitor's KML, KMZ or GeoJSON file. A pin or a name in it may tell of a find. */
export async function readField(bytes: Buffer, locale: Locale): Promise<MeasuredField> {
  // Loaded here, so that an ordinary enquiry does not wait for the readers.
  const { readBoundary, readKmlOrGeoJson } = await import('@/lib/formats/read/boundary');
  const budget = new Budget({ megabytes: 4, features: 5000, layers: 20, values: 200_000 });
  const { outlines, marks, labels } = await readBoundary(bytes, readKmlOrGeoJson, budget);
  // To a millimetre. With all their digits, the most corners allowed would not fit in a request.
  const rounded = (ring: Ring): Ring => ring.map((pair) => pair.map((n) => Number(n.toFixed(8))));
  const parts = outlines.flatMap(({ geometry }) => partsOf(geometry));
  const field = await soundField(shapeFromParts(parts.map((rings) => rings.map(rounded))));
  return { field, areaM2: areaM2(field), marks: inWords([...marks, ...labels], locale) };
}

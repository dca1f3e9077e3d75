import { posix } from 'node:path';
import { unescape } from 'node:querystring';
import type { ReportedDetection } from '@/lib/records/vocabulary';
import type { Contents } from './contents';

export const PICTURE_NAME = /\.(?:jpe?g|png|webp)$/i;
const MENTIONS_PICTURE = /\.(?:jpe?g|png|webp)\b/i;
const BETWEEN_NAMES = /[;|\n]|(?<=\.(?:jpe?g|png|webp))[, ]/i;
const HTML_LINK = /\b(?:src|href)\s*=\s*(?:"([^"<>]*)"|'([^'<>]*)')/gi;

/** A photo that a row names. `path` is its place in the archive, or else "missing" or "ambiguous". */
export interface NamedPhoto {
  /** The row's index among the detections. */
  row: number;
  name: string;
  path: string;
}

/** A picture on the web is never fetched. */
function pictureNames(texts: (string | undefined)[]): string[] {
  return texts
    .map((text = '') => text.trim())
    .filter((text) => PICTURE_NAME.test(text) && !/^https?:/i.test(text));
}

export function linkedPictures(html: string): string[] {
  return pictureNames(
    Array.from(html.matchAll(HTML_LINK), ([, double, single]) => double ?? single),
  );
}

function mayNamePicture(value: unknown): boolean {
  return typeof value === 'string' ? MENTIONS_PICTURE.test(value) : Array.isArray(value);
}

/** A cell can hold one name, a list of names, or HTML that links to them, as in a KMZ. */
function namesIn(value: unknown): string[] {
  if (Array.isArray(value)) return value.flatMap(namesIn);
  if (typeof value !== 'string' || !MENTIONS_PICTURE.test(value)) return [];
  const links = linkedPictures(value);
  return links.length > 0 ? links : pictureNames(value.split(BETWEEN_NAMES));
}

/** A path's folders and name, last first, however a Mac, Windows or a link would write them. */
function stepsOf(path: string): string[] {
  const plain = unescape(path.replaceAll('\\', '/')).normalize().toLowerCase();
  return posix.normalize(plain).split('/').reverse();
}

function stepsShared(a: string[], b: string[]): number {
  const differing = a.findIndex((step, index) => step !== b[index]);
  return differing < 0 ? a.length + Number(a.length === b.length) : differing;
}

/**
 * The photos that each row names, in any column. A row often has the path from another computer, so
 * the file is the one whose path ends most like it. Where two fit equally, neither is taken.
 */
function photosNamed(detections: ReportedDetection[], paths: string[]): NamedPhoto[] {
  const byName = new Map<string | undefined, { path: string; steps: string[] }[]>();
  for (const path of paths) {
    const steps = stepsOf(path);
    byName.set(steps[0], [...(byName.get(steps[0]) ?? []), { path, steps }]);
  }

  function find(name: string): NamedPhoto['path'] {
    const wanted = stepsOf(name);
    // "See IMG_1.jpg" is a sentence that ends in a name.
    const fitting = byName.get(wanted[0]) ?? byName.get(wanted[0]?.split(' ').at(-1)) ?? [];
    const [best, second] = fitting
      .map(({ path, steps }) => ({ path, shared: stepsShared(wanted, steps) }))
      .sort((a, b) => b.shared - a.shared);
    if (!best) return 'missing';
    return best.shared === second?.shared ? 'ambiguous' : best.path;
  }

  const named: NamedPhoto[] = [];
  for (const [row, { ref, notes, attributes = {} }] of detections.entries()) {
    const values = Object.values(attributes);
    if (![ref, notes].some(mayNamePicture) && !values.some(mayNamePicture)) continue;
    // A ref is often the name of the frame that a detection was picked from, and then it is no promise.
    const framed = paths.length > 0 ? namesIn(ref).filter((name) => find(name) !== 'missing') : [];
    const names = namesIn([notes, ...framed, ...values]);
    for (const name of new Set(names)) named.push({ row, name, path: find(name) });
  }
  return named;
}

/** The photos that rows name, and their files. The archive's other pictures are noted as ignored. */
export function takePhotos(
  detections: ReportedDetection[],
  contents: Contents,
): { namedPhotos: NamedPhoto[]; pictures: Map<string, Buffer> } {
  const namedPhotos = photosNamed(detections, [...contents.pictures.keys()]);
  const wanted = new Set(namedPhotos.map(({ path }) => path));
  const pictures = new Map<string, Buffer>();
  for (const [path, bytes] of contents.pictures) {
    if (wanted.has(path)) pictures.set(path, bytes);
    else contents.ignore('file', path);
  }
  return { namedPhotos, pictures };
}

// What every form of a dig list says of a target. A phrase has no comma or semicolon, so that a CSV
// cell needs no quotes and no spreadsheet splits it.
import { formatPosition } from '@/lib/geo/format';
import type { Translator } from '@/lib/i18n/catalogues';
import { NEIGHBOUR_REACH_M } from '@/lib/records/dig-vocabulary';
import { mayBeSeveral } from '@/lib/records/finding-facts';
import { roundedSize } from '@/lib/records/measures';
import type { DigList, DigListEntry, Neighbour } from '@/lib/records/schemas/dig-list';
import { isOpen } from '@/lib/records/vocabulary';
import { liveThenNearest, type NearHazard, type Surroundings, type Way } from './surroundings';

/** Between the phrases of one cell or description. */
export const BETWEEN = ' / ';

/** What a list's writers are given. */
export interface ListToWrite {
  list: DigList;
  t: Translator;
  /** For CSV. */
  separator: ',' | ';';
}

/** Rounded up to a tenth, so that a printed circle is never smaller than the true one. */
export function radiusOf({ searchRadiusM }: Neighbour): number {
  return Math.ceil(searchRadiusM * 10 - 1e-9) / 10;
}

export function depthOf({ depthM }: DigListEntry): number | undefined {
  return depthM === null ? undefined : Number(depthM.toFixed(2));
}

export function sizeOf(entry: DigListEntry, name: 'amplitudeNt' | 'momentAm2'): number | undefined {
  const size = entry[name];
  return size == null ? undefined : roundedSize(size);
}

export function typeOf({ category, model }: DigListEntry, t: Translator): string {
  return [category && t(`console.categories.${category}`), model].filter(Boolean).join(': ');
}

export function sensorsOf({ sensors }: DigListEntry, t: Translator): string {
  return sensors.map((sensor) => t(`console.sensors.${sensor}`)).join(' + ');
}

/** What a team must know before it digs. The target is printed as issued, so this says what has changed. */
export function warningsOf(entry: DigListEntry, list: DigList, t: Translator): string[] {
  const { now, changes, findings } = entry;
  const changed = isOpen(now.status) ? 'changed' : 'closed';
  const present = { position: formatPosition(now, 'mgrs'), radius: String(radiusOf(now)) };
  return [
    list.awaitsApproval === true && t('staffing.stop.short'),
    list.example && t('console.invented.example'),
    list.status === 'withdrawn' && t('digSheets.target.withdrawn'),
    findings.some(({ stands }) => stands) && t('digSheets.target.live'),
    mayBeSeveral(entry) && t('targets.mayBeSeveral'),
    changes.length > 0 && t(`digSheets.target.${changed}`),
    changes.includes('moved') && t('digSheets.target.now', present),
  ].filter((warning) => warning !== false);
}

/** The distance is rounded down, so that a hazard is never nearer than it reads. */
export function wayText({ rangeM, bearingDeg }: Way, t: Translator): string {
  const distance = rangeM < 10 ? Math.floor(rangeM * 10 + 1e-6) / 10 : Math.floor(rangeM + 1e-6);
  const bearing = String(Math.round(bearingDeg) % 360).padStart(3, '0');
  return t('digSheets.clear.away', { distance: String(distance), bearing });
}

export function statusText({ status, isLive }: Neighbour, t: Translator): string {
  if (isLive) return t('digSheets.clear.live');
  return t(status ? `console.status.${status}` : 'staffing.otherMission');
}

export function neighbourText(neighbour: Neighbour, t: Translator): string {
  const radius = t('digSheets.clear.radius', { radius: String(radiusOf(neighbour)) });
  return `${statusText(neighbour, t)} ${radius}`;
}

interface Line {
  text: string;
  rangeM: number;
  isLive?: boolean;
}

function inOrder(lines: Line[]): string[] {
  return lines.sort(liveThenNearest).map(({ text }) => text);
}

/** Only the nearest of each kind: the maps and the list of outlines have them all. */
function groundLines({ ground }: Surroundings, t: Translator): Line[] {
  return (['gap', 'exclusion'] as const).flatMap((kind) => {
    const [nearest, ...others] = ground.filter((each) => each.kind === kind);
    if (!nearest) return [];
    const name = t(`digSheets.clear.ground.${kind}`);
    const text =
      nearest.rangeM === 0
        ? t('digSheets.clear.within', { ground: name })
        : `${name} ${wayText(nearest, t)}`;
    return { rangeM: nearest.rangeM, text: [text, moreText(others, t)].filter(Boolean).join(' ') };
  });
}

export function moreText({ length }: unknown[], t: Translator): string {
  return length > 0 ? t('digSheets.clear.more', { count: length, reach: NEIGHBOUR_REACH_M }) : '';
}

/** The list's own open targets near this one. */
function listedLines({ listed }: Surroundings, t: Translator): Line[] {
  return listed.map((near) => {
    const name = t('digSheets.clear.listed', { id: near.targetId });
    return { ...near, text: `${name} ${wayText(near, t)} ${neighbourText(near, t)}` };
  });
}

/** All that is named near a target: live ordnance, and then the rest, each nearest first. */
export function nearTexts(
  around: Surroundings,
  t: Translator,
  hazardText: (near: NearHazard) => string,
): string[] {
  const hazards = around.named.map((near) => ({ ...near, text: hazardText(near) }));
  return inOrder([...groundLines(around, t), ...hazards, ...listedLines(around, t)]);
}

export function keepClearTexts(around: Surroundings, t: Translator): string[] {
  const hazard = (near: NearHazard): string =>
    `${t('digSheets.clear.hazard')} ${wayText(near, t)} (${near.lat.toFixed(6)} ${near.lon.toFixed(6)}) ${neighbourText(near, t)}`;
  return [
    ...nearTexts(around, t, hazard),
    moreText([...around.further, ...around.furtherListed], t),
  ].filter(Boolean);
}

/** A target in one text, for a handheld or a map's balloon. The warnings come first, as a small screen cuts it. */
export function targetText(around: Surroundings, { list, t }: ListToWrite): string {
  const { entry } = around;
  const listed = [...inOrder(listedLines(around, t)), moreText(around.furtherListed, t)].filter(
    Boolean,
  );
  const depth = depthOf(entry);
  const [amplitude, moment] = [sizeOf(entry, 'amplitudeNt'), sizeOf(entry, 'momentAm2')];
  return [
    ...warningsOf(entry, list, t),
    t('digSheets.target.radius', { radius: String(radiusOf(entry)) }),
    depth !== undefined && t('digSheets.target.depth', { depth: String(depth) }),
    typeOf(entry, t),
    sensorsOf(entry, t),
    formatPosition(entry, 'mgrs'),
    listed.length > 0 && `${t('digSheets.clear.title')}: ${listed.join(BETWEEN)}`,
    amplitude !== undefined && t('digSheets.target.amplitude', { value: String(amplitude) }),
    moment !== undefined && t('digSheets.target.moment', { value: String(moment) }),
  ]
    .filter(Boolean)
    .join(BETWEEN);
}

export function momentText(instant: string): string {
  return `${new Date(instant).toISOString().slice(0, 16).replace('T', ' ')} UTC`;
}

export function caution({ readAt, awaitsApproval }: DigList, t: Translator): string {
  const usual = t('digSheets.warning', { date: momentText(readAt) });
  return awaitsApproval ? `${t('field.stop')} ${usual}` : usual;
}

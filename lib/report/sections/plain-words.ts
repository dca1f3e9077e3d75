// The first page's four answers, as sentences for a reader who has never seen the console.
import { sensors as allSensors } from '@/lib/records/flight-vocabulary';
import type { Zone } from '@/lib/records/schemas/zone';
import { countOpen } from '@/lib/records/vocabulary';
import { targetsAtSeeds } from '@/lib/report/contents';
import { shortened, type SectionProps } from './parts';

/** Short paragraphs, each a list of sentences. Those that do not apply are left out. */
type Paragraphs = (string | false | null | undefined)[][];

const KINDS_NAMED = 4;
const REASONS_NAMED = 2;

function sum<Item>(items: Item[], valueOf: (item: Item) => number): number {
  return items.reduce((total, item) => total + valueOf(item), 0);
}

/** How the zones' ground divides. Where zones overlap, that ground counts in each. */
export function groundOf(
  zones: Zone[],
): Record<'allM2' | 'coveredM2' | 'excludedM2' | 'leftM2', number> {
  const allM2 = sum(zones, ({ areaM2 }) => areaM2);
  const coveredM2 = sum(zones, ({ areaM2, scannedShare }) => areaM2 * scannedShare);
  const excludedM2 = sum(zones, (zone) => zone.excludedM2);
  return { allM2, coveredM2, excludedM2, leftM2: Math.max(0, allM2 - coveredM2 - excludedM2) };
}

function surveyed({ report: { zones, flights }, words }: SectionProps): Paragraphs {
  const { t, area, percent, date } = words;
  const tracks = flights.flatMap(({ track }) => track ?? []);
  const used = allSensors.filter((sensor) => flights.some((each) => each.sensor === sensor));
  const [first, ...later] = tracks
    .flatMap(({ startedAt, endedAt }) => [startedAt ?? [], endedAt ?? []].flat())
    .sort()
    .map(date);
  const last = later.at(-1) ?? first;
  const coverage = (['measured', 'declared'] as const).map((basis) => {
    const some = zones.filter((zone) => zone.basis === basis && zone.scannedShare > 0);
    const { allM2, coveredM2 } = groundOf(some);
    const values = { count: some.length, area: area(coveredM2), share: percent(coveredM2 / allM2) };
    const scope = some.length === zones.length ? 'ALL_ZONES' : 'SOME_ZONES';
    return some.length > 0 && t(`report.cover.surveyed.${basis}`, { ...values, scope });
  });
  const waiting = zones.filter(({ scannedShare }) => scannedShare === 0);
  const notYet =
    waiting.length > 0 &&
    t('report.cover.surveyed.notYet', {
      count: waiting.length,
      area: area(groundOf(waiting).allM2),
    });
  const work = [
    zones.length === 0
      ? t('report.zones.none')
      : t('report.cover.surveyed.zones', {
          count: zones.length,
          area: area(groundOf(zones).allM2),
        }),
    flights.length > 0 &&
      t('report.cover.surveyed.flights', {
        count: flights.length,
        km: sum(tracks, ({ lengthM }) => lengthM) / 1000,
        sensors: used.map((sensor) => t(`console.sensors.${sensor}`)).join(', '),
      }),
    first &&
      last &&
      t(first === last ? 'report.cover.surveyed.day' : 'report.cover.surveyed.days', {
        first,
        last,
      }),
  ];
  const limits = [
    (used.includes('camera') || used.includes('thermal')) && t('report.cover.surveyed.surface'),
    used.includes('magnetometer') && t('report.cover.surveyed.metal'),
  ];
  return [work, [...coverage, notYet], limits];
}

function found({ report, words: { t, number } }: SectionProps): Paragraphs {
  const { digs, trial, hazardCounts: counts } = report;
  const total = sum(Object.values(counts), (count) => count);
  const kinds = digs.byKind
    .slice(0, KINDS_NAMED)
    .map(({ category, model, count }) => {
      const name = model ? model.slice(0, 40) : t(`console.categories.${category}`);
      return `${number(count)} × ${name}`;
    })
    .concat(digs.byKind.length > KINDS_NAMED ? t('report.cover.found.others') : []);
  const unsettled = trial?.unsettled.length ?? 0;
  const recovered = new Set(report.recoveredSeeds);
  const atSeeds = [...targetsAtSeeds(trial, report.finds)].filter(
    (id) => !recovered.has(id),
  ).length;
  const targets = [
    total === 0
      ? t('report.cover.found.nothing')
      : t('report.cover.found.targets', { total, ...counts }),
    atSeeds > 0 && t('report.cover.found.atSeeds', { count: atSeeds }),
    recovered.size > 0 &&
      t('report.cover.found.seeds', { count: recovered.size, all: total + recovered.size }),
  ];
  const dug = [
    (digs.digs > 0 || digs.finds > 0) &&
      t('report.cover.found.digs', { digs: digs.digs, finds: digs.finds }),
    kinds.length > 0 && t('report.cover.found.kinds', { kinds: kinds.join(', ') }),
    digs.missed > 0 && t('report.cover.found.missed', { count: digs.missed }),
    unsettled > 0 && t('report.cover.found.unsettled', { count: unsettled }),
  ];
  return [targets, dug];
}

function open({ report, words: { t } }: SectionProps): Paragraphs {
  const { zones, digs, hazardCounts } = report;
  const count = countOpen(hazardCounts);
  const threats = zones.filter(({ status }) => status === 'THREAT').length;
  const signed = zones.filter(({ status }) => status === 'CLEAR').length;
  const targets = [
    count === 0
      ? t('report.cover.open.none')
      : t('report.cover.open.some', { count, ...hazardCounts }),
    digs.live > 0 && t('report.cover.open.live', { count: digs.live }),
    digs.queued > 0 && t('report.cover.open.queued', { count: digs.queued }),
    zones.some(({ workPending }) => workPending) && t('report.cover.open.pending'),
  ];
  const ground = [
    threats > 0 && t('report.cover.open.threats', { count: threats }),
    threats > 0 && count === 0 && t('report.cover.open.elsewhere'),
    zones.length > 0 && t('report.cover.open.signed', { count: signed, total: zones.length }),
  ];
  return [targets, ground];
}

function notSurveyed({ report, words: { t, area } }: SectionProps): Paragraphs {
  const { gapCount, exclusions } = report.coverage;
  const { excludedM2, leftM2 } = groundOf(report.zones);
  const reasons = [...new Set(exclusions.map(({ reason }) => reason))];
  const awaited = report.flights.filter(({ resultsAt }) => !resultsAt).length;
  const unchecked = report.flights.filter((flight) => flight.unchecked).length;
  const skipped = report.coverage.skippedRows.reduce((sum, { missing }) => sum + missing, 0);
  const excluded =
    exclusions.length > 0 &&
    t('report.cover.notSurveyed.excluded', {
      area: area(excludedM2),
      reasons: reasons
        .slice(0, REASONS_NAMED)
        .map((reason) => shortened(reason).replace(/\.$/, ''))
        .concat(reasons.length > REASONS_NAMED ? t('report.cover.found.others') : [])
        .join('; '),
    });
  const rest = [
    leftM2 > 0.005 && t('report.cover.notSurveyed.left', { area: area(leftM2) }),
    gapCount > 0 && t('report.cover.notSurveyed.gaps', { count: gapCount }),
    awaited > 0 && t('report.cover.notSurveyed.awaited', { count: awaited }),
    skipped > 0 && t('report.cover.notSurveyed.skipped', { count: skipped }),
    unchecked > 0 && t('report.cover.notSurveyed.unchecked', { count: unchecked }),
    t(`report.cover.notSurveyed.${report.zones.length > 0 ? 'outside' : 'everywhere'}`),
  ];
  return [[excluded], rest];
}

const answers = { surveyed, found, open, notSurveyed };

export const questions = ['surveyed', 'found', 'open', 'notSurveyed'] as const;

/** The answer to one of the first page's questions. */
export function paragraphsOf(question: keyof typeof answers, props: SectionProps): string[] {
  const paragraphs = answers[question](props).map((sentences) =>
    sentences.filter(Boolean).join(' '),
  );
  // A Ukrainian date ends in a full stop of its own.
  return paragraphs.filter(Boolean).map((text) => text.replace(/р\.\./g, 'р.'));
}

import { randomUUID } from 'node:crypto';
import { eq } from 'drizzle-orm';
import type { Actor } from '@/lib/access/actor';
import { database } from '@/lib/db';
import { findings } from '@/lib/db/schema/digs';
import { busy } from '@/lib/db/time-limits';
import { phrase } from '@/lib/errors/phrase';
import { isRowId, type Stated } from '@/lib/formats/dig/finding-id';
import type { Remark, Result } from '@/lib/formats/dig/results';
import { additionsTo, partSearchAdded, type Additions } from '@/lib/formats/dig/same-item';
import { distanceM } from '@/lib/geo/geodesic';
import { groupBy } from '@/lib/group-by';
import { doubtAboutDate, placeOf } from '@/lib/records/finding-facts';
import { formatId, idNumber } from '@/lib/records/ids';
import { changeMission } from '@/lib/survey/change';
import type { SentFinding } from '@/lib/survey/features/digs/findings/record';
import { hasId, selectFindings, shownIdOf, type StoredFinding } from '@/lib/survey/store/findings';
import { recordHistory } from '@/lib/survey/store/history';
import type { TargetRow } from '@/lib/survey/store/permissions';
import { presentTargets } from '@/lib/survey/store/targets';

interface Extension {
  stored: StoredFinding;
  additions: Additions & { distanceM?: number };
}

/** A sheet's rows, sorted by what the list has already. */
interface SortedRows {
  fresh: (Result & SentFinding)[];
  /** Stored findings that a row says more of. */
  extensions: Extension[];
  warnings: Remark[];
}

/** Who and when were only filled in for it if they are the sender and the time of arrival. */
function asStated(row: StoredFinding): Stated {
  const isDated = row.at.getTime() % 60_000 === 0;
  const by = row.by === row.sentBy ? null : row.by;
  const isPartSearch = row.doubts.includes('part-searched');
  return { ...row, listId: null, by, isPartSearch, at: isDated ? row.at.toISOString() : null };
}

/** Where it belongs: its target or, for an item that was on no list, its position. */
function spotOf(
  targetId: number | null | undefined,
  { lat, lon }: Pick<Stated, 'lat' | 'lon'>,
): string {
  return targetId ? String(targetId) : `${lat} ${lon}`;
}

/** Null where taking the row for the stored finding could hide a hazard. */
function extensionOf(
  stored: StoredFinding,
  { finding }: Result,
  target?: TargetRow,
): Extension | null {
  const additions = additionsTo(asStated(stored), finding);
  if (!additions) return null;
  // The first is gone, so this may be a second.
  if (finding.outcome === 'ordnance' && !stored.stands && !isAsExtended(stored, finding))
    return null;
  const place = placeOf(additions);
  if (!place || !target) return { stored, additions };
  const apartM = distanceM(target, place);
  return apartM > target.searchRadiusM
    ? null
    : { stored, additions: { ...additions, distanceM: apartM } };
}

/** Neither says more than the other. */
function isAsExtended(stored: StoredFinding, finding: Stated): boolean {
  const stated = asStated(stored);
  return [additionsTo(stated, finding), additionsTo(finding, stated)].every(
    (additions) => additions && Object.keys(additions).length === 0,
  );
}

/**
 * A row is a stored finding if it has that id, or if it only adds to one whose own row is no longer
 * on the sheet. One row answers for one finding, so two rows are always two items.
 */
export async function sortRows(listId: number, results: Result[]): Promise<SortedRows> {
  const db = await database();
  const earlier = await selectFindings(db, eq(findings.listId, listId));
  const numberOf = ({ target }: Result): number => (target ? idNumber('target', target) : 0);
  const targets = await presentTargets(db, results.map(numberOf));
  const storedAt = groupBy(earlier, (row) => spotOf(row.answeredId, row));
  // A copy of the sheet on another tab gives each id twice.
  const distinct = new Map(results.map((row) => [row.finding.id, row]));
  const rowsAt = groupBy([...distinct.values()], (row) =>
    spotOf(targets.get(numberOf(row))?.id, row.finding),
  );
  const storedIds = new Set(earlier.map(({ id }) => id));

  const sheetSearch = randomUUID();
  const searches = new Map<Result, string>();
  const sorted: SortedRows = { fresh: [], extensions: [], warnings: [] };
  const extend = (extension: Extension, { at }: Result): void => {
    sorted.extensions.push(extension);
    const id = formatId('target', shownIdOf(extension.stored));
    sorted.warnings.push({ at, reason: phrase('sheet.extends', { id }) });
  };
  // A blank and a `no` give a row the same id.
  for (const stored of earlier) {
    const row = distinct.get(stored.id);
    const additions = row && partSearchAdded(asStated(stored), row.finding);
    if (additions) extend({ stored, additions }, row);
  }
  for (const [spot, rows] of rowsAt) {
    const stored = storedAt.get(spot) ?? [];
    const left = new Set(stored.filter(({ id }) => !distinct.has(id)));
    const unknown = new Set(rows.filter(({ finding }) => !storedIds.has(finding.id)));
    // Rows that say just what is stored go first, so that no other takes their finding.
    for (const isExact of [true, false])
      for (const row of unknown)
        for (const candidate of left) {
          if (!isRowId(candidate.id) || (isExact && !isAsExtended(candidate, row.finding)))
            continue;
          const extension = extensionOf(candidate, row, targets.get(numberOf(row)));
          if (!extension) continue;
          unknown.delete(row);
          left.delete(candidate);
          if (Object.keys(extension.additions).length > 0) extend(extension, row);
          break;
        }

    // A sheet that still holds its earlier rows is the same search, filled in further.
    const search = stored.find((row) => !left.has(row) && row.search)?.search ?? sheetSearch;
    const other = [...left].find(({ state }) => state !== 'corrected');
    for (const row of unknown) {
      searches.set(row, search);
      const { at: date } = row.finding;
      const doubt = date && doubtAboutDate(date);
      if (doubt)
        sorted.warnings.push({
          at: row.at,
          reason: phrase(`sheet.dated.${doubt}`, { text: date.slice(0, 10) }),
        });
      const id = other && formatId('target', shownIdOf(other));
      if (id) sorted.warnings.push({ at: row.at, reason: phrase('sheet.another', { id }) });
    }
  }
  sorted.fresh = [...distinct.values()].flatMap((row) =>
    searches.has(row) ? { ...row, search: searches.get(row) } : [],
  );
  return sorted;
}

/** Adds the details to the findings. The history keeps what each was before. */
export async function extendFindings(
  actor: Actor,
  missionId: number,
  extensions: Extension[],
): Promise<void> {
  if (extensions.length === 0) return;
  await changeMission(actor, { missionId }, async (change) => {
    const ids = extensions.map(({ stored }) => stored.id);
    const now = new Map((await selectFindings(change.tx, hasId(ids))).map((row) => [row.id, row]));
    for (const { stored, additions } of extensions) {
      const { id, outcome } = stored;
      const present = now.get(id);
      if (present?.note !== stored.note || present.stands !== stored.stands) throw busy();
      const { at, isPartSearch, ...plain } = additions;
      const values = {
        ...plain,
        by: plain.by ?? stored.by,
        wholeRadius: plain.wholeRadius ?? stored.wholeRadius,
      };
      await change.tx
        .update(findings)
        .set({
          ...values,
          ...(isPartSearch && {
            doubts: [...new Set([...present.doubts, 'part-searched' as const])],
          }),
          ...(at && { at: new Date(at) }),
        })
        .where(eq(findings.id, id));
      const before = new Map(Object.entries(asStated(stored)));
      const changes = Object.entries({ ...plain, ...(at && { at }) }).map(([name, value]) => [
        name,
        [before.get(name) ?? null, value],
      ]);
      const details = { finding: id, outcome, ...Object.fromEntries(changes) };
      await recordHistory(change, {
        targetId: shownIdOf(stored),
        action: 'finding-extended',
        details,
      });
    }
    for (const row of now.values()) change.touched.dugTargets.add(shownIdOf(row));
  });
}

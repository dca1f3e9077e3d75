import { actorName, isStaff, type Actor } from '@/lib/access/actor';
import { AppError } from '@/lib/errors/app-error';
import type { ErrorKey } from '@/lib/errors/phrase';
import { distanceM } from '@/lib/geo/geodesic';
import { unlistedOutcomes, type Hold } from '@/lib/records/dig-vocabulary';
import { doubtAboutDate, placeOf } from '@/lib/records/finding-facts';
import { lostValues, type StatedFinding } from '@/lib/records/read-finding';
import type { NewFinding } from '@/lib/records/schemas/finding';
import { hasGainedEvidence, hasMoved, type Entry } from '@/lib/survey/features/digs/lists/entries';
import type { FindingRow, StoredFinding } from '@/lib/survey/store/findings';
import type { TargetRow } from '@/lib/survey/store/permissions';

/** A finding that has been sent, with the records that it is about. */
export interface Arrival {
  stated: StatedFinding;
  listId: number | null;
  search?: string;
  /** Absent for an item that was on no list. */
  at?: { target: TargetRow; detectionIds: number[]; covers: number[]; entry?: Entry };
}

export type NewRow = Omit<FindingRow, 'number' | 'receivedAt'>;
/** A finding that is stored already, or is about to be. */
export type Known = NewRow & Pick<StoredFinding, 'answeredId' | 'itemTargetId'>;

/** The answer names the finding, since a file sends many at once. */
export function refuseFinding(id: string, key: ErrorKey, values?: Record<string, string>): never {
  throw new AppError('invalid', { key, values, details: { id } });
}

function contentOf(
  stated: NewFinding,
): Pick<NewRow, keyof Omit<NewFinding, 'listId' | 'by' | 'at'>> {
  return {
    id: stated.id,
    outcome: stated.outcome,
    category: stated.category ?? null,
    model: stated.model || null,
    condition: stated.condition ?? null,
    depthM: stated.depthM ?? null,
    lat: stated.lat ?? null,
    lon: stated.lon ?? null,
    accuracyM: stated.accuracyM ?? null,
    note: stated.note || null,
    wholeRadius: stated.wholeRadius ?? false,
    removes: stated.removes ?? null,
    corrects: stated.corrects ?? null,
    reason: stated.reason || null,
  };
}

export function hasContent(stored: NewRow, stated: NewFinding): boolean {
  const values = new Map(Object.entries(stored));
  return Object.entries(contentOf(stated)).every(([name, value]) => values.get(name) === value);
}

/** Who, when and the list count only where they are stated, since a default can differ the second time. */
export function isRepeatOf(first: Known, { stated, listId, at }: Arrival): boolean {
  // After a split, the id that it was sent to may lead to another target than it did then.
  const sentTo = at?.entry?.detectionIds ?? at?.detectionIds ?? [];
  return (
    (first.answeredId === (at?.target.id ?? null) ||
      sentTo.some((id) => first.covers.includes(id))) &&
    hasContent(first, stated) &&
    (!stated.by || stated.by === first.by) &&
    (!stated.at || Date.parse(stated.at) === first.at.getTime()) &&
    (!stated.listId || listId === first.listId)
  );
}

function doubtsAbout({ at }: Arrival, apartM: number | null): Hold[] {
  if (!at) return [];
  const { target, entry, detectionIds } = at;
  const isStale = entry && (hasGainedEvidence(entry, detectionIds) || hasMoved(entry, target));
  const doubts: (Hold | false | undefined)[] = [
    apartM !== null && apartM > target.searchRadiusM && 'outside-radius',
    isStale && 'new-evidence',
    (target.mayBeSeveral || entry?.asIssued.mayBeSeveral) && 'may-be-several',
  ];
  return doubts.filter((doubt) => typeof doubt === 'string');
}

function doubtsAboutSending(actor: Actor, stated: StatedFinding): Hold[] {
  const doubts: (Hold | false)[] = [
    actor.kind === 'hand-in' && 'late',
    stated.at != null && doubtAboutDate(stated.at) === 'future' && 'future-date',
    lostValues(stated) && 'unread-values',
    stated.isPartSearch === true && 'part-searched',
  ];
  return doubts.filter((doubt) => typeof doubt === 'string');
}

/** The doubts that remain once a finding is known to be about an item that is already placed. */
export function sendingDoubtsOf({ doubts }: Pick<NewRow, 'doubts'>): Hold[] {
  return doubts.filter((doubt) => ['late', 'future-date', 'unread-values'].includes(doubt));
}

/** The row as it is first stored. The derived steps then judge it. */
export function rowFor(actor: Actor, missionId: number, arrival: Arrival): NewRow {
  const { stated, listId, at } = arrival;
  const content = contentOf(stated);
  if (content.corrects && !isStaff(actor)) throw new AppError('forbidden');
  if (!at && !unlistedOutcomes.some((outcome) => outcome === stated.outcome))
    refuseFinding(stated.id, 'findings.unlistedOutcome');

  const place = placeOf(content);
  const apartM = at && place ? distanceM(at.target, place) : null;
  return {
    ...content,
    missionId,
    listId,
    targetId: at?.target.id ?? null,
    detectionId: null,
    by: stated.by || actorName(actor),
    at: stated.at ? new Date(stated.at) : new Date(),
    unread: stated.unread ?? null,
    sentBy: actorName(actor),
    // Staff pass on what any team says, so two findings that name nobody may be of two searches.
    search: stated.by ? null : (arrival.search ?? (isStaff(actor) ? stated.id : null)),
    distanceM: apartM,
    covers: at?.covers ?? [],
    doubts: [...doubtsAbout(arrival, apartM), ...doubtsAboutSending(actor, stated)],
    ...{ state: 'noted', holds: [], stands: false, before: null, settled: false },
    ...{ decision: null, decidedBy: null, decidedAt: null, decisionNote: null },
  };
}

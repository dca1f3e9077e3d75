import { randomUUID } from 'node:crypto';
import { eq } from 'drizzle-orm';
import { findings } from '@/lib/db/schema/digs';
import { distanceM } from '@/lib/geo/geodesic';
import { placeOf } from '@/lib/records/finding-facts';
import { loadDigs, type StoredFinding } from '@/lib/survey/store/findings';
import { recordHistory } from '@/lib/survey/store/history';
import type { TargetRow } from '@/lib/survey/store/permissions';
import { presentTargets } from '@/lib/survey/store/targets';
import type { Change } from '@/lib/survey/store/touched';

type Part = TargetRow & { detectionIds: number[] };

/** The parts that its position and its detections each point to. Empty if neither tells them apart. */
function partsMeantBy(finding: StoredFinding, parts: Part[]): Part[] {
  const place = placeOf(finding);
  return [
    parts.filter((part) => place && distanceM(part, place) <= part.searchRadiusM),
    parts.filter(({ detectionIds }) => detectionIds.some((id) => finding.covers.includes(id))),
  ].flatMap((meant) => (meant.length === 1 ? meant : []));
}

/** A removal stays with the ordnance that it names, and a mistaken finding with its correction. */
function leaderOf(finding: StoredFinding, all: StoredFinding[]): StoredFinding {
  const seen = new Set<StoredFinding>();
  let leader = finding;
  while (!seen.has(leader)) {
    seen.add(leader);
    const { id, removes } = leader;
    leader =
      all.find((other) => other.corrects === id) ??
      all.find((other) => other.id === removes) ??
      leader;
  }
  return leader;
}

/**
 * After a split, each finding goes to the part that it is about. Live ordnance that may be
 * about either is recorded on both, so that each must be closed in its own right.
 */
export async function shareFindingsAmong(change: Change, partIds: number[]): Promise<void> {
  const { tx } = change;
  const digs = await loadDigs(tx, partIds);
  const parts = [...(await presentTargets(tx, partIds)).values()].map((row) => ({
    ...row,
    detectionIds: digs.get(row.id)?.detections.map(({ id }) => id) ?? [],
  }));
  // One with a detection of its own follows that already.
  const all = [...digs.values()].flatMap((dig) => dig.findings).filter((row) => !row.detectionId);

  for (const finding of all) {
    const leader = leaderOf(finding, all);
    const meant = partsMeantBy(leader, parts);
    const homeId = meant[0]?.id ?? leader.answeredId;
    if (homeId !== finding.answeredId)
      await tx.update(findings).set({ targetId: homeId }).where(eq(findings.id, finding.id));

    const other = (meant.length > 0 ? meant : parts).find(({ id }) => id !== homeId);
    if (!finding.stands || !other) continue;
    const { outcome } = finding;
    const copy = { id: randomUUID(), number: undefined, targetId: other.id, corrects: null };
    await tx.insert(findings).values({ ...finding, ...copy, covers: other.detectionIds });
    const details = { finding: copy.id, outcome };
    await recordHistory(change, { targetId: other.id, action: 'finding-recorded', details });
  }
}

import { and, eq, isNotNull } from 'drizzle-orm';
import type { Actor } from '@/lib/access/actor';
import { database } from '@/lib/db';
import { digListEntries, findings } from '@/lib/db/schema/digs';
import { readSnapshot } from '@/lib/db/snapshot';
import { entryChanges, listPictureLimits, type EntryChange } from '@/lib/records/dig-vocabulary';
import { formatId } from '@/lib/records/ids';
import { pictureSideM } from '@/lib/records/layer-vocabulary';
import type { DigList, DigListEntry, ListedFinding } from '@/lib/records/schemas/dig-list';
import { layerSearch } from '@/lib/survey/store/carried-pictures';
import {
  loadDigs,
  selectFindings,
  toFinding,
  type Dig,
  type StoredFinding,
} from '@/lib/survey/store/findings';
import type { TargetRow } from '@/lib/survey/store/permissions';
import { presentTargets } from '@/lib/survey/store/targets';
import { requireDigList } from './access';
import { hasGainedEvidence, hasMoved, selectEntries, type Entry } from './entries';
import { limitsFor } from './limits';
import { searchedFor, summaryOf } from './summaries';
import { surroundingsOf } from './surroundings';

function asListed(row: StoredFinding): ListedFinding {
  const { id, listId, outcome, by, at, category, model, state, stands } = toFinding(row);
  return { id, listId, outcome, by, at, category, model, state, stands };
}

function describeEntry(entry: Entry, now: TargetRow, dig: Dig, searched: boolean): DigListEntry {
  const isOwnDoing = dig.findings.some(({ listId, before }) => listId === entry.listId && before);
  const differs: Record<EntryChange, boolean> = {
    evidence: hasGainedEvidence(
      entry,
      dig.detections.map(({ id }) => id),
    ),
    moved: hasMoved(entry, now),
    merged: now.id !== entry.targetId,
    status: now.status !== entry.asIssued.status && !isOwnDoing,
  };
  const { lat, lon, searchRadiusM, status, mayBeSeveral } = now;
  return {
    targetId: formatId('target', entry.targetId),
    ...entry.asIssued,
    now: { id: formatId('target', now.id), lat, lon, searchRadiusM, status, mayBeSeveral },
    changes: entryChanges.filter((change) => differs[change]),
    searched,
    findings: [...dig.findings, ...dig.beside].sort((a, b) => a.number - b.number).map(asListed),
  };
}

/** The list as it was issued, with what has become of its targets and what lies around them now. */
export function getDigList(actor: Actor, id: string): Promise<DigList> {
  return readSnapshot(async () => {
    const list = await requireDigList(actor, id);
    const db = await database();
    const summary = await summaryOf(db, list.id);

    const stored = await selectEntries(db, eq(digListEntries.listId, list.id));
    const ownIds = new Set(stored.map(({ presentId }) => presentId));
    const present = await presentTargets(db, [...ownIds]);
    const digs = await loadDigs(db, [...ownIds]);
    const searched = await searchedFor(db, list.id);
    const layersAt = await layerSearch(db, list.missionId, listPictureLimits.perTarget);
    const entries = stored.map((entry) => {
      const [now, dig] = [present.get(entry.presentId), digs.get(entry.presentId)];
      if (!now || !dig) throw new Error('A listed target is gone');
      const pictures = layersAt(entry.asIssued).map(({ id: layer, sensor }) => ({
        layerId: formatId('layer', layer),
        sensor,
        sideM: pictureSideM(entry.asIssued.searchRadiusM),
      }));
      const described = describeEntry(entry, now, dig, searched.has(now.id));
      return pictures.length > 0 ? { ...described, pictures } : described;
    });

    const missed = await selectFindings(
      db,
      and(eq(findings.listId, list.id), isNotNull(findings.detectionId)),
    );
    const places = entries.flatMap((entry) => [entry, entry.now]);
    const limits = await limitsFor(db, actor, list, places);
    return {
      ...summary,
      entries,
      ...(await surroundingsOf(db, places, ownIds, limits)),
      ...(limits?.awaitsApproval && { awaitsApproval: true }),
      unlisted: missed
        .filter(
          ({ answeredId, itemTargetId }) => answeredId === null || answeredId === itemTargetId,
        )
        .map((row) => ({ ...asListed(row), lat: row.lat, lon: row.lon })),
      readAt: new Date().toISOString(),
    };
  });
}

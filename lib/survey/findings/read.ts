import { and, eq, gt } from 'drizzle-orm';
import type { Actor } from '@/lib/access/actor';
import { digFigures } from '@/lib/analysis/findings/figures';
import { database, type Database } from '@/lib/db';
import { findings } from '@/lib/db/schema/digs';
import { readSnapshot } from '@/lib/db/snapshot';
import { parseInput } from '@/lib/errors/parse-input';
import { formatId, idNumber } from '@/lib/records/ids';
import {
  findingQuery,
  type DigFigures,
  type Finding,
  type FindingPage,
} from '@/lib/records/schemas/finding';
import { withinPageBytes } from '@/lib/survey/page-bytes';
import { requireMission, requireTarget } from '@/lib/survey/permissions';
import { describeTargets } from '@/lib/survey/targets/describe';
import { flightsOf } from '@/lib/survey/targets/draft';
import { presentTargets } from '@/lib/survey/targets/merged-ids';
import { atTargets, homeIdOf, selectFindings, shownIdOf, type StoredFinding } from './load';

export function toFinding(row: StoredFinding): Finding {
  const { id, outcome, by, category, model, condition, depthM, lat, lon, distanceM, note } = row;
  const { wholeRadius, removes, corrects, reason, photos, state, holds, stands, sentBy } = row;
  return {
    id,
    missionId: formatId('mission', row.missionId),
    targetId: formatId('target', shownIdOf(row)),
    itemTargetId: row.itemTargetId === null ? null : formatId('target', row.itemTargetId),
    listId: row.listId === null ? null : formatId('digList', row.listId),
    ...{ outcome, by, at: row.at.toISOString(), category, model, condition, depthM, lat, lon },
    ...{ distanceM, note, wholeRadius, removes, corrects, reason, photos, state, holds, stands },
    decision: row.decision && {
      decision: row.decision,
      by: row.decidedBy ?? '',
      at: (row.decidedAt ?? row.receivedAt).toISOString(),
      note: row.decisionNote ?? '',
    },
    ...(row.unread && {
      unread: Object.entries(row.unread)
        .map((member) => member.join(': '))
        .join('\n'),
    }),
    sentBy,
    receivedAt: row.receivedAt.toISOString(),
  };
}

/** All of a mission's findings, in the order of arrival. The caller has checked the actor. */
export async function findingsOf(db: Database, missionId: number): Promise<Finding[]> {
  return (await selectFindings(db, eq(findings.missionId, missionId))).map(toFinding);
}

export function listFindings(
  actor: Actor,
  missionId: string,
  query: unknown = {},
): Promise<FindingPage> {
  return readSnapshot(async () => {
    const mission = await requireMission(actor, missionId, 'read');
    const { state, stands, target, list, cursor, limit } = parseInput(findingQuery, query);
    const matching = and(
      eq(findings.missionId, mission.id),
      state && eq(findings.state, state),
      stands === undefined ? undefined : eq(findings.stands, stands),
      target ? atTargets([(await requireTarget(actor, target, 'read')).id]) : undefined,
      list ? eq(findings.listId, idNumber('digList', list)) : undefined,
    );
    const db = await database();
    const after = gt(findings.number, Number(cursor ?? 0));
    const found = await selectFindings(db, and(matching, after), limit + 1);
    const items = withinPageBytes(found.slice(0, limit).map(toFinding), (item) =>
      Buffer.byteLength(JSON.stringify(item)),
    );
    return {
      items,
      next: found.length > items.length ? String(found[items.length - 1]?.number) : null,
      total: await db.$count(findings, matching),
    };
  });
}

export function getDigFigures(actor: Actor, missionId: string): Promise<DigFigures> {
  return readSnapshot(async () => {
    const mission = await requireMission(actor, missionId, 'read');
    const db = await database();
    const stored = await selectFindings(db, eq(findings.missionId, mission.id));
    const ids = new Set(stored.flatMap((row) => [homeIdOf(row), row.answeredId ?? 0]));
    const dug = await describeTargets(db, [...(await presentTargets(db, [...ids])).values()]);
    const flights = [...(await flightsOf(db, mission.id)).values()]
      .sort((a, b) => a.id - b.id)
      .map((flight) => ({ ...flight, id: formatId('flight', flight.id) }));
    return digFigures(stored.map(toFinding), dug, flights);
  });
}

import { and, eq, gt } from 'drizzle-orm';
import { z } from 'zod';
import type { Actor } from '@/lib/access/actor';
import { digFigures } from '@/lib/analysis/findings/figures';
import { database } from '@/lib/db';
import { findings } from '@/lib/db/schema/digs';
import { readSnapshot } from '@/lib/db/snapshot';
import { parseInput } from '@/lib/errors/parse-input';
import { formatId, idNumber } from '@/lib/records/ids';
import { readFinding } from '@/lib/records/read-finding';
import {
  findingQuery,
  type DigFigures,
  type FindingPage,
  type FindingReceived,
} from '@/lib/records/schemas/finding';
import { flightsOf } from '@/lib/survey/derived/targets/working-target';
import { withinPageBytes } from '@/lib/survey/store/bulk';
import { atTargets, homeIdOf, selectFindings, toFinding } from '@/lib/survey/store/findings';
import { requireMission, requireTarget } from '@/lib/survey/store/permissions';
import { describeTargets, presentTargets } from '@/lib/survey/store/targets';
import { hasContent } from './arrival';

export function listFindings(
  actor: Actor,
  missionId: string,
  query: unknown = {},
): Promise<FindingPage> {
  return readSnapshot(async () => {
    const mission = await requireMission(actor, missionId, 'read');
    const { state, stands, target, list, cursor, limit } = parseInput(listFindings.query, query);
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
listFindings.query = findingQuery;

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

/**
 * Tells a phone that can no longer send a finding whether it arrived another way, such as in a file.
 * It takes no actor: the proof is the whole finding, with its random id. A sheet's ids are made from
 * its rows and could be guessed, so they get no answer.
 */
export async function hasReceived(input: unknown): Promise<FindingReceived> {
  const stated = readFinding(input);
  const [row] = z.uuidv4().safeParse(stated.id).success
    ? await selectFindings(await database(), eq(findings.id, stated.id))
    : [];
  return row && hasContent(row, stated) && row.at.getTime() === Date.parse(stated.at ?? '')
    ? { received: true, photos: row.photos.length }
    : { received: false, photos: 0 };
}

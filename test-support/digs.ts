import { randomUUID } from 'node:crypto';
import { recordFinding } from '@/lib/survey/features/digs/findings/record';
import { issueDigList } from '@/lib/survey/features/digs/lists/issue';
import { setGiven } from '@/lib/survey/features/digs/lists/teams';
import { getTarget } from '@/lib/survey/features/targets/read';
import { planTargets } from './targets';

/** A mission whose camera saw `rows`, with a list of all those targets given to the teams. */
export async function planDigs(operator, teams, rows, origin?) {
  const field = await planTargets(operator, origin);
  const zone = await field.addZone();
  const { importId } = await field.fly('camera', 0.3, rows);
  const ids = {};
  for (const ref of Object.keys(rows)) ids[ref] = (await field.holding(ref)).id;
  const list = await issueDigList(operator, field.id, { targets: Object.values(ids) });
  for (const team of teams) await setGiven(operator, list.id, team.id, true);

  return {
    ...{ ...field, zone, importId, ids, list },
    async find(actor, ref, outcome, more = {}) {
      const sent = { id: randomUUID(), outcome, ...more };
      return (await recordFinding(actor, ids[ref] ?? ref, sent)).finding;
    },
    status: async (ref) => (await getTarget(operator, ids[ref] ?? ref)).status,
  };
}

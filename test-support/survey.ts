import { describeError } from '@/lib/errors/describe';
import { destination } from '@/lib/geo/geodesic';
import { shapeFromCorners } from '@/lib/geo/shape';
import { reportDetections } from '@/lib/survey/features/detections/report';
import { createMission } from '@/lib/survey/features/missions/write';
import { logScan } from '@/lib/survey/features/zones/scans';
import { createZone } from '@/lib/survey/features/zones/write';

let sites = 0;

/** A mission on ground that no other test uses. `at(x, y)` is in thousandths of a degree from it. */
export async function planSurvey(actor, origin = { lat: 40 + ++sites / 10, lon: 30 }) {
  const { id } = await createMission(actor, { location: 'Test field', ...origin });
  const at = (x, y) => ({ lat: origin.lat + y / 1000, lon: origin.lon + x / 1000 });
  const box = (west, south, east, north) =>
    shapeFromCorners([at(west, south), at(east, south), at(east, north), at(west, north)]);
  return {
    id,
    origin,
    at,
    box,
    away: (bearingDeg, rangeM) => destination(origin, bearingDeg, rangeM),
    addZone: async (geometry = box(-1, -1, 1, 1)) => (await createZone(actor, id, { geometry })).id,
    add: async (...items) => (await reportDetections(actor, id, items)).ids,
  };
}

const scansOfZone = new Map();

/** Each further scan of a zone is a day earlier, so that none is a repeat. */
export async function scan(actor, zoneId, share, hours = 1) {
  const earlier = scansOfZone.get(actor.id + zoneId) ?? 0;
  scansOfZone.set(actor.id + zoneId, earlier + 1);
  const startedAt = new Date(Date.parse('2026-04-03T08:00:00Z') - earlier * 86_400_000);
  const endedAt = new Date(startedAt.getTime() + hours * 3_600_000);
  return logScan(actor, zoneId, {
    startedAt: startedAt.toISOString(),
    endedAt: endedAt.toISOString(),
    share,
  });
}

/** The status and code that a call was refused with, and the English message. */
export async function refusal(call) {
  const error = await call.then(
    () => Promise.reject(new Error('It was not refused')),
    (thrown) => thrown,
  );
  if (!error.status) throw error;
  return { status: error.status, message: describeError(error, 'en'), ...error.particulars };
}

import { sql, type SQL } from 'drizzle-orm';
import type { Actor } from '@/lib/access/actor';
import { database, rows } from '@/lib/db';
import { distanceM, rangeAndBearing } from '@/lib/geo/geodesic';
import { widened } from '@/lib/geo/offset';
import { boxAround, southToNorth, type Position } from '@/lib/geo/position';
import type { Radar } from '@/lib/records/schemas/summary';
import { RADAR_RANGE_M } from '@/lib/records/vocabulary';
import { hasOpenStatus } from '@/lib/survey/store/detections';
import { readableBy, requireZone } from '@/lib/survey/store/permissions';
import { targetPositions } from '@/lib/survey/store/places';

const MAX_BLIPS = 300;
const GROUP_M = 50;
const STEP_DEG = 0.001;

type Blip = Position & { count: number; confirmed: boolean };

/** The open targets near a zone's centre, of every mission that the actor may read. */
export async function getRadar(actor: Actor, zoneId: string): Promise<Radar> {
  const { lat, lon } = await requireZone(actor, zoneId, 'read');

  const centre = { lat, lon };

  // Over 500 m a plane is true to a few centimetres, which is enough to choose the targets.
  const metresPerLat =
    distanceM(centre, { lat: lat - Math.sign(lat || 1) * STEP_DEG, lon }) / STEP_DEG;
  const metresPerLon = distanceM(centre, { lat, lon: lon + STEP_DEG }) / STEP_DEG;
  function place(marginM: number): SQL {
    const { south, west, north, east } = widened(boxAround([centre]), RADAR_RANGE_M + marginM);
    const inLongitude =
      west > -180 && east < 180 ? sql`lon between ${west} and ${east}` : sql`true`;
    return sql`lat between ${south} and ${north} and ${inLongitude}
      and mission_id = any(array(select id from missions where ${readableBy(actor)}))`;
  }
  const near = sql`(
    select * from (
      select lat, lon, status = 'CONFIRMED' as confirmed, (lat - ${lat}) * ${metresPerLat} as north,
             (lon - ${lon} - 360 * round((lon - ${lon}) / 360)) * ${metresPerLon} as east
      from ${targetPositions(place)} where ${hasOpenStatus()}) boxed
    where north * north + east * east <= ${RADAR_RANGE_M ** 2}) near`;

  const db = await database();
  let blips = await rows<Blip>(
    db,
    sql`select lat, lon, 1 as count, confirmed from ${near} limit ${MAX_BLIPS + 1}`,
  );
  if (blips.length > MAX_BLIPS) {
    blips = await rows<Blip>(
      db,
      sql`select avg(lat) as lat, ${lon} + avg(east) / ${metresPerLon} as lon, count(*)::int as count, bool_or(confirmed) as confirmed
          from ${near} group by floor(north / ${GROUP_M}), floor(east / ${GROUP_M})`,
    );
  }
  return {
    total: blips.reduce((total, { count }) => total + count, 0),
    blips: blips.sort(southToNorth).map((blip) => ({
      ...rangeAndBearing(centre, blip),
      status: blip.confirmed ? 'CONFIRMED' : 'UNREVIEWED',
      count: blip.count,
    })),
  };
}

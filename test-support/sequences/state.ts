// What is stored about some missions, read with plain SQL so that no code under test has a say.
import { sql } from 'drizzle-orm';
import { database, rows } from '@/lib/db';
import { eastNorthM } from '@/lib/geo/offset';
import type { Position } from '@/lib/geo/position';
import { boundsOf } from '@/lib/geo/shape';

const queries = (missions: string) => ({
  missions: `select id, status, unreviewed, confirmed, dismissed, removed
    from missions where id in (${missions})`,
  detections: `select id, mission_id, target_id, flight_id, ref, lat, lon, status, standing
    from detections where mission_id in (${missions})`,
  targets: `select id, mission_id, lat, lon, search_radius_m, status, priority, flight_ids, sensors,
      swept_by, worked_on, before_verdict is not null as can_take_back, version,
      array(select id from merged_targets where target_id = t.id order by id) as merged_ids
    from targets t where mission_id in (${missions})`,
  targetCounts: `select concat_ws(' ', mission_id, sensor, status) as id, count
    from target_counts where mission_id in (${missions}) and count <> 0`,
  zones: `select id, mission_id, geometry, area_m2, open_count, scanned_share, measured_share,
      required_sensors, gap_count, excluded_m2, signed_off_at,
      array(select detection_id from zone_detections where zone_id = z.id order by 1) as detection_ids,
      array(select flight_id from zone_flights where zone_id = z.id order by 1) as flight_ids,
      array(select json_build_object('id', id, 'geometry', geometry)
            from exclusions where zone_id = z.id order by id) as exclusions,
      array(select json_build_object('id', id, 'share', counted_share, 'area_m2', area_m2,
                                     'seconds', extract(epoch from ended_at - started_at))
            from scans where zone_id = z.id order by id) as scans
    from zones z where mission_id in (${missions})`,
  flights: `select id, mission_id, sensor, swath_m, results_at, (south + north) / 2 as track_lat,
      figures -> 'durationS' as seconds,
      array(select raster -> 'bounds' from layers l join imports i on i.layer_id = l.id
            where i.flight_id = flights.id and undone_at is null) as layers
    from flights left join tracks on flight_id = id where mission_id in (${missions})`,
  imports: `select id, mission_id, i.flight_id, skipped, missing, waived
    from imports i left join skipped_rows on import_id = id
    where mission_id in (${missions}) and undone_at is null`,
  findings: `select number as id, id as uuid, target_id, detection_id, outcome, state, stands
    from findings where mission_id in (${missions})`,
  listEntries: `select list_id * 1000 + place as id, list_id, target_id
    from dig_list_entries join dig_lists on dig_lists.id = list_id where mission_id in (${missions})`,
});

/** Rows keep their columns' names. Places are added in metres `east` and `north` of the origin. */
export async function readState(missionIds: number[], origin: Position) {
  const lists = Object.entries(queries(missionIds.join())).map(
    ([name, query]) =>
      `(select coalesce(json_agg(r order by id), '[]') from (${query}) r) "${name}"`,
  );
  const [state] = await rows(await database(), sql.raw(`select ${lists.join()}`));

  const place = (position: Position) => {
    const { eastM, northM } = eastNorthM(origin, position);
    return { east: eastM, north: northM };
  };
  for (const each of [...state.detections, ...state.targets]) Object.assign(each, place(each));
  for (const each of state.zones.flatMap((zone) => [zone, ...zone.exclusions])) {
    const { south, west, north, east } = boundsOf(each.geometry);
    const corner = place({ lat: south, lon: west });
    each.box = { west: corner.east, south: corner.north, ...place({ lat: north, lon: east }) };
  }
  const northOf = (lat: number) => place({ ...origin, lat }).north;
  for (const flight of state.flights) {
    flight.north = flight.track_lat && northOf(flight.track_lat);
    flight.layers = flight.layers.map(({ south, north }) => [northOf(south), northOf(north)]);
  }
  return state;
}

export const isOpen = ({ status }) => status === 'UNREVIEWED' || status === 'CONFIRMED';

export const ofMission = (items, missionId: number) =>
  items.filter(({ mission_id }) => mission_id === missionId);

export const withId = (items, id: number) => items.find((item) => item.id === id);

export const detectionsOf = (state, target) =>
  state.detections.filter(({ target_id }) => target_id === target.id);

/** The target that an id leads to, after any merges. */
export const presentTarget = (state, id: number) =>
  state.targets.find((target) => target.id === id || target.merged_ids.includes(id));

/** The target where a finding's item lay. */
export const targetOfFinding = (state, { detection_id, target_id }) =>
  presentTarget(state, withId(state.detections, detection_id)?.target_id ?? target_id);

/** The refs that an import skipped, and that no detection has brought since. */
export const missingRefs = (state, { skipped }) =>
  skipped
    .map(({ at }) => at.values.suffix.slice(2, -1))
    .filter((ref) => !state.detections.some((detection) => detection.ref === ref));

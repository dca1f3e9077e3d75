// What a zone's derived values should be, worked out from the records that people entered.
import { isOpen, missingRefs, ofMission, withId } from './state';

const STRIP_M = 0.5;

export const sum = (items, value) => items.reduce((total, item) => total + value(item), 0);

function distanceM({ box }, { east, north }) {
  const beyond = (value, low, high) => Math.max(low - value, 0, value - high);
  return Math.hypot(beyond(east, box.west, box.east), beyond(north, box.south, box.north));
}

export const holds = (zone, place) => distanceM(zone, place) === 0;

export const reaches = (zone, target) => distanceM(zone, target) <= target.search_radius_m;

const inSwath = (flight, north: number) =>
  flight.north !== null && Math.abs(north - flight.north) < flight.swath_m / 2;

const hasMosaic = ({ sensor, layers }) => sensor !== 'magnetometer' && layers.length > 0;

export function covers(flight, north: number) {
  const inLayer = flight.layers.some(([low, high]) => north > low && north < high);
  if (hasMosaic(flight)) return inLayer;
  return inSwath(flight, north) && (inLayer || flight.layers.length === 0);
}

/** Tracks, layers and exclusions span a zone from west to east, so it is measured in strips. */
export function coverageOf(state, zone) {
  const { south, north } = zone.box;
  const length = Math.round((north - south) / STRIP_M);
  const strips = Array.from({ length }, (_, n) => south + (n + 0.5) * STRIP_M);
  const flights = ofMission(state.flights, zone.mission_id).filter((flight) =>
    strips.some((strip) => inSwath(flight, strip) || covers(flight, strip)),
  );
  const wanted = strips.filter(
    (strip) => !zone.exclusions.some(({ box }) => strip > box.south && strip < box.north),
  );
  const covered = wanted.filter((strip) =>
    zone.required_sensors.every((sensor) =>
      flights.some((flight) => flight.sensor === sensor && covers(flight, strip)),
    ),
  );
  return {
    flights,
    measuredShare: zone.required_sensors.length > 0 ? covered.length / length : null,
    scannedShare: sum(zone.scans, ({ share }) => share),
    excludedShare: 1 - wanted.length / length,
    hasGaps: covered.length < wanted.length,
  };
}

/** The names of all that stops a zone's sign-off. */
export function blockersOf(state, zone): string[] {
  const { flights, measuredShare, scannedShare, hasGaps } = coverageOf(state, zone);
  // Rows of no flight may be any flight's, and a flight with no ground may have been anywhere.
  const hasNoGround = (flight) => flight.north === null && !hasMosaic(flight);
  const mayLieHere = ({ flight_id }) =>
    flight_id === null
      ? flights.length > 0
      : withId(flights, flight_id) || hasNoGround(withId(state.flights, flight_id));
  const blockers = {
    'an open detection': state.detections.some((each) => isOpen(each) && holds(zone, each)),
    'a search circle': state.targets.some((each) => isOpen(each) && reaches(zone, each)),
    'unscanned ground': measuredShare === null && scannedShare < 1 - 1e-6,
    'a gap': hasGaps,
    'awaited results': flights.some((flight) => !flight.results_at),
    'skipped rows': ofMission(state.imports, zone.mission_id).some(
      (file) => missingRefs(state, file).length > file.waived && mayLieHere(file),
    ),
  };
  return Object.keys(blockers).filter((name) => blockers[name]);
}

/** The names of the changes that end a sign-off although the zone might be signed again at once. */
export function disturbancesOf(before, after, zone): string[] {
  const old = withId(before.zones, zone.id);
  const differs = (name) => JSON.stringify(old[name]) !== JSON.stringify(zone[name]);
  const places = after.detections.flatMap((now) => {
    const was = withId(before.detections, now.id);
    if (!was) return [now];
    return was.lat === now.lat && was.lon === now.lon ? [] : [was, now];
  });
  const disturbances = {
    'a new shape': differs('geometry'),
    'other exclusions': differs('exclusions'),
    'other sensors': differs('required_sensors'),
    'a withdrawn scan': zone.scans.length < old.scans.length,
    'a new or moved detection': places.some((place) => holds(zone, place)),
  };
  return Object.keys(disturbances).filter((name) => disturbances[name]);
}

// What must hold of the stored records after every step.
import assert from 'node:assert/strict';
import {
  detectionsOf,
  isOpen,
  missingRefs,
  ofMission,
  presentTarget,
  targetOfFinding,
  withId,
} from './state';
import { blockersOf, coverageOf, covers, disturbancesOf, holds, reaches } from './zones';

/** A target has the first of these that any of its detections has. */
const STATUSES = ['CONFIRMED', 'UNREVIEWED', 'REMOVED', 'DISMISSED'];

export const idsOf = (items) => items.map(({ id }) => id);
const distinct = (values) => [...new Set(values)].sort();

export const countsOf = (items) =>
  Object.fromEntries(
    STATUSES.map((status) => [
      status.toLowerCase(),
      items.filter((item) => item.status === status).length,
    ]),
  );

// Jest's `expect` takes no message, and is slow when called some hundred thousand times.
function same(stored, expected, what: string) {
  const [a, b] = [stored, expected].map((value) => JSON.stringify(value));
  assert(a === b, `${what}: ${a} is stored, but it should be ${b}`);
}

function near(stored, expected, what: string) {
  if (stored === null || expected === null || Math.abs(stored - expected) > 0.005)
    same(stored, expected, what);
}

function checkTarget(state, target) {
  const name = `Target ${target.id}`;
  const own = detectionsOf(state, target);
  const status = STATUSES.find((each) => own.some((detection) => detection.status === each));
  same(target.status, status, `${name}, status`);
  same(target.priority > 0, isOpen(target), `${name}, has a priority`);
  for (const { id, east, north } of own) {
    const apartM = Math.hypot(east - target.east, north - target.north);
    assert(apartM < target.search_radius_m, `${name} leaves detection ${id} outside its circle`);
  }

  const flights = own.flatMap(({ flight_id }) => withId(state.flights, flight_id) ?? []);
  same(distinct(target.flight_ids), distinct(idsOf(flights)), `${name}, flights`);
  const sensorsOf = (some) => distinct(some.map(({ sensor }) => sensor));
  same(distinct(target.sensors), sensorsOf(flights), `${name}, sensors`);
  const sweeps = ofMission(state.flights, target.mission_id).filter(
    (flight) => flights.length > 0 && flight.results_at && covers(flight, target.north),
  );
  same(distinct(target.swept_by), sensorsOf(sweeps), `${name}, swept by`);

  if (target.worked_on) return;
  const isListed = state.listEntries.some((entry) => entry.target_id === target.id);
  assert(!isListed && own.every((each) => each.status === 'UNREVIEWED'), `${name} was worked on`);
  if (own.length > 1) same(own.length, distinct(idsOf(flights)).length, `${name}, one per flight`);
}

function checkCounts(state) {
  const recount = {};
  for (const { mission_id, sensors, status } of state.targets) {
    for (const sensor of ['all', ...sensors]) {
      const key = `${mission_id} ${sensor} ${status}`;
      recount[key] = (recount[key] ?? 0) + 1;
    }
  }
  const stored = state.targetCounts.map(({ id, count }) => [id, count]);
  same(stored.sort(), Object.entries(recount).sort(), 'Counts of targets');

  for (const mission of state.missions) {
    const counts = countsOf(ofMission(state.detections, mission.id));
    for (const [status, count] of Object.entries(counts))
      same(mission[status], count, `Mission ${mission.id}, ${status} detections`);
    if (mission.status === 'COMPLETE')
      assert(counts.unreviewed === 0, `Mission ${mission.id} is complete with work unreviewed`);
  }
  for (const file of state.imports)
    same(file.missing ?? 0, missingRefs(state, file).length, `Import ${file.id}, missing rows`);
}

function checkZone(state, zone) {
  const name = `Zone ${zone.id}`;
  const inside = state.detections.filter((detection) => holds(zone, detection));
  same(zone.detection_ids, idsOf(inside), `${name}, detections`);
  same(zone.open_count, inside.filter(isOpen).length, `${name}, open detections`);

  const coverage = coverageOf(state, zone);
  same(zone.flight_ids, idsOf(coverage.flights), `${name}, flights`);
  for (const { sensor } of coverage.flights)
    assert(zone.required_sensors.includes(sensor), `${name} is not measured for ${sensor}`);
  near(zone.measured_share, coverage.measuredShare, `${name}, measured share`);
  near(zone.scanned_share, coverage.scannedShare, `${name}, scanned share`);
  near(zone.excluded_m2 / zone.area_m2, coverage.excludedShare, `${name}, excluded share`);
  same(zone.gap_count > 0, coverage.hasGaps, `${name}, has gaps`);

  const blockers = blockersOf(state, zone);
  assert(!zone.signed_off_at || !blockers[0], `${name} is signed off despite ${blockers}`);
}

export function checkState(state) {
  for (const { id, mission_id, target_id } of state.detections) {
    const target = withId(state.targets, target_id);
    assert(target?.mission_id === mission_id, `Detection ${id} is in no target of its mission`);
  }
  for (const target of state.targets) checkTarget(state, target);
  for (const finding of state.findings) {
    const target = targetOfFinding(state, finding);
    assert(target?.worked_on, `Finding ${finding.id} has no target that is worked on`);
    assert(!finding.stands || isOpen(target), `Ordnance stands at closed target ${target.id}`);
  }
  checkCounts(state);
  for (const zone of state.zones) checkZone(state, zone);
}

/** Returns why the zone lost its sign-off, if it did. */
function checkSignOffKept(before, after, zone, kind: string): string[] {
  const name = `Zone ${zone.id}`;
  const disturbances = disturbancesOf(before, after, zone);
  if (zone.signed_off_at) {
    assert(!disturbances[0], `${name} kept its sign-off despite ${disturbances}`);
    return [];
  }
  const causes = [...blockersOf(after, zone), ...disturbances];
  // An item that is reported as removed already is an open target for a moment, which may void.
  const isNearNewItem = after.detections.some(
    ({ id, target_id }) =>
      !withId(before.detections, id) && reaches(zone, withId(after.targets, target_id)),
  );
  assert(
    causes[0] || isNearNewItem || kind === 'withdrawSignOff',
    `${name} lost its sign-off for no reason`,
  );
  return causes;
}

/** Checks a step that was carried out, and returns the names of the events worth counting. */
export function checkStep(before, after, kind: string): string[] {
  const events = [kind];
  for (const old of before.targets.filter((target) => target.worked_on)) {
    for (const { id } of detectionsOf(before, old)) {
      const now = withId(after.detections, id);
      assert(now, `Detection ${id} was worked on, and is gone`);
      if (kind !== 'split')
        same(now.target_id, presentTarget(after, old.id)?.id, `Detection ${id}, target`);
    }
  }
  for (const finding of after.findings.filter(({ outcome }) => outcome === 'ordnance')) {
    const old = withId(before.findings, finding.id);
    const mayEnd = old && ['review', 'closeAll', 'finding', 'decideFinding'].includes(kind);
    if ((old?.stands ?? true) && !mayEnd)
      assert(finding.stands, `The ordnance of finding ${finding.id} does not stand`);
    if (old?.stands && !finding.stands) events.push('ordnance dealt with');
  }
  for (const zone of after.zones) {
    if (withId(before.zones, zone.id)?.signed_off_at) {
      const causes = checkSignOffKept(before, after, zone, kind);
      if (causes[0]) events.push(`voided by ${causes[0]}`);
      if (zone.signed_off_at) events.push('sign-off kept');
    } else assert(!zone.signed_off_at || kind === 'signOff', `Zone ${zone.id} signed itself off`);
  }
  for (const { id, status } of after.missions) {
    const was = withId(before.missions, id).status;
    if (was === 'COMPLETE' && status === 'ACTIVE' && kind !== 'advanceMission')
      events.push('mission reopened');
  }
  const fused = (state) =>
    state.targets.flatMap((each) => (each.flight_ids.length > 1 ? [each.id, each.flight_ids] : []));
  if (!['merge', 'split'].includes(kind) && String(fused(before)) !== String(fused(after)))
    events.push('detections fused or parted');
  return events;
}

/** Checks a step that was refused, and returns the names of the events worth counting. */
export function checkRefusal(before, after, kind: string, pick: number): string[] {
  same(after, before, 'After a refusal');
  if (kind !== 'signOff') return [];
  const unsigned = before.zones.filter((zone) => !zone.signed_off_at);
  const zone = unsigned[pick % unsigned.length];
  const [blocker] = blockersOf(before, zone);
  assert(blocker, `Nothing stops the sign-off of zone ${zone.id}, but it was refused`);
  return [`refused for ${blocker}`];
}

// The pack's tables, apart from the targets and detections, which are written as exports are.
import type { FeatureTable, Row } from '@/lib/formats/write/features';
import { formatPosition } from '@/lib/geo/format';
import type { Position } from '@/lib/geo/position';
import type { Translator } from '@/lib/i18n/catalogues';
import { placeOf } from '@/lib/records/finding-facts';
import { historySentence } from './history-sentence';
import type { MissionSnapshot } from './snapshot';
import { trialCaveats } from './trial-words';

const columnsNamed = (names: string): string[] => names.split(/\s+/);

function placed(position: Position | undefined, values: Row['values']): Row {
  if (!position) return { values };
  const { lat, lon } = position;
  return {
    geometry: { type: 'Point', coordinates: [lon, lat] },
    values: { ...values, lat, lon, mgrs: formatPosition(position, 'mgrs') },
  };
}

export function zoneTable({ zones }: MissionSnapshot): FeatureTable {
  const rows = zones.map(({ geometry, id, name, status, areaM2, basis, ...zone }) => ({
    geometry,
    values: {
      ...{ id, name, status, areaM2, basis },
      coveredShare: zone.scannedShare,
      requiredSensors: zone.sensors.join(' '),
      notSurveyedM2: zone.excludedM2,
      gapCount: zone.gapCount,
      signedOffBy: zone.signedOffBy,
      signedOffAt: zone.signedOffAt,
      attributes: JSON.stringify(zone.attributes),
    },
  }));
  return {
    columns: columnsNamed(`id name status areaM2 basis coveredShare requiredSensors notSurveyedM2
      gapCount signedOffBy signedOffAt attributes WKT`),
    rows: () => [rows],
  };
}

/** A `zone` row has the zone's whole outline, and gives the share that one sensor covered of it. */
export function coverageTable({ zones, coverage, gaps }: MissionSnapshot): FeatureTable {
  const measured = new Map(coverage.zones.map(({ zoneId, sensors }) => [zoneId, sensors]));
  const shares = zones.flatMap(({ id: zone, geometry, basis, areaM2, scannedShare }): Row[] => {
    const values = { kind: 'zone', zone, basis, areaM2, coveredShare: scannedShare };
    const bySensor = measured.get(zone)?.map(({ sensor, share, gapM2, unlistedM2 }) => ({
      geometry,
      values: { ...values, sensor, coveredShare: share, gapM2, sliversM2: unlistedM2 },
    }));
    return bySensor ?? [{ geometry, values }];
  });
  const exclusions = coverage.exclusions.map(({ geometry, zoneId, id, areaM2, ...rest }) => ({
    geometry,
    values: { kind: 'exclusion', zone: zoneId, exclusion: id, areaM2, ...rest },
  }));
  return {
    columns: columnsNamed(`kind zone sensor basis areaM2 coveredShare gapM2 sliversM2 rank exclusion
      reason createdBy createdAt WKT`),
    async *rows() {
      yield [...shares, ...exclusions];
      for await (const batch of gaps)
        yield batch.map(({ geometry, zoneId, sensor, rank, areaM2 }) => ({
          geometry,
          values: { kind: 'gap', zone: zoneId, sensor, rank, areaM2 },
        }));
    },
  };
}

/** A finding that states no position is placed at its target, and `positionOf` says so. */
export function findingTable({ findings, targets }: MissionSnapshot): FeatureTable {
  async function* rows(): AsyncGenerator<Row[]> {
    if (findings.length === 0) return;
    const places = new Map<string, Position | undefined>(
      findings.map(({ targetId }) => [targetId, undefined]),
    );
    for await (const batch of targets)
      for (const { id, lat, lon } of batch) if (places.has(id)) places.set(id, { lat, lon });
    yield findings.map(({ lat, lon, photos, holds, decision, ...finding }) => {
      const own = placeOf({ lat, lon });
      return placed(own ?? places.get(finding.targetId), {
        ...finding,
        positionOf: own ? 'item' : 'target',
        photos: photos.join(' '),
        holds: holds.join(' '),
        decision: decision?.decision,
        decidedBy: decision?.by,
        decidedAt: decision?.at,
        decisionNote: decision?.note,
      });
    });
  }
  return {
    columns: columnsNamed(`id targetId itemTargetId listId outcome state stands lat lon mgrs
      positionOf distanceM category model condition depthM note wholeRadius by at removes corrects
      reason holds decision decidedBy decidedAt decisionNote photos sentBy receivedAt`),
    rows,
  };
}

export function seedTable({ trial }: MissionSnapshot, t: Translator): FeatureTable {
  const later = new Set(trial?.foundLater);
  const caveats = trial ? trialCaveats(trial, t).join(' ') : '';
  const detected = (trial?.detected ?? []).map(({ seenBy, ...seed }) =>
    placed(seed, {
      ...seed,
      detected: true,
      detectedAtFirst: !later.has(seed.ref),
      caveats,
      seenBy: seenBy.join(' '),
    }),
  );
  const missed = (trial?.missed ?? []).map(({ coveredBy, nearest, ...seed }) =>
    placed(seed, {
      ...seed,
      detected: false,
      detectedAtFirst: false,
      caveats,
      coveredBy: coveredBy.join(' '),
      nearestM: nearest?.distanceM,
    }),
  );
  return {
    columns: columnsNamed(`ref lat lon mgrs model depthM detected targetId errorM seenBy dismissed
      recovered cause coveredBy nearestM detectedAtFirst caveats`),
    rows: () => [missed, detected],
  };
}

export function historyTable({ history }: MissionSnapshot, t: Translator): FeatureTable {
  return {
    columns: columnsNamed('at by action text note zoneId flightId targetId detectionId'),
    async *rows() {
      for await (const batch of history)
        yield batch.map((entry) => ({
          values: { ...entry, details: null, text: historySentence(entry, t) },
        }));
    },
  };
}

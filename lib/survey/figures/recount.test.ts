import { expect, test } from '@jest/globals';
import { sql } from 'drizzle-orm';
import fc from 'fast-check';
import { database } from '@/lib/db';
import { isAppError } from '@/lib/errors/app-error';
import { boundsOf } from '@/lib/geo/shape';
import { listDetections } from '@/lib/survey/detections/read';
import { storeImport } from '@/lib/survey/imports/store';
import { undoImport } from '@/lib/survey/imports/undo';
import { listMissions } from '@/lib/survey/missions/read';
import { updateMission } from '@/lib/survey/missions/write';
import { detectionStatuses } from '@/lib/records/vocabulary';
import { getZone } from '@/lib/survey/zones/read';
import { signOffZone } from '@/lib/survey/zones/sign-off';
import { updateZone } from '@/lib/survey/zones/write';
import { createPerson, describeOnDatabases } from '@/test-support/databases';
import { planSurvey, scan } from '@/test-support/survey';
import { updateDetection } from '@/test-support/verdicts';
import { getSummary } from './summary';

const kinds = [
  'add',
  'add',
  'review',
  'review',
  'review',
  'review',
  'move',
  'zone',
  'scan',
  'scan',
  'sign',
  'sign',
  'reshape',
  'import',
  'undo',
  'advance',
];
const action = fc.record({
  kind: fc.constantFrom(...kinds),
  pick: fc.nat(99),
  x: fc.nat(3),
  y: fc.nat(3),
  status: fc.constantFrom(...detectionStatuses, 'DISMISSED'),
  share: fc.constantFrom(0.25, 0.5, 1, 1),
});

const isOpen = ({ status }) => status === 'UNREVIEWED' || status === 'CONFIRMED';
const sum = (items, value) => items.reduce((total, item) => total + value(item), 0);
const closeTo = (value) => (Number.isFinite(value) ? expect.closeTo(value, 6) : null);

function holds({ geometry }, { lat, lon }) {
  const { south, west, north, east } = boundsOf(geometry);
  return lat >= south && lat <= north && lon >= west && lon <= east;
}

describeOnDatabases('the figures', () => {
  test('equal a plain recount after any sequence of actions in two overlapping missions', async () => {
    const operator = await createPerson('operator');
    const seen = new Set();

    await fc.assert(
      fc.asyncProperty(
        fc.array(action, { minLength: 10, maxLength: 30, size: 'max' }),
        async (actions) => {
          await (
            await database()
          ).execute(sql`truncate missions, detections, zone_detections cascade`);
          const first = await planSurvey(operator);
          const surveys = [first, await planSurvey(operator, first.origin)];
          const zoneIds = [await first.addZone(first.box(-0.5, -0.5, 1.5, 1.5))];
          const imported = [];
          const signed = new Set();
          let [detections, zones] = [[], []];

          for (const { kind, pick, x, y, status, share } of actions) {
            const survey = surveys[pick % 2];
            const [position, shape] = [
              survey.at(x, y),
              survey.box(x - 0.5, y - 0.5, x + 1.5, y + 1.5),
            ];
            const detection = detections[pick % detections.length];
            const zone = zoneIds[pick % zoneIds.length];
            const before = new Map(detections.map((item) => [item.id, item]));
            const steps = {
              add: () => survey.add({ ...position, ref: `R${pick % 3}` }),
              review: () =>
                detection && updateDetection(operator, detection.id, { status, note: 'Why' }),
              move: () => detection && updateDetection(operator, detection.id, position),
              zone: async () => zoneIds.push(await survey.addZone(shape)),
              scan: () => scan(operator, zone, share, 1 + x),
              sign: async () => signed.add((await signOffZone(operator, zone, {})).id),
              reshape: async () => {
                const { geometry } = await getZone(operator, zone);
                await updateZone(operator, zone, { geometry: shape });
                if (JSON.stringify(geometry) !== JSON.stringify(shape)) signed.delete(zone);
              },
              import: async () =>
                imported.push([
                  survey.id,
                  (
                    await storeImport(operator, survey.id, {
                      filename: 'a',
                      detections: [position, survey.at(y, x)],
                      zones: [],
                      skipped: [],
                      ignored: [],
                    })
                  ).id,
                ]),
              undo: () =>
                imported.length > 0 && undoImport(operator, ...imported[pick % imported.length]),
              advance: () =>
                updateMission(operator, survey.id, { status: x % 2 ? 'ACTIVE' : 'COMPLETE' }),
            };
            await Promise.resolve(steps[kind]()).catch(
              (error) => isAppError(error) || Promise.reject(error),
            );

            detections = (
              await Promise.all(surveys.map(({ id }) => listDetections(operator, id)))
            ).flatMap(({ items }) => items);
            zones = await Promise.all(zoneIds.map((id) => getZone(operator, id)));
            const disturbed = detections.flatMap((now) => {
              const old = before.get(now.id);
              if (old && (old.lat !== now.lat || old.lon !== now.lon)) return [old, now];
              return !old || (old.status !== now.status && now.status === 'UNREVIEWED')
                ? [now]
                : [];
            });
            for (const each of zones) {
              if (disturbed.some((item) => holds(each, item))) signed.delete(each.id);
              const threat = detections.some((item) => isOpen(item) && holds(each, item));
              expect(each.status).toBe(
                threat ? 'THREAT' : signed.has(each.id) ? 'CLEAR' : 'SCANNING',
              );
              seen.add(each.status);
            }
          }

          const having = (...statuses) =>
            detections.filter(({ status }) => statuses.includes(status)).length;
          const reviewed = having('CONFIRMED', 'REMOVED', 'DISMISSED');
          const scans = zones.flatMap((zone) => zone.scans);
          const scanned = zones.every(({ scannedShare }) => scannedShare === 1);
          const progress = (some) =>
            closeTo(
              sum(some, (zone) => zone.areaM2 * zone.scannedShare) /
                sum(some, (zone) => zone.areaM2),
            );
          expect(await getSummary(operator)).toMatchObject({
            activeDetections: detections.filter(isOpen).length,
            threatLevel: having('CONFIRMED')
              ? 'HIGH'
              : having('UNREVIEWED')
                ? 'MEDIUM'
                : scanned
                  ? 'LOW'
                  : 'UNKNOWN',
            detectionAccuracy: reviewed
              ? { reviewed, value: closeTo(having('CONFIRMED', 'REMOVED') / reviewed) }
              : null,
            falsePositives: closeTo(having('DISMISSED') / reviewed),
            progress: progress(zones),
            coverageRateKm2PerHour: closeTo(
              sum(scans, (each) => each.areaM2 / 1e6) /
                sum(
                  scans,
                  (each) => (Date.parse(each.endedAt) - Date.parse(each.startedAt)) / 3_600_000,
                ),
            ),
          });
          for (const mission of await listMissions(operator)) {
            const own = detections.filter(({ missionId }) => missionId === mission.id);
            expect(mission).toMatchObject({
              threats: own.filter(isOpen).length,
              progress: progress(zones.filter(({ missionId }) => missionId === mission.id)),
            });
            expect(
              mission.status === 'COMPLETE' && own.some(({ status }) => status === 'UNREVIEWED'),
            ).toBe(false);
          }
        },
      ),
      { seed: 20260403, numRuns: 10 },
    );
    expect([...seen].sort()).toEqual(['CLEAR', 'SCANNING', 'THREAT']);
  });
});

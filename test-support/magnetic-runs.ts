import { movedBy } from '@/lib/geo/offset';
import type { Position } from '@/lib/geo/position';
import { logCsv, simulateReadings } from '@/lib/magnetic/simulate';
import { waitFor } from './wait';

export const magnetometer = { sensor: 'magnetometer', swathM: 2.4, accuracyM: 0.3, maxHeightM: 2 };

/** Where the log's items lie, strongest first. */
export function buriedBeside(corner: Position) {
  return [5, 12, 19].map((eastM, index) => ({
    ...movedBy(corner, eastM, index % 2 ? 9 : 3),
    ...{ depthM: 0.3, momentAm2: 2 / 2 ** index },
  }));
}

/** The log of six lines over 24 m by 12 m, north-east of the corner. */
export function smallMagneticLog(corner: Position, seed = 1) {
  const path = [1, 3, 5, 7, 9, 11].flatMap((northM, line) =>
    (line % 2 ? [27, -3] : [-3, 27]).map((eastM, end) => ({
      ...movedBy(corner, eastM, northM),
      ...{ timeS: 11 * line + 10 * end, heightM: 1 },
    })),
  );
  const date = new Date('2026-05-12T07:30:00Z');
  return logCsv(simulateReadings({ seed, path, date, items: buriedBeside(corner) }).readings);
}

/** Through a server's API: a new flight whose run has ended and is accepted. Gives the run's id. */
export async function acceptedRun(api, missionId: string, corner: Position) {
  const { id: flight } = await api('POST', `/missions/${missionId}/flights`, magnetometer);
  await api('PUT', `/flights/${flight}/track`, smallMagneticLog(corner));
  const { id } = await api('POST', `/flights/${flight}/magnetic-runs`, {});
  const hasEnded = async () => (await api('GET', `/magnetic-runs/${id}`)).jobId === null;
  await waitFor('the run', hasEnded, 60_000);
  await api('POST', `/magnetic-runs/${id}/accept`, {});
  return id;
}

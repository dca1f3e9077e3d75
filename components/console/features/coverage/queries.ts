import { useApiQuery, type QueryResult } from '@/components/console/kit/data/use-api-query';
import type { GapName } from '@/components/console/kit/map/gap-id';
import { useWorkspace } from '@/components/console/workspace/context';
import type { Answer } from '@/lib/api/client';
import { sensors, type Sensor } from '@/lib/records/flight-vocabulary';

/** The one sensor that the Fly stage has been narrowed to, if any. */
export function useShownSensor(): Sensor | undefined {
  const { address, stage } = useWorkspace();
  return sensors.find((sensor) => stage === 'fly' && sensor === address.get('flown'));
}

/** A gap with its outline. `data` is null once there is no such gap. */
export function useGap(
  name: GapName | null,
): Pick<
  QueryResult<Answer<'GET /zones/{id}/coverage'>['sensors'][number]['gaps'][number] | null>,
  'data' | 'error'
> {
  const { data, error } = useApiQuery(
    'GET /zones/{id}/coverage',
    name && { params: { id: name.zoneId }, query: { sensor: name.sensor, rank: name.rank } },
  );
  return { data: data && (data.sensors.flatMap(({ gaps }) => gaps)[0] ?? null), error };
}

import { isAdmin, isStaff, type Actor } from '@/lib/access/actor';
import { readSnapshot } from '@/lib/db/snapshot';
import { isAppError } from '@/lib/errors/app-error';
import { worded } from '@/lib/errors/describe';
import { checkInput } from '@/lib/errors/parse-input';
import type { Worded } from '@/lib/errors/phrase';
import type { Locale } from '@/lib/i18n/routing';
import { formatId } from '@/lib/records/ids';
import { limitNames, targetSorts, type TargetSort } from '@/lib/records/measures';
import {
  detectionFilters,
  detectionQuery,
  type DetectionFilters,
  type DetectionPage,
} from '@/lib/records/schemas/detection';
import type { Mission } from '@/lib/records/schemas/mission';
import type { Summary } from '@/lib/records/schemas/summary';
import { isCursorFor, type TargetPage } from '@/lib/records/schemas/target';
import type { Zone } from '@/lib/records/schemas/zone';
import { listDetections } from '@/lib/survey/features/detections/read';
import { getMissionWithContact } from '@/lib/survey/features/missions/contact';
import { listTargets } from '@/lib/survey/features/targets/read';
import { listZones } from '@/lib/survey/features/zones/read';
import { requireZone } from '@/lib/survey/store/permissions';
import { getSummary } from './summary';

/** All that a mission's page draws, but for the map's records, which follow the map's view. */
export interface MissionView {
  mission: Mission;
  summary: Summary;
  zones: Zone[];
  filters: DetectionFilters;
  kind: 'targets' | 'detections';
  page: Worded<TargetPage> | DetectionPage;
  sort: TargetSort | undefined;
  cursor: string | undefined;
  /** The filters in the address that were left out. */
  ignored: Record<string, string>;
  canChange: boolean;
  canShare: boolean;
}

const LIST_PARAMETERS = ['status', 'category', 'zone', 'q', ...limitNames, 'sort', 'cursor'];

async function readMissionView(
  actor: Actor,
  id: string,
  address: Record<string, unknown>,
  locale: Locale,
): Promise<MissionView> {
  const mission = await getMissionWithContact(actor, id);
  const zones = await listZones(actor, id);
  // It may be another mission's zone, which this mission's detections lie in.
  const zone = await requireZone(actor, String(address.zone), 'read').then(
    (row) => formatId('zone', row.id),
    (error: unknown) =>
      isAppError(error) && error.status === 404 ? undefined : Promise.reject(error),
  );
  const kind = address.tab === 'detections' ? 'detections' : 'targets';
  const sort = targetSorts.find((known) => known === address.sort);
  const isUsable = (name: string, value: unknown): boolean =>
    name === 'cursor' && kind === 'targets'
      ? typeof value === 'string' && isCursorFor(sort ?? 'priority', value)
      : !checkInput(detectionQuery, { [name]: value }).fields;
  const asked: Record<string, unknown> = { ...address, zone, sort };
  const query = Object.fromEntries(
    LIST_PARAMETERS.filter((name) => asked[name] && isUsable(name, asked[name])).map((name) => [
      name,
      asked[name],
    ]),
  );
  const page =
    kind === 'targets'
      ? worded(await listTargets(actor, id, query), locale)
      : await listDetections(actor, id, query);
  const summary = await getSummary(actor, { mission: id });

  return {
    mission,
    summary,
    zones,
    filters: detectionFilters.parse(query),
    kind,
    page,
    sort,
    cursor: query.cursor?.toString(),
    ignored: Object.fromEntries(
      LIST_PARAMETERS.filter((name) => address[name] && !query[name]).map((name) => [
        name,
        String([address[name]].flat()[0]),
      ]),
    ),
    canChange: isStaff(actor),
    canShare: isAdmin(actor),
  };
}

/** A filter in the address that makes no sense is left out, which shows more and never less. */
export function getMissionView(
  actor: Actor,
  id: string,
  address: Record<string, unknown>,
  locale: Locale,
): Promise<MissionView> {
  return readSnapshot(() => readMissionView(actor, id, address, locale), {
    mayBeLong: Boolean(address.q),
  });
}

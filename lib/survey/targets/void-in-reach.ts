import { zones } from '@/lib/db/schema/survey';
import { widened } from '@/lib/geo/offset';
import { boxAround } from '@/lib/geo/position';
import { isOpen } from '@/lib/records/vocabulary';
import { isAnyOf } from '@/lib/survey/bulk';
import type { Change } from '@/lib/survey/change';
import type { TargetRow } from '@/lib/survey/permissions';
import { voidSignOffs } from '@/lib/survey/zones/sign-off';
import { signedZonesNear } from '@/lib/survey/zones/signed';
import { reaching } from './reach';

export type SavedCircle = Pick<TargetRow, 'lat' | 'lon' | 'searchRadiusM' | 'status'>;

/** Voids the sign-off of each zone, of any mission, that one of these targets now stops. */
export async function voidZonesInReach(change: Change, saved: SavedCircle[]): Promise<void> {
  const open = saved.filter(({ status }) => isOpen(status));
  if (open.length === 0) return;
  const widestM = open.reduce((widest, { searchRadiusM }) => Math.max(widest, searchRadiusM), 0);
  const signed = await signedZonesNear(change.tx, widened(boxAround(open), widestM));
  const reached: number[] = [];
  for (const zone of signed) if ((await reaching(zone, open, 1)).length > 0) reached.push(zone.id);
  if (reached.length > 0) await voidSignOffs(change, isAnyOf(zones.id, reached), 'detection');
}

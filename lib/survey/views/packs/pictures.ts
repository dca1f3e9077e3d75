import type { Database } from '@/lib/db';
import { homeOf } from '@/lib/records/finding-facts';
import { idNumber } from '@/lib/records/ids';
import { pictureSideM } from '@/lib/records/layer-vocabulary';
import {
  MOST_FINDS,
  reportPictureLimits,
  type ReportContents,
  type ReportPicture,
  type ReportPictures,
} from '@/lib/report/contents';
import { carriedPicture, layerSearch, type Circle } from '@/lib/survey/store/carried-pictures';
import { readyLayersOf } from '@/lib/survey/store/layers';
import { presentTargets } from '@/lib/survey/store/targets';

/** A detection has no search circle, so its picture shows as much as one of this radius would. */
const ROUND_DETECTION_M = 3;

type Place = Circle & { id: string; hasCircle: boolean };

/** Hazards and finds take turns, so that neither list uses up the other's share. */
async function placesOf(db: Database, { of, hazards, finds }: ReportContents): Promise<Place[]> {
  const hasCircle = of === 'targets';
  const open = hazards.map(({ id, lat, lon, attributes }) => ({
    ...{ id, lat, lon, hasCircle },
    searchRadiusM: hasCircle ? Number(attributes.searchRadiusM) : ROUND_DETECTION_M,
  }));
  const homes = finds.slice(0, MOST_FINDS).map(homeOf);
  const targets = await presentTargets(
    db,
    homes.map((id) => idNumber('target', id)),
  );
  const dug = homes.flatMap((id) => {
    const target = targets.get(idNumber('target', id));
    return target ? { ...target, id, hasCircle: true } : [];
  });
  const inTurn = Array.from({ length: Math.max(open.length, dug.length) }, (_, index) =>
    [open[index], dug[index]].flatMap((place) => place ?? []),
  );
  return [...new Map(inTurn.flat().map((place) => [place.id, place])).values()];
}

export type DrawPictures = () => Promise<ReportPictures | undefined>;

/** Call it inside the report's snapshot. Call what it returns after that, so that drawing holds nobody up. */
export async function planPictures(
  db: Database,
  missionId: number,
  contents: () => Promise<ReportContents>,
): Promise<DrawPictures> {
  const rows = new Map((await readyLayersOf(db, missionId)).map((row) => [row.id, row]));
  if (rows.size === 0) return async () => undefined;
  const { places, perPlace, bytesEach } = reportPictureLimits;
  const layersAt = await layerSearch(db, missionId, perPlace);
  const all = await placesOf(db, await contents());

  return async () => {
    const shown = all
      .map((place) => ({ place, layers: layersAt(place) }))
      .filter(({ layers }) => layers.length > 0);
    const byId = new Map<string, ReportPicture[]>();
    for (const { place, layers } of shown.slice(0, places)) {
      const pictures: ReportPicture[] = [];
      for (const { id, sensor } of layers) {
        const row = rows.get(id);
        const drawn = row && (await carriedPicture(row, place, bytesEach));
        if (!drawn) continue;
        pictures.push({
          sensor,
          sideM: pictureSideM(place.searchRadiusM),
          searchRadiusM: place.hasCircle ? place.searchRadiusM : null,
          src: `data:${drawn.contentType};base64,${Buffer.from(drawn.bytes).toString('base64')}`,
        });
      }
      byId.set(place.id, pictures);
    }
    return { byId, leftOut: shown.length - byId.size };
  };
}

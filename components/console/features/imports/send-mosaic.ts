import type { noProgress } from '@/components/console/kit/files/send-file';
import { ApiError, isPassing, type Api } from '@/lib/api/client';
import { startsAsTiff } from '@/lib/records/layer-vocabulary';
import type { Layer } from '@/lib/records/schemas/layer';
import { flightName } from './destinations';
import { NO_FLIGHT, type DroppedFile } from './dropped-file';

/** A mosaic is known here, since it may be larger than any file that the server identifies. */
export function isTiff(file: File): Promise<boolean> {
  return file
    .slice(0, 4)
    .arrayBuffer()
    .then(
      (head) => startsAsTiff(new Uint8Array(head)),
      () => false,
    );
}

/** Sends a GeoTIFF as a layer. A flight that is made for it goes again if the file is refused. */
export async function sendMosaic(
  api: Api,
  missionId: string,
  { sender }: DroppedFile,
  { flight, answers, key }: NonNullable<DroppedFile['log']>,
  watch: typeof noProgress,
): Promise<Layer> {
  const params = { id: missionId };
  const filename = sender.file.name;
  const layer = await sender.send(api, watch, async ({ upload, body }) => {
    const isNew = typeof flight !== 'string';
    const made = isNew && { ...flight, name: flightName(filename) };
    const { id } = made
      ? await api('POST /missions/{id}/flights', { params, body: made, idempotencyKey: key })
      : { id: String(flight) };
    const query = { upload, filename, crs: answers.crs, flight: id === NO_FLIGHT ? undefined : id };
    try {
      return await api('POST /missions/{id}/layers', { params, query, body });
    } catch (error) {
      if (isNew && error instanceof ApiError && !isPassing(error))
        await api('DELETE /flights/{id}', { params: { id }, body: {} });
      throw error;
    }
  });
  sender.release(api);
  return layer;
}

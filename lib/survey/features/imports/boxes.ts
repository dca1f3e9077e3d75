import type { Actor } from '@/lib/access/actor';
import { database } from '@/lib/db';
import { AppError, isAppError } from '@/lib/errors/app-error';
import type { PlacedMosaic } from '@/lib/formats/boxes/read-boxes';
import { excerpt } from '@/lib/formats/storable';
import { pixelPlacer } from '@/lib/imagery/raster';
import { formatId } from '@/lib/records/ids';
import { assertPicture, pyramidOf, readyLayersOf, requireLayer } from '@/lib/survey/store/layers';
import type { MissionRow } from '@/lib/survey/store/permissions';

const LAYERS_NAMED = 20;

interface LayerForBoxes {
  id: number;
  flight?: string;
  mosaic: PlacedMosaic;
}

/** The prepared layer that an import names. A flight that it names too must be the layer's. */
export async function layerForBoxes(
  actor: Actor,
  mission: MissionRow,
  layerId: string,
  statedFlight?: string,
): Promise<LayerForBoxes> {
  const layer = await requireLayer(actor, layerId, 'change');
  assertPicture(layer);
  const values = { layer: formatId('layer', layer.id) };
  if (layer.missionId !== mission.id)
    throw new AppError('invalid', { key: 'boxes.layerElsewhere', values });
  const flight = layer.flightId === null ? undefined : formatId('flight', layer.flightId);
  if (statedFlight && statedFlight !== flight)
    throw new AppError('invalid', { key: 'boxes.otherFlight', values });
  const { raster } = pyramidOf(layer);
  const all = await readyLayersOf(await database(), mission.id);
  const otherFilenames = all.filter(({ id }) => id !== layer.id).map(({ filename }) => filename);
  const mosaic = {
    ...raster,
    filename: layer.filename,
    otherFilenames,
    place: pixelPlacer(raster),
  };
  return { id: layer.id, flight, mosaic };
}

/** Throws the error again. The question for boxes that came with no layer then names the mission's. */
export async function namingLayers(missionId: number, error: unknown): Promise<never> {
  if (!isAppError(error) || error.code !== 'layer-needed') throw error;
  const found = await readyLayersOf(await database(), missionId);
  const choices = found.map(({ id, filename }) => ({ id: formatId('layer', id), filename }));
  const names = choices.slice(-LAYERS_NAMED).map((one) => `${one.id} (${excerpt(one.filename)})`);
  throw new AppError('layer-needed', {
    key: choices.length > 0 ? 'boxes.whichLayer' : 'boxes.noLayers',
    values: { names: names.join(', ') },
    details: { choices },
  });
}

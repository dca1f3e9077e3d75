// Pixels could pass for coordinates, so every reader of positions first makes sure that it has no boxes.
import { AppError } from '@/lib/errors/app-error';
import { excerpt } from '@/lib/formats/storable';
import type { Row } from '@/lib/formats/table/row';
import type { MissionArea } from '@/lib/records/mission-area';
import { isCameraFile } from '@/lib/records/layer-vocabulary';
import type { NamedImage } from './box';
import { cocoBoxes } from './coco';
import { boxHeader, tableBoxes } from './table';
import { isYolo } from './yolo';

function refuse(images: NamedImage[]): never {
  const [first, ...others] = images;
  const photo = images.find(({ name }) => isCameraFile(name));
  if (photo) throw new AppError('boxes-on-photos', { values: { image: excerpt(photo.name) } });
  const image = first && others.length === 0 ? first.name.slice(-255) : undefined;
  throw new AppError('layer-needed', { details: { image } });
}

export function refuseBoxesInJson(json: unknown): void {
  const list = cocoBoxes(json);
  if (list) refuse(list.images);
}

export function refuseBoxesInTable(firstRows: Row[], mission: MissionArea): void {
  const header = boxHeader(firstRows, mission);
  if (header && !header.hasPositions) refuse(tableBoxes(firstRows, header, 'corner').images);
  if (isYolo(firstRows)) refuse([]);
}

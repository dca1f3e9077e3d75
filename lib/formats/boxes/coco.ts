import { phrase } from '@/lib/errors/phrase';
import { isObject, type Values } from '@/lib/formats/storable';
import { areShares, edgesFrom, numberIn, type BoxList, type BoxRow, type NamedImage } from './box';

const objectsIn = (list: unknown): Values[] => (Array.isArray(list) ? list.filter(isObject) : []);

/** A GeoJSON feature may have a `bbox` too, and a row with a position of its own needs no layer. */
function isResult(item: unknown): boolean {
  if (!isObject(item) || ['geometry', 'lat', 'latitude'].some((name) => name in item)) return false;
  return 'bbox' in item && ('image_id' in item || 'category_id' in item);
}

function annotationsIn(json: unknown): unknown[] | undefined {
  if (Array.isArray(json)) return json.some(isResult) ? json : undefined;
  if (!isObject(json)) return undefined;
  const { annotations, images } = json;
  if (!Array.isArray(annotations)) return isResult(json) ? [json] : undefined;
  return Array.isArray(images) || annotations.some(isResult) ? annotations : undefined;
}

function imageFrom({ id, file_name: name, width, height }: Values): NamedImage {
  return {
    name: String(name ?? (Number.isNaN(numberIn(id)) ? (id ?? '') : `#${id}`)),
    width: numberIn(width) || undefined,
    height: numberIn(height) || undefined,
  };
}

/** COCO's annotations, or its bare list of results. Nothing for any other JSON. */
export function cocoBoxes(json: unknown): BoxList | undefined {
  const annotations = annotationsIn(json);
  if (!annotations) return undefined;
  const whole = isObject(json) ? json : {};
  const labels = new Map(objectsIn(whole.categories).map(({ id, name }) => [String(id), name]));
  const images = new Map(objectsIn(whole.images).map((one) => [String(one.id), imageFrom(one)]));

  const rows = annotations.map((annotation, index): BoxRow => {
    const item = isObject(annotation) ? annotation : {};
    const { bbox, image_id: id, category_id: category, file_name } = item;
    const key = String(id ?? images.keys().next().value);
    const image = images.get(key) ?? imageFrom({ id, file_name });
    if (isObject(annotation)) images.set(key, image);
    const numbers = Array.isArray(bbox) && bbox.length === 4 ? bbox.map(numberIn) : [];
    return {
      number: index + 1,
      image,
      edges: edgesFrom(numbers, 'corner') ?? phrase('boxes.badBbox'),
      label: labels.get(String(category)) ?? item.category_name ?? category,
      score: item.score ?? item.confidence ?? Object(item.attributes).score,
    };
  });
  return { images: [...images.values()], rows, unit: 'feature', inShares: areShares(rows) };
}

import type { Contents } from '@/lib/formats/contents';
import { emptyGeometry, pointGeometry, type Layer } from '@/lib/formats/layer';
import { isObject, type Values } from '@/lib/formats/storable';
import { type InputFile, type Reader } from './reader';
import { linesOf } from './text-feed';

const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

/** A waypoint is where the drone is to fly, and is listed as left out unless the sender insists. */
function addWaypoint(layer: Layer, number: number, pair: unknown[], contents: Contents): void {
  const [lat, lon] = pair.map(Number);
  // Commands such as "change speed" have no position.
  if (!lat || !lon) return;
  if (contents.options.as !== 'detections') contents.ignore('waypoint');
  else contents.add(layer, number, {}, pointGeometry(lon, lat));
}

export function isPlanJson(json: unknown): json is Values {
  return isObject(json) && json.fileType === 'Plan' && isObject(json.mission);
}

/** QGroundControl's .plan. The outline of each survey in it is a zone. */
export function readPlanJson(
  plan: Values,
  { name, encoding }: InputFile,
  contents: Contents,
): void {
  const layer = contents.addLayer(name, 'plan', { encoding, isPlan: true });
  const items = listOf(isObject(plan.mission) && plan.mission.items).filter(isObject);
  for (const [index, { params, polygon }] of items.entries()) {
    addWaypoint(layer, index + 1, listOf(params).slice(4, 6), contents);
    const ring = listOf(polygon).map((corner) => listOf(corner).slice(0, 2).map(Number).reverse());
    if (ring.length > 0)
      contents.add(layer, index + 1, {}, { ...emptyGeometry(), parts: [[ring]] });
  }
}

/** The .waypoints file of Mission Planner and other MAVLink planners. */
function readWaypointList(file: InputFile, contents: Contents): void {
  const layer = contents.addLayer(file.name, 'plan', { encoding: file.encoding, isPlan: true });
  for (const [line, number] of linesOf(file.text)) {
    addWaypoint(layer, number, line.trim().split(/\s+/, 10).slice(8), contents);
  }
}

export const waypointListReader: Reader = {
  recognises: ({ text }) => /^QGC WPL \d/.test(text),
  read: (file, { contents }) => readWaypointList(file, contents),
};

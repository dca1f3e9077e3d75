import { phrase, type Phrase } from '@/lib/errors/phrase';
import { withinRadius } from '@/lib/geo/geodesic';
import { isOnEarth, type Position } from '@/lib/geo/position';
import { listedSystems } from '@/lib/geo/reference-systems';
import { systemByCode, wgs84, type ReferenceSystem } from '@/lib/geo/reproject';
import { closedRing, shapeFromParts, type Shape } from '@/lib/geo/shape';
import { shapeFault, shapeFaultPhrase } from '@/lib/geo/shape-fault';
import { outsideMission, type MissionArea } from '@/lib/records/mission-area';
import { firstPair, systemOf, type SystemChoice } from './choose-system';
import type { Feature, Layer } from './layer';
import { excerpt } from './storable';

export type Placed =
  { position: Position } | { shape: Shape } | { problem: Phrase; outside?: true };

interface Suggestion {
  crs: string;
  name: string;
  axes?: 'swapped';
}

const SAMPLE_SIZE = 40;

function sampleOf({ features }: Layer): number[][] {
  const pairs = features
    .filter(({ fixed }) => fixed !== 'system')
    .map(firstPair)
    .filter((pair) => pair !== undefined);
  const step = Math.ceil(pairs.length / SAMPLE_SIZE);
  return pairs.filter((_, index) => index % step === 0);
}

/** In a Gauss-Krüger table X is the northing, unless only X can be the easting. */
export function xIsNorth(
  layer: Layer,
  system: ReferenceSystem | null,
  sample?: number[][],
): boolean {
  const middle = system?.gaussKrugerEasting;
  if (!layer.table?.headedXY || middle === undefined) return false;
  const fits = (value = NaN): boolean => Math.abs(value - middle) < 500_000;
  const pairs = sample ?? sampleOf(layer);
  return pairs.filter(([x, y]) => fits(x) && !fits(y)).length * 2 <= pairs.length;
}

/** Turns a layer's features into positions and shapes on WGS 84 that lie in the mission. */
export function placer(
  layer: Layer,
  choice: SystemChoice,
  swapped: boolean,
  mission: MissionArea,
): (feature: Feature) => Placed {
  const whyOutside = outsideMission(mission);
  const exchanged = swapped !== xIsNorth(layer, choice.system);

  return (feature) => {
    const { problem, point, parts = [], fixed } = feature;
    if (problem) return { problem };
    const system = systemOf(feature, choice);
    let fault: Placed | undefined;
    const convert = ([x = NaN, y = NaN]: number[]): Position => {
      const position = exchanged && !fixed ? system.toPosition(y, x) : system.toPosition(x, y);
      if (fault) return position;
      const reason = isOnEarth(position)
        ? whyOutside(position)
        : phrase('row.offGrid', { text: excerpt(`${y} ${x}`), system: system.name });
      // A receiver without a fix writes zeros, which a mission as wide as a continent would take in.
      if (x === 0 && y === 0 && point && (reason || mission.radiusKm > 500))
        fault = { problem: phrase('row.zero') };
      else if (reason) fault = { problem: reason, outside: true };
      return position;
    };

    if (point) {
      const position = convert(point);
      return fault ?? { position };
    }
    const shape = shapeFromParts(
      parts.map((rings) => rings.map((ring) => closedRing(ring.map(convert)))),
    );
    return fault ?? { shape };
  };
}

/** The placed shape, or why it cannot be a zone. */
export async function validatedShape(shape: Shape): Promise<Placed> {
  const flaw = await shapeFault(shape);
  return flaw ? { problem: shapeFaultPhrase(flaw) } : { shape };
}

/** The systems in which most of a layer's numbers would land in the mission. */
export function suggestSystems(layer: Layer, mission: MissionArea): Suggestion[] {
  const sample = sampleOf(layer);
  const isInside = withinRadius(mission, mission.radiusKm * 1000);
  // These have no shift from WGS 84, and would only repeat its suggestions.
  const distinct = listedSystems.filter(
    ({ datum }) => !['ETRS89', 'SIRGAS', 'NAD83'].includes(datum),
  );
  const mentioned = layer.declared && 'datum' in layer.declared ? layer.declared.datum : undefined;
  distinct.sort((a, b) => Number(b.datum === mentioned) - Number(a.datum === mentioned));
  const found = distinct.flatMap(({ code, name }): Suggestion[] => {
    const system = systemByCode(code) ?? wgs84;
    const lands = (exchanged: boolean): boolean => {
      const positions = sample.map(([x = NaN, y = NaN]) =>
        exchanged ? system.toPosition(y, x) : system.toPosition(x, y),
      );
      return (
        positions.filter((position) => isOnEarth(position) && isInside(position)).length * 2 >
        sample.length
      );
    };
    const usual = xIsNorth(layer, system, sample);
    if (lands(usual)) return [{ crs: code, name }];
    return lands(!usual) ? [{ crs: code, name, axes: 'swapped' }] : [];
  });
  return found.slice(0, 12);
}

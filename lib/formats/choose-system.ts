import { phrase, type Phrase } from '@/lib/errors/phrase';
import { WGS84 } from '@/lib/geo/reference-systems';
import {
  prjName,
  systemByCode,
  systemFromPrj,
  wgs84,
  type ReferenceSystem,
} from '@/lib/geo/reproject';
import type { Contents } from './contents';
import { GRID_FROM, type Feature, type Layer } from './layer';
import { excerpt } from './storable';

/** How a layer's numbers become positions, or why they cannot yet. */
export interface SystemChoice {
  basis: 'chosen' | 'declared' | 'assumed';
  /** For the features that name no system of their own. */
  system: ReferenceSystem | null;
  doubt?: Phrase;
  /** The file names a datum that we cannot shift, so a system that seems to fit would be wrong. */
  unshiftable?: boolean;
}

export function firstPair({ point, parts }: Feature): number[] | undefined {
  return point ?? parts?.[0]?.[0]?.[0];
}

function movable(layer: Layer): Feature[] {
  return layer.features.filter((feature) => feature.fixed !== 'system' && firstPair(feature));
}

function areProjected(features: Feature[]): boolean {
  const isLarge = (feature: Feature): boolean => {
    const [x = 0, y = 0] = firstPair(feature) ?? [];
    return Math.max(Math.abs(x), Math.abs(y)) >= GRID_FROM;
  };
  return features.filter(isLarge).length * 2 > features.length;
}

function unshiftable(name: string): SystemChoice {
  return {
    basis: 'declared',
    system: null,
    unshiftable: true,
    doubt: phrase('file.crs.unshiftable', { name: excerpt(name) }),
  };
}

function ownSystem(layer: Layer): SystemChoice {
  const { declared } = layer;
  const features = movable(layer);
  if (declared && 'mention' in declared && layer.features.length > 0) {
    return {
      basis: 'assumed',
      system: null,
      unshiftable: !declared.datum,
      doubt: phrase(declared.datum ? 'file.crs.mentioned' : 'file.crs.unshiftable', {
        name: declared.mention,
        suggested: 'unsaid',
      }),
    };
  }
  const codes = [...new Set(features.map(({ crs }) => crs))].filter((code) => code !== undefined);
  const unknown = codes.find((code) => !systemByCode(code));
  if (unknown) return unshiftable(unknown);

  // Features that say WGS 84 and hold metres are as much in doubt as those that say nothing.
  const rest = features.filter(({ crs }) => crs === undefined || crs === WGS84);
  if (rest.length === 0)
    return { basis: 'declared', system: (codes[0] && systemByCode(codes[0])) || wgs84 };
  let system = wgs84;
  if (declared && !('mention' in declared)) {
    const found = 'wkt' in declared ? systemFromPrj(declared.wkt) : systemByCode(declared.code);
    if (!found) return unshiftable('wkt' in declared ? prjName(declared.wkt) : declared.code);
    system = found;
  }
  const projected = areProjected(rest);
  if (projected && !system.projected)
    return {
      basis: 'assumed',
      system: null,
      doubt: phrase('file.crs.missing', { suggested: 'unsaid' }),
    };
  // A title may name the survey's grid above a table that is in degrees.
  if (!projected && system.projected && layer.table && system.name.startsWith('WGS 84'))
    return { basis: 'assumed', system: wgs84 };
  const byFormat = layer.format === 'kml' || layer.format === 'gpx';
  return { basis: declared || codes.length > 0 || byFormat ? 'declared' : 'assumed', system };
}

function chosenSystem(code: string): SystemChoice {
  const system = systemByCode(code);
  return {
    basis: 'chosen',
    system,
    doubt: system ? undefined : phrase('file.crs.unknown', { name: excerpt(code) }),
  };
}

/**
 * A system chosen for the whole file goes to the layers that need one, so that it does not overrule
 * the others' own. Where none needs one, it overrules them all.
 */
export function chooseSystems(layers: Layer[], contents: Contents): SystemChoice[] {
  contents.requireChosenLayers();
  const { crs } = contents.options;
  const forAll = crs ? chosenSystem(crs) : null;
  const entries = layers.map((layer) => ({
    own: ownSystem(layer),
    chosen: contents.choiceFor(layer.name).crs,
    suited: forAll !== null && areProjected(movable(layer)) === forAll.system?.projected,
  }));
  const open = entries.filter(({ chosen }) => !chosen);
  const suited = open.filter((entry) => entry.suited);
  const takers = [suited.filter(({ own }) => own.basis === 'assumed'), suited, open].find(
    (group) => group.length > 0,
  );
  return entries.map((entry) => {
    if (entry.chosen) return chosenSystem(entry.chosen);
    return forAll && takers?.includes(entry) ? forAll : entry.own;
  });
}

/** The system that one feature's numbers are in. */
export function systemOf({ crs, fixed }: Feature, choice: SystemChoice): ReferenceSystem {
  if (fixed === 'system') return wgs84;
  return (crs && choice.basis !== 'chosen' ? systemByCode(crs) : choice.system) ?? wgs84;
}

/** What a datum shift or a coarse grid reference adds to the error of a feature's position. */
export function positionErrorM(feature: Feature, choice: SystemChoice): number {
  return feature.errorM ?? systemOf(feature, choice).shiftErrorM;
}

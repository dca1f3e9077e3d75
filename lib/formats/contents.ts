import { AppError } from '@/lib/errors/app-error';
import { phrase } from '@/lib/errors/phrase';
import type { MissionArea } from '@/lib/records/mission-area';
import type { Geometry, Layer } from './layer';
import { Budget } from './limits';
import type { LayerChoice, ReadOptions } from './options';
import { excerpt, storableText, valuesFrom, type Values } from './storable';
import type { IgnoredKind, LayerFormat } from '@/lib/records/file-vocabulary';

const NAMES_LISTED = 20;

/** The numbers that were written as part of a position, and are not the position. */
function withExtras(values: Values, elevation?: number, accuracyM?: number): Values {
  if (!elevation && !accuracyM) return values;
  const extras = Object.entries({ elevation, accuracy_m: accuracyM }).filter(([, value]) => value);
  return valuesFrom([...Object.entries(values), ...extras]);
}

/** All that the readers find in one file, counted against the limits as it comes in. */
export class Contents {
  readonly layers: Layer[] = [];
  readonly ignored = new Map<IgnoredKind, { count: number; names: string[] }>();
  /** The files of an archive that are named like photos, by path. */
  readonly pictures = new Map<string, Buffer>();
  private readonly namesMet = new Set<string>();

  constructor(
    readonly mission: MissionArea,
    readonly options: ReadOptions,
    readonly purpose: 'import' | 'track' = 'import',
    readonly budget = new Budget(),
  ) {}

  choiceFor(layerName: string): LayerChoice {
    const { layers = {} } = this.options;
    this.namesMet.add(layerName);
    return (Object.hasOwn(layers, layerName) && layers[layerName]) || {};
  }

  /** A choice for a layer whose name is misspelt would be dropped, and with it the layer's system or axes. */
  requireChosenLayers(): void {
    const known = new Set([...this.layers.map(({ name }) => name), ...this.namesMet]);
    const unknown = Object.keys(this.options.layers ?? {}).find((name) => !known.has(name));
    if (unknown === undefined) return;
    const names = [...known].slice(0, NAMES_LISTED).map((name) => `"${excerpt(name)}"`);
    const reason = phrase('field.notAmong', { names: names.join(', ') });
    throw new AppError('invalid', { fields: [{ path: `layers.${excerpt(unknown)}`, reason }] });
  }

  addLayer(name: string, format: LayerFormat, details: Partial<Layer> = {}): Layer {
    this.budget.spend('layers');
    const layer = { name: storableText(name), format, features: [], ...details };
    this.layers.push(layer);
    return layer;
  }

  ignore(kind: IgnoredKind, name?: unknown, count = 1): void {
    const group = this.ignored.get(kind) ?? { count: 0, names: [] };
    group.count += count;
    if (name && group.names.length < NAMES_LISTED) group.names.push(excerpt(name));
    this.ignored.set(kind, group);
  }

  /** Each point becomes a feature, and all the polygons together become one. */
  add(layer: Layer, number: number, values: Values, geometry: Geometry): void {
    const { points, parts, lines, crs, fixed, errorM, accuracyM } = geometry;
    const nothing = points.length + parts.length + lines === 0;
    const problem = geometry.problem ?? (nothing ? phrase('row.noPosition') : undefined);
    this.budget.spend('features', Math.max(1, points.length + Math.min(1, parts.length)));
    if (problem) {
      layer.features.push({ number, values, problem });
      return;
    }
    if (lines > 0) this.ignore('line', values.name);
    if (parts.length > 0) layer.features.push({ number, values, parts, crs, fixed });
    for (const point of points) {
      const all = withExtras(values, point[2], accuracyM);
      layer.features.push({ number, values: all, point, crs, fixed, errorM });
    }
  }
}

import { AppError } from '@/lib/errors/app-error';
import type { LayerReport } from '@/lib/records/schemas/import';
import type { SystemChoice } from './choose-system';
import type { Contents } from './contents';
import { needsColumns, type Layer } from './layer';
import type { ReadOptions } from './options';
import { suggestSystems, xIsNorth } from './place';

/** A layer, and how it is to be placed. */
export interface LayerReading {
  layer: Layer;
  choice: SystemChoice;
  axes: ReadOptions['axes'];
  report: LayerReport;
}

/** `fields` gives the names of the layer's values, and the columns that fields are read from. */
export function readingOf(
  layer: Layer,
  choice: SystemChoice,
  contents: Contents,
  fields: { names: string[]; columns: LayerReport['columns'] },
): LayerReading {
  const { axes = contents.options.axes, ignore = false } = contents.choiceFor(layer.name);
  const { system, basis } = choice;
  const { lat, lon, position } = layer.table?.columns ?? {};
  const report: LayerReport = {
    name: layer.name,
    format: layer.format,
    features: layer.features.length,
    ignored: ignore,
    encoding: layer.encoding ?? null,
    system: system && { crs: system.code, name: system.name, basis },
    doubt: choice.doubt ?? null,
    suggestions:
      system || choice.unshiftable || ignore ? [] : suggestSystems(layer, contents.mission),
    swapped: axes === 'swapped',
    headings: layer.table?.headings ?? fields.names,
    sample: layer.table?.sample ?? null,
    columns: {
      ...fields.columns,
      ...(xIsNorth(layer, system) ? { lat: lon, lon: lat } : { lat, lon }),
      position,
    },
    needs: ignore ? null : needsColumns(layer) ? 'columns' : system ? null : 'crs',
  };
  return { layer, choice, axes, report };
}

export function axesQuestion({ options }: Contents, layers: LayerReport[]): AppError {
  const key = options.axes === 'swapped' ? 'file.swappedBack' : undefined;
  return new AppError('axes-swapped', { key, details: { layers } });
}

function samplesOf({ headings, sample }: LayerReport): Record<string, string[]> {
  const valuesAt = (column: number): string[] => sample?.flatMap((row) => row[column] || []) ?? [];
  return Object.fromEntries(headings.map((heading, column) => [heading, valuesAt(column)]));
}

/** Refuses the file while a layer's columns or reference system are unknown. */
export function assertColumnsAndSystemKnown(readings: LayerReading[], layers: LayerReport[]): void {
  const unnamed = layers.find(({ needs }) => needs === 'columns');
  if (unnamed) {
    const key = unnamed.name ? 'file.sheetColumns' : undefined;
    throw new AppError('columns-needed', {
      key,
      values: { name: unnamed.name },
      details: { columns: unnamed.headings, samples: samplesOf(unnamed), layers },
    });
  }
  const { choice, report } = readings.find((reading) => reading.report.needs === 'crs') ?? {};
  if (choice?.doubt && report) {
    const { suggestions } = report;
    const values = {
      ...choice.doubt.values,
      suggested: suggestions.map(({ crs }) => crs).join(', ') || 'none',
    };
    throw new AppError('crs-needed', {
      key: choice.doubt.phrase,
      values,
      details: { suggestions, layers },
    });
  }
}

/** What a magnetic pick says of its item. All three are estimates. */
export const measureNames = ['amplitudeNt', 'depthM', 'momentAm2'] as const;
export type MeasureName = (typeof measureNames)[number];
export type Measures = Record<MeasureName, number | null>;

function strongestFirst(a: Partial<Measures>, b: Partial<Measures>): number {
  return (
    (b.amplitudeNt ?? -1) - (a.amplitudeNt ?? -1) ||
    (b.momentAm2 ?? -1) - (a.momentAm2 ?? -1) ||
    (a.depthM ?? Number.MAX_VALUE) - (b.depthM ?? Number.MAX_VALUE)
  );
}

/** A target has the values of its strongest pick. One that this pick lacks comes from the next. */
export function measuresOf(picks: readonly Partial<Measures>[]): Measures {
  const measures: Measures = { amplitudeNt: null, depthM: null, momentAm2: null };
  for (const pick of picks.length > 1 ? picks.toSorted(strongestFirst) : picks) {
    measures.amplitudeNt ??= pick.amplitudeNt ?? null;
    measures.depthM ??= pick.depthM ?? null;
    measures.momentAm2 ??= pick.momentAm2 ?? null;
  }
  return measures;
}

/** A fit is good to a few percent at best, so more digits would only mislead. */
export function roundedSize(value: number): number {
  return value >= 100 ? Math.round(value) : Number(value.toPrecision(value >= 10 ? 3 : 2));
}

/** The filters by least or most of a measure. A record that lacks the measure meets neither. */
export const measureLimits = {
  amplitudeNt: ['minAmplitudeNt', 'maxAmplitudeNt'],
  depthM: ['minDepthM', 'maxDepthM'],
  momentAm2: ['minMomentAm2', 'maxMomentAm2'],
} as const;
export const limitNames = Object.values(measureLimits).flat();
export type Limits = Partial<Record<(typeof limitNames)[number], number>>;

export function hasLimits(filters: Limits): boolean {
  return limitNames.some((name) => filters[name] !== undefined);
}

export const targetSorts = ['priority', 'amplitude', 'depth', 'moment'] as const;
export type TargetSort = (typeof targetSorts)[number];

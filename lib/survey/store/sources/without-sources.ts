import type { DetectionRow } from '@/lib/survey/store/permissions';
import {
  correctedNames,
  pickValues,
  withValues,
  type Stated,
  type ValuesByName,
} from '@/lib/survey/store/stated-values';

export type ApiSource = NonNullable<DetectionRow['alsoReportedAs']>;

// A detection or zone can have several sources: the import that added it, later imports that
// repeated or corrected it, and the API. This works out what is left when some of them are undone.

/** What a later import said of the record: a row of `import_repeats`, with that import's flight. */
export interface LaterRow {
  importId: number;
  flightId: number | null;
  reported: Stated | null;
  replaced: ValuesByName | null;
  edits: number | null;
}

export interface Sourced {
  id: number;
  /** The import that added it, and that import's flight. Null if a person or the API added it. */
  owner: { importId: number; flightId: number | null } | null;
  /** Oldest first. */
  later: LaterRow[];
  api: ApiSource;
  flightId: number | null;
  current: Stated;
  first: Stated | null;
  /** How many times people have worked on it. */
  edits: number;
}

/** The sources that are undone: imports, and all that the API sent for one flight. */
export interface Undone {
  importIds: number[];
  flightId?: number;
}

/** Takes the values of each correction in turn, and notes anew what each one replaced. */
function replay(record: Sourced, from: number): Sourced {
  let { current } = record;
  const fromFiles: string[] = [];
  const later = record.later.map((row, index) => {
    let { replaced } = row;
    if (replaced && index >= from) {
      const stated = row.reported ?? record.first ?? record.current;
      const names = correctedNames(stated, { current, first: record.first, fromFiles });
      replaced = pickValues(current, names);
      current = withValues(current, pickValues(stated, names));
    }
    fromFiles.push(...Object.keys(replaced ?? {}));
    return { ...row, replaced };
  });
  return { ...record, current, later };
}

function rewound(current: Stated, later: LaterRow[]): Stated {
  return later.reduceRight((values, { replaced }) => withValues(values, replaced ?? {}), current);
}

/** The record as its oldest remaining source would have added it, or null if none remains. */
function handedOver(record: Sourced, remaining: LaterRow[]): Sourced | null {
  const original = rewound(record.current, record.later);
  const [heir, ...later] = remaining.map((row) => ({ ...row, reported: row.reported ?? original }));
  if (!heir && record.api.flightIds.length === 0) return null;
  const first = heir?.reported ?? record.api.values ?? original;
  const owner = heir ? { importId: heir.importId, flightId: heir.flightId } : null;
  return replay({ ...record, owner, later, first, current: first }, 0);
}

/**
 * The record as if the undone sources had never reported it. Null if they were its only ones, and
 * 'worked-on' if that would change what a person has since relied on.
 */
export function withoutSources(before: Sourced, undone: Undone): Sourced | null | 'worked-on' {
  const isUndone = ({ importId }: { importId: number }): boolean =>
    undone.importIds.includes(importId);
  const flightIds = before.api.flightIds.filter((id) => id !== undone.flightId);
  const record = { ...before, api: { ...before.api, flightIds } };
  const remaining = (rows: LaterRow[]): LaterRow[] => rows.filter((row) => !isUndone(row));

  let after: Sourced | null = { ...record, later: remaining(record.later) };
  const correction = record.later.find(
    (row) => isUndone(row) && Object.keys(row.replaced ?? {}).length > 0,
  );
  const addedViaFlight =
    undone.flightId !== undefined && before.api.flightIds[0] === undone.flightId;
  if (record.owner ? isUndone(record.owner) : addedViaFlight) {
    if (record.edits > 0) return 'worked-on';
    after = handedOver(record, after.later);
  } else if (correction) {
    if (record.edits > (correction.edits ?? 0)) return 'worked-on';
    const at = record.later.indexOf(correction);
    const current = rewound(record.current, record.later.slice(at));
    after = replay({ ...after, current }, remaining(record.later.slice(0, at)).length);
  }
  if (!after) return null;

  const flights = [after.owner, ...after.later].map((source) => source?.flightId);
  if (record.flightId === null || [...flights, ...flightIds].includes(record.flightId))
    return after;
  return record.edits > 0 ? 'worked-on' : { ...after, flightId: null };
}

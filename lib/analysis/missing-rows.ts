/** What one file, or all of a program's requests, reported. A row with no ref has ''. */
export interface ResultsSource {
  /** The refs of the detections that it added or repeated, by their ids. */
  good: ReadonlyMap<number, string>;
  /** The refs of the rows that it skipped. */
  skipped: string[];
  /** How many rows the file had in all. Null for a program's requests. */
  rows: number | null;
}

interface Row {
  ref: string;
  place: number;
}

/** Takes one of `wanted` away for each of `found` with its ref, and returns what is left of both. */
function pairOff(wanted: Row[], found: string[]): [wanted: Row[], spare: number] {
  const counts = new Map<string, number>();
  for (const ref of found) counts.set(ref, (counts.get(ref) ?? 0) + 1);
  const left = wanted.filter(({ ref }) => {
    const count = ref ? (counts.get(ref) ?? 0) : 0;
    if (count > 0) counts.set(ref, count - 1);
    return count === 0;
  });
  return [left, found.length - (wanted.length - left.length)];
}

/**
 * The places, among a file's skipped rows, of those that no other source has brought. In doubt a row is missing.
 *
 * - A file with all the same good rows, and as many rows in all, is the same file mended. It stands for
 *   the rows that have no ref too, and a later one takes over those that it still skips.
 * - Any other source brings a row by its ref, unless it uses the file's refs for other things, as
 *   when both count from 1.
 *
 * `sources` are oldest first, and `file` is one of them.
 */
export function missingRows(file: ResultsSource, sources: ResultsSource[]): number[] {
  const ownRefs = new Set(file.good.values());
  const counted = new Set(file.good.keys());
  let missing = file.skipped.map((ref, place): Row => ({ ref, place }));

  for (const [index, other] of sources.entries()) {
    if (other === file) continue;
    const fresh = [...other.good].filter(([id]) => !counted.has(id));
    const refs = fresh.map(([, ref]) => ref);
    const isMended =
      other.rows === file.rows && [...file.good.keys()].every((id) => other.good.has(id));
    if (!isMended && refs.some((ref) => ref && ownRefs.has(ref))) continue;

    const takesOver = isMended && index > sources.indexOf(file);
    const [left, spare] = pairOff(missing, takesOver ? [...refs, ...other.skipped] : refs);
    const unnamed = left.filter(({ ref }) => !ref);
    missing = isMended ? [...left.filter(({ ref }) => ref), ...unnamed.slice(spare)] : left;
    for (const [id] of fresh) counted.add(id);
  }
  return missing.map(({ place }) => place).sort((a, b) => a - b);
}

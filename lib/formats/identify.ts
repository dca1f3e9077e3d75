import { buffer } from 'node:stream/consumers';
import { isAppError } from '@/lib/errors/app-error';
import type { MissionArea } from '@/lib/records/mission-area';
import { Contents } from './contents';
import { needsColumns } from './layer';
import { readUnlessDigList, type DigCheck } from '@/lib/formats/read/dig-signs';
import type { ByteSource } from '@/lib/formats/read/stream';
import { featureRows } from '@/lib/formats/table/read-body';
import type { FileKind } from '@/lib/records/file-vocabulary';
import { startsAsTiff } from '@/lib/records/layer-vocabulary';
import { judgeLayers, type Verdict } from './track/judge-layers';

export interface Identity {
  /** `unknown` is a file that may be either of two things, or cannot be read without a question. */
  kind: FileKind | 'unknown';
  /** For boxes: the one image that the file names. */
  image?: string;
  /** Whether it holds outlines, which an import would make zones of. */
  hasZones: boolean;
  /** Whether it holds points that may be finds. Beside a log, those are the flight's results. */
  hasFinds: boolean;
  /** Set for a track with no instrument's columns, which a row of mines can look like. */
  isBare?: true;
}

function kindOf({ layers }: Contents, verdicts: Verdict[], hasZones: boolean): Identity['kind'] {
  const [log, plan, finds] = (['log', 'plan', 'finds'] as const).map((wanted) =>
    verdicts.find(({ kind }) => kind === wanted),
  );
  if (log) return log.inDoubt ? 'unknown' : 'track';
  if (finds) return finds.inDoubt ? 'unknown' : 'results';
  if (plan || layers.some(({ isPlan }) => isPlan)) return 'plan';
  if (layers.some(({ path }) => path?.kind === 'track')) return 'track';
  if (layers.some(needsColumns)) return 'unknown';
  if (hasZones) return 'zones';
  // A table with headings and no rows says that nothing was found.
  return layers.some(({ table }) => table) ? 'results' : 'unknown';
}

/**
 * What a file is, by the tests that make an import refuse a log, and a track refuse a list of finds.
 * Of a source, no more rows are read than an import may have.
 */
export async function identifyFile(
  file: Buffer | ByteSource,
  mission: MissionArea,
  digCheck?: DigCheck,
): Promise<Identity> {
  const head = 'read' in file ? await buffer(file.read(0, Math.min(4, file.sizeBytes))) : file;
  if (startsAsTiff(head)) return { kind: 'mosaic', hasZones: false, hasFinds: false };
  const contents = new Contents(mission, { skipBad: true });
  try {
    await readUnlessDigList(file, contents, featureRows, digCheck);
  } catch (error) {
    if (!isAppError(error) || ['dig-sheet', 'boxes-on-photos'].includes(error.code)) throw error;
    if (error.code === 'layer-needed') {
      const image = error.particulars.details?.image as string | undefined;
      return { kind: 'boxes', hasZones: false, hasFinds: false, ...(image && { image }) };
    }
    // A log may have more rows than an import, and its first rows tell what it is.
    if (error.code !== 'too-large') return { kind: 'unknown', hasZones: false, hasFinds: false };
  }
  const verdicts = [...judgeLayers(contents).values()];
  const hasZones = contents.layers.some(({ features }) => features.some(({ parts }) => parts));
  const hasFinds = verdicts.some(({ kind, inDoubt }) => kind === 'finds' || inDoubt);
  const kind = kindOf(contents, verdicts, hasZones);
  const isBare = kind === 'track' && verdicts.some((verdict) => verdict.isBare);
  return { kind, hasZones, hasFinds, ...(isBare && { isBare }) };
}

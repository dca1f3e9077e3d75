import { isAppError } from '@/lib/errors/app-error';
import type { MissionArea } from '@/lib/records/mission-area';
import { Contents } from './contents';
import { needsColumns } from './layer';
import { readOtherFile, type DigCheck } from './read/other-file';
import { featureRows } from './table/feature-rows';
import { findLog } from './track/is-log';

export interface Identity {
  /** `unknown` is a file that cannot be read without a question, or at all. Sending it gives the reason. */
  kind: 'track' | 'results' | 'zones' | 'plan' | 'unknown';
  /** Whether it holds outlines, which an import would make zones of. */
  hasZones: boolean;
  /** Whether it holds points that look like finds. Beside a log, those are the flight's results. */
  hasFinds: boolean;
}

/** What a file is, by the tests that make an import refuse a log, and a track refuse a list of finds. */
export async function identifyFile(
  file: Buffer,
  mission: MissionArea,
  digCheck?: DigCheck,
): Promise<Identity> {
  const contents = new Contents(mission, { skipBad: true });
  try {
    await readOtherFile(file, contents, featureRows, digCheck);
  } catch (error) {
    if (!isAppError(error) || error.code === 'dig-sheet') throw error;
    // A log may have more rows than an import, and its first rows tell what it is.
    if (error.code !== 'too-large') return { kind: 'unknown', hasZones: false, hasFinds: false };
  }
  const log = await findLog(contents);
  const { layers } = contents;
  const hasZones = layers.some(({ features }) => features.some(({ parts }) => parts));
  const hasFinds = layers.some(
    (layer) => layer !== log && layer.features.some(({ point }) => point),
  );
  const rest = hasFinds ? 'results' : hasZones && !layers.some(needsColumns) ? 'zones' : 'unknown';
  return { kind: log ? 'track' : rest, hasZones, hasFinds };
}

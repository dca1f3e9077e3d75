import { isAppError } from '@/lib/errors/app-error';
import { checkInput, parseInput } from '@/lib/errors/parse-input';
import { phrase } from '@/lib/errors/phrase';
import { savedEnvelope } from '@/lib/formats/read/dig-signs';
import { excerpt, isObject } from '@/lib/formats/storable';
import { isPauseDue, pause } from '@/lib/pace';
import { outcomes } from '@/lib/records/dig-vocabulary';
import { readFinding, type StatedFinding } from '@/lib/records/read-finding';
import { savedFindings } from '@/lib/records/schemas/finding';
import type { Results } from './results';

const savedItem = savedFindings.shape.findings.element;

/** As the server would have read it from the phone. If it cannot be, `savedItem` says why. */
function salvaged(finding: unknown): StatedFinding | undefined {
  try {
    return readFinding(finding);
  } catch (error) {
    if (!isAppError(error)) throw error;
  }
}

/** Each finding is checked alone, so that one damaged finding does not cost the others. */
export async function readSaved(json: unknown, into: Results): Promise<void> {
  into.isSaved = true;
  for (const [index, item] of parseInput(savedEnvelope, json).findings.entries()) {
    if (isPauseDue()) await pause();
    const label = isObject(item) && typeof item.target === 'string' ? excerpt(item.target) : '';
    const at = phrase('sheet.finding', { number: index + 1, suffix: label && ` (${label})` });
    const finding = salvaged(isObject(item) && item.finding);
    const checked = checkInput(savedItem, finding ? { ...Object(item), finding } : item);
    if (checked.fields) {
      const names = excerpt(checked.fields.map(({ path }) => path).join(', '));
      const stated = isObject(item) && isObject(item.finding) && item.finding.outcome;
      const outcome = outcomes.find((known) => known === stated);
      into.skipped.push({ at, outcome, reason: phrase('sheet.damaged', { names }) });
      continue;
    }
    const photos = checked.data.photos.map((photo) => Buffer.from(photo, 'base64'));
    into.results.push({ ...checked.data, ...(finding && { finding }), at, photos });
  }
}

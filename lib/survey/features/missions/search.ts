import { formatId, tryIdNumber } from '@/lib/records/ids';
import type { Mission, MissionFilters } from '@/lib/records/schemas/mission';
import { labelKey } from '@/lib/records/vocabulary';

/** The id that a word stands for, such as M-007 for "m7", typed on either keyboard. */
function idMeantBy(word: string): string | null {
  const number = tryIdNumber('mission', word.replace(/^[mм]-?/, 'M-'));
  return number === null ? null : formatId('mission', number);
}

/** It tests a mission as its reader sees it, so a search cannot find out a funder that is withheld. */
export function matches({ q, archived }: MissionFilters): (mission: Mission) => boolean {
  const words = q ? labelKey(q).split(' ') : [];
  const wanted = archived ?? (q ? 'all' : 'false');
  return ({ id, location, client, funder, region, archivedAt }) => {
    if (wanted !== 'all' && wanted !== String(archivedAt !== null)) return false;
    const text = labelKey([id, location, client, funder, region].join(' '));
    return words.every((word) => text.includes(word) || idMeantBy(word) === id);
  };
}

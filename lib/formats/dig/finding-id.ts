import { createHash } from 'node:crypto';
import type { StatedFinding } from '@/lib/records/read-finding';

/** What a row says, which is all of a finding but its id. */
export type Stated = Omit<StatedFinding, 'id' | 'unread'>;

/** Changing this list or its order would record every sheet that is sent again a second time. */
const CONTENT = [
  'listId',
  'outcome',
  'category',
  'model',
  'condition',
  'depthM',
  'lat',
  'lon',
  'wholeRadius',
  'by',
  'at',
  'note',
] as const;

/** The hash as a UUID of version 8, which is the one for a maker's own scheme. */
function uuidOf(text: string): string {
  const hex = createHash('sha256').update(text).digest('hex');
  return hex.replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, '$1-$2-8$3-a$4-$5');
}

/** Whether a sheet's row was given this id. A phone or a program makes random ones. */
export function isRowId(id: string): boolean {
  return /^.{14}8.{4}a/.test(id);
}

/**
 * Gives each row of one file its id. The id comes from what the row says, and from how many equal
 * rows came before it. So the file can be sorted and sent again, and two equal rows are two items.
 */
export function findingIds(): (target: string | null, stated: Stated) => string {
  const seen = new Map<string, number>();
  return (target, stated) => {
    const content = JSON.stringify([target, ...CONTENT.map((name) => stated[name] ?? null)]);
    const occurrence = (seen.get(content) ?? 0) + 1;
    seen.set(content, occurrence);
    return uuidOf(`${occurrence} ${content}`);
  };
}

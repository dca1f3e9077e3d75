import { eq } from 'drizzle-orm';
import { z } from 'zod';
import { database } from '@/lib/db';
import { findings } from '@/lib/db/schema/digs';
import { readFinding } from '@/lib/records/read-finding';
import type { FindingReceived } from '@/lib/records/schemas/finding';
import { hasContent } from './arrival';
import { selectFindings } from './load';

/**
 * Tells a phone that can no longer send a finding whether it arrived another way, such as in a file.
 * It takes no actor: the proof is the whole finding, with its random id. A sheet's ids are made from
 * its rows and could be guessed, so they get no answer.
 */
export async function hasReceived(input: unknown): Promise<FindingReceived> {
  const stated = readFinding(input);
  const [row] = z.uuidv4().safeParse(stated.id).success
    ? await selectFindings(await database(), eq(findings.id, stated.id))
    : [];
  return row && hasContent(row, stated) && row.at.getTime() === Date.parse(stated.at ?? '')
    ? { received: true, photos: row.photos.length }
    : { received: false, photos: 0 };
}

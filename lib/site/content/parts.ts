import type { SQL } from 'drizzle-orm';
import type { Database } from '@/lib/db';
import { loadOurWork, ourWorkMark, type RegionWork } from './our-work';
import { defaultZones, type RiskZone } from '@/lib/site/risk-zones';
import { newsPart } from './published-posts';
import type { CompanyEdits } from '@/lib/site/company';
import { readCompany, readDocument } from './read-document';

/** One member of `siteContent()`. Its value is public, plain JSON: it is held in memory and copied to disk. */
export interface Part<Value> {
  /** What the site shows with no database, and until something is saved. */
  empty: Value;
  /** It runs only after a change. A loader must not import documents.ts, which imports this file. */
  load: (db: Database) => Promise<Value>;
  /**
   * For a part that is not made of documents: a cheap query, whose rows differ whenever the value
   * may. Every instance runs it every few seconds.
   */
  changesWith?: SQL;
}

const part = <Value>(definition: Part<Value>): Part<Value> => definition;

export const parts = {
  company: part<CompanyEdits>({ empty: {}, load: readCompany }),
  ourWork: part<RegionWork[]>({ empty: [], load: loadOurWork, changesWith: ourWorkMark }),
  text: part<Record<string, string>>({
    empty: {},
    load: async (db) => (await readDocument<Record<string, string>>(db, 'text')).value ?? {},
  }),
  zones: part<RiskZone[]>({
    empty: defaultZones,
    load: async (db) =>
      (await readDocument<{ zones: RiskZone[] }>(db, 'zones')).value?.zones ?? defaultZones,
  }),
  news: newsPart,
};

export type SiteContent = { [Name in keyof typeof parts]: (typeof parts)[Name]['empty'] };

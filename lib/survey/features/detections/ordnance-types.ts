import { asc, eq } from 'drizzle-orm';
import { actorName, requireStaff, type Actor } from '@/lib/access/actor';
import { database } from '@/lib/db';
import { ordnanceTypes } from '@/lib/db/schema/imports';
import { parseInput } from '@/lib/errors/parse-input';
import { typeChoice, type OrdnanceType, type UnknownType } from '@/lib/records/schemas/import';
import type { ReportedDetection } from '@/lib/records/vocabulary';

/** "TM-62M" and "tm 62m" are one type. A decimal point counts: 12.7 mm is not 127 mm. */
function keyOf(model: string): string {
  return model
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s_\p{Dash}]/gu, '');
}

export async function listOrdnanceTypes(actor: Actor): Promise<OrdnanceType[]> {
  requireStaff(actor);
  const db = await database();
  const found = await db.select().from(ordnanceTypes).orderBy(asc(ordnanceTypes.key));
  return found.map(({ model, category, chosenBy, chosenAt }) => ({
    model,
    category,
    chosenBy,
    chosenAt: chosenAt.toISOString(),
  }));
}

/** Remembers a type's category for detections that arrive from now on. Null forgets it. */
export async function chooseCategory(actor: Actor, input: unknown): Promise<void> {
  requireStaff(actor);
  const { model, category } = parseInput(chooseCategory.body, input);
  const key = keyOf(model);
  const db = await database();
  if (category === null) {
    await db.delete(ordnanceTypes).where(eq(ordnanceTypes.key, key));
    return;
  }
  const choice = { model, category, chosenBy: actorName(actor), chosenAt: new Date() };
  await db
    .insert(ordnanceTypes)
    .values({ key, ...choice })
    .onConflictDoUpdate({ target: ordnanceTypes.key, set: choice });
}
chooseCategory.body = typeChoice;

/**
 * Gives each row that has a model but no category the one that the organisation chose. `types` has
 * each such model once, the most frequent first.
 */
export async function categorise(
  rows: ReportedDetection[],
): Promise<{ rows: ReportedDetection[]; types: UnknownType[] }> {
  if (!rows.some((row) => row.ordnanceModel && !row.category)) return { rows, types: [] };
  const remembered = await (await database()).select().from(ordnanceTypes);
  const chosen = new Map(remembered.map(({ key, category }) => [key, category]));

  const byKey = new Map<string, UnknownType>();
  const bySpelling = new Map<string, UnknownType>();
  function typeOf(model: string): UnknownType {
    const key = keyOf(model);
    const type = byKey.get(key) ?? { model, count: 0, category: chosen.get(key) ?? null };
    byKey.set(key, type);
    bySpelling.set(model, type);
    return type;
  }
  return {
    rows: rows.map((row) => {
      if (!row.ordnanceModel || row.category) return row;
      const type = bySpelling.get(row.ordnanceModel) ?? typeOf(row.ordnanceModel);
      type.count++;
      return type.category ? { ...row, category: type.category } : row;
    }),
    types: [...byKey.values()].sort((a, b) => b.count - a.count),
  };
}

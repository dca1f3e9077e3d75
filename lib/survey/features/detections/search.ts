import { sql, type SQL } from 'drizzle-orm';
import { database, rows } from '@/lib/db';
import { detections } from '@/lib/db/schema/survey';
import { tryIdNumber } from '@/lib/records/ids';
import { isAnyOf } from '@/lib/survey/store/bulk';

/** Up to this many matches are fetched by id. More are common enough to be met by reading rows. */
export const MAX_LISTED = 5000;

/** A database in the C locale lowers ASCII alone. */
const lowersEveryLetter = sql.raw(`lower('Я') = 'я'`);

interface Search {
  /** On `detections`. */
  condition: SQL;
  /** Whether the condition is a short list of ids. */
  isListed: boolean;
  /** The matches or, if there are more than `MAX_LISTED`, the first of them. One may be another mission's. */
  firstIds: number[];
  /** How many of the mission's detections meet it. */
  count(): Promise<number>;
}

/** Finishes what `lower` began, for the letters of `wanted`: no others can decide a match. */
function withLettersLowered(text: SQL, isLowered: SQL, wanted: string): SQL {
  const letters = [...new Set(wanted.toLowerCase())].filter((letter) => {
    const capital = letter.toUpperCase();
    return capital > '\x7f' && capital !== letter && capital.length === letter.length;
  });
  if (letters.length === 0) return text;
  const replaced = letters.reduce(
    (inner, letter) => sql`replace(${inner}, ${letter.toUpperCase()}, ${letter})`,
    text,
  );
  return sql`case when ${isLowered} then ${text} else ${replaced} end`;
}

/** Finds a mission's detections by id, or by text in their ref, model, sensor or notes, in any case. */
export async function searchDetections(missionId: number, wanted: string): Promise<Search> {
  const typed = sql`lower(replace(${wanted}::text, chr(30), chr(31)))`;
  const needle = withLettersLowered(typed, lowersEveryLetter, wanted);
  const holds = (text: SQL, isLowered = sql`lowered`): SQL =>
    sql`strpos(${withLettersLowered(text, isLowered, wanted)}, ${needle}) > 0`;

  const inSensor = holds(sql`sensor`);
  const blocks = sql`search_blocks where mission_id = ${missionId} and (${inSensor} or ${holds(sql`lines`)})`;
  const matchingIds = sql`case when ${inSensor} then ids else array(
    select id from unnest(ids, string_to_array(lines, chr(30))) as each(id, line)
    where ${holds(sql`line`)}) end`;
  const db = await database();
  const found = await rows<{ id: number }>(
    db,
    sql`select unnest(${matchingIds}) as id
        from (select * from ${blocks} order by block offset 0) b limit ${MAX_LISTED + 1}`,
  );

  const ids = found.map(({ id }) => id);
  const named = tryIdNumber('detection', wanted);
  const firstIds = named === null ? ids : [...ids, named];
  const countWhere = (condition: SQL): Promise<number> =>
    db.$count(detections, sql`${detections.missionId} = ${missionId} and ${condition}`);
  if (ids.length <= MAX_LISTED) {
    const condition = isAnyOf(detections.id, firstIds);
    return {
      condition,
      firstIds,
      isListed: true,
      count: async () => (named === null ? ids.length : countWhere(condition)),
    };
  }

  const { id, ref, ordnanceModel, sensor, notes } = detections;
  // Blocks were read in order, so no match lies before the first of these ids.
  const inRow = sql`${id} >= ${Math.min(...ids)} and (
    ${holds(sql`lower(${sensor})`, lowersEveryLetter)} or
    ${holds(sql`lower(search_line(${ref}, ${ordnanceModel}, ${notes}))`, lowersEveryLetter)})`;
  if (named !== null) {
    const condition = sql`(${id} = ${named} or ${inRow})`;
    return { condition, firstIds, isListed: false, count: () => countWhere(condition) };
  }
  return {
    condition: inRow,
    firstIds,
    isListed: false,
    async count() {
      // Cut at each match, a block gives one piece that ends a line for each line that matches.
      const text = withLettersLowered(sql`lines`, sql`lowered`, wanted);
      const pieces = sql`(string_to_array(${text} || chr(30), ${needle}))[2:]`;
      const [sum] = await rows<{ total: number }>(
        db,
        sql`select coalesce(sum(case when ${inSensor} then cardinality(ids) else (
              select count(*) from (select unnest(${pieces}) as piece) cut
              where strpos(piece, chr(30)) > 0) end), 0)::int as total
            from search_blocks where mission_id = ${missionId}`,
      );
      return sum?.total ?? 0;
    },
  };
}

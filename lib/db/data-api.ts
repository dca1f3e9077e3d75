// Supabase grants every new table in `public` to the roles that its Data API acts as, so its public
// key would read hazards and sessions. Row security would also shut out the site's own user, when
// that is not the owner, so those grants are revoked.
import { sql } from 'drizzle-orm';
import type { MigrationMeta } from 'drizzle-orm/migrator';
import { rows, type Database } from './connection';

const NAMES_A_RELATION =
  /\b(?:create (?:table|view|sequence)(?: if not exists)?|rename to) "?(\w+)/gi;

/** The database may hold other people's tables too. Ours are those that the migrations name. */
function ourRelations(migrations: MigrationMeta[]): string[] {
  const text = migrations.flatMap(({ sql: statements }) => statements).join('\n');
  return ['migrations', ...[...text.matchAll(NAMES_A_RELATION)].map(([, name = '']) => name)];
}

/** The statements that close our tables and their sequences, as far as this user owns them. */
export async function dataApiRevocations(
  db: Database,
  migrations: MigrationMeta[],
): Promise<string[]> {
  const found = await rows<{ statement: string }>(
    db,
    sql`with ours as (
          select to_regclass(name) as id
          from json_array_elements_text(${JSON.stringify(ourRelations(migrations))}::text::json) name)
        select format('revoke all on %s from %s cascade',
                      c.oid::regclass, string_agg(distinct r.rolname::text, ', ')) as statement
        from pg_class c, aclexplode(c.relacl) granted join pg_roles r on r.oid = granted.grantee
        where r.rolname in ('anon', 'authenticated', 'service_role') and r.oid <> c.relowner
          and pg_has_role(c.relowner, 'usage')
          and (c.oid in (select id from ours) or c.relkind = 'S' and c.oid in (
            select objid from pg_depend
            where classid = 'pg_class'::regclass and refobjid in (select id from ours)))
        group by c.oid`,
  );
  return found.map(({ statement }) => statement);
}

import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { createPostgresDatabase } from '@/test-support/postgres';
import { atMost, elapsedMs, type Figure } from './harness';

const DETECTIONS = 1_000_000;

/** `npm run db:migrate` on the first release's database, with a million more detections in it. */
export default async function benchmark(): Promise<Figure[]> {
  const { url, query, drop } = await createPostgresDatabase();
  const megabytes = async (): Promise<string> =>
    `${Math.round((await query('select pg_database_size(current_database()) as n'))[0].n / 1e6)} MB`;
  try {
    for (const file of ['version-1-schema.sql', 'version-1.sql'])
      await query(readFileSync(`lib/db/fixtures/${file}`, 'utf8'));
    await query(`
      insert into detections (mission_id, lat, lon, ref, confidence, attributes, created_by)
      select 1, 49 + random() / 5, 37 + random() / 5, 'P-' || n, random(), '{"amplitude_nT":41.75}', 'Benchmark'
      from generate_series(1, ${DETECTIONS}) n`);
    await query('vacuum analyze');
    const before = await megabytes();

    const env = { ...process.env, DATABASE_URL: url };
    const ms = await elapsedMs(() => promisify(execFile)('npm', ['run', 'db:migrate'], { env }));
    const [{ count }] = await query(
      'select count(*)::int from detections where not exists (select from targets where targets.id = target_id)',
    );
    return [
      { name: 'upgrading 1,000,000 detections', value: `${(ms / 1000).toFixed(1)} s` },
      { name: 'size of the database', value: `${before} before, ${await megabytes()} after` },
      atMost('detections without a target', count, 0, ''),
    ];
  } finally {
    await drop();
  }
}

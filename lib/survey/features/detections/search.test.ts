import { randomBytes } from 'node:crypto';
import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { sql } from 'drizzle-orm';
import { closeDatabase, database } from '@/lib/db';
import { readSnapshot } from '@/lib/db/snapshot';
import { viewTargets } from '@/lib/survey/features/targets/map';
import { importFile } from '@/lib/survey/features/imports/import-file';
import { undoImport } from '@/lib/survey/features/imports/undo';
import { listTargets } from '@/lib/survey/features/targets/read';
import { getConsoleView } from '@/lib/survey/views/console';
import { correctDetection } from '@/lib/survey/features/detections/correct';
import { createPerson, describeOnDatabase, describeOnOneDatabase } from '@/test-support/databases';
import { queryPostgres, testDatabaseUrl } from '@/test-support/postgres';
import { planSurvey } from '@/test-support/survey';
import { reviewTargetOf } from '@/test-support/verdicts';
import { listDetections } from './read';

async function searchable() {
  const operator = await createPerson('operator');
  const survey = await planSurvey(operator);
  const page = (q, more) => listDetections(operator, survey.id, { q, ...more });
  const refs = async (q) => {
    const { items, total } = await page(q);
    expect([total, (await listTargets(operator, survey.id, { q })).total]).toEqual([
      items.length,
      items.length,
    ]);
    return items.map(({ ref }) => ref);
  };
  return { operator, ...survey, page, refs };
}

function searchesText() {
  test('finds text in any case, Cyrillic too, and takes signs as they are', async () => {
    const { at, add, refs } = await searchable();
    const other = await searchable();
    await other.add({ ...other.at(0, 0), notes: 'міна' });
    const [first] = await add(
      { ...at(0, 0), ref: 'ЇЖАК-1', notes: 'Міна біля ҐАНКУ' },
      { ...at(1, 0), ref: 'b', sensor: 'Магнітометр', notes: 'two\nlines\x1eÄ' },
      { ...at(2, 0), ref: 'c', notes: '50% a_b \\' },
    );
    for (const q of ['їжак', 'МІНА', 'міна Біля ґанку', first])
      expect(await refs(q)).toEqual(['ЇЖАК-1']);
    for (const q of ['мАГНІТО', 'two\nLINES', 'ä']) expect(await refs(q)).toEqual(['b']);
    for (const q of ['%', '_', '\\']) expect(await refs(q)).toEqual(['c']);
    expect(await refs('-1міна')).toEqual([]);
  });

  test('pages and counts a common word, with other filters and on the map', async () => {
    const { operator, id, at, add, page } = await searchable();
    const ids = await add(
      ...Array.from({ length: 7000 }, (_, index) => ({
        ...at(index / 1000, 0),
        ...(index % 2 ? { sensor: 'МАГ' } : { notes: index < 1000 ? 'other' : 'Маг' }),
      })),
    );
    await reviewTargetOf(operator, ids[6999], { status: 'CONFIRMED' });
    const first = await page('маг', { limit: 2 });
    expect([first.total, ...first.items.map((item) => item.id)]).toEqual([6500, ids[1], ids[3]]);
    expect((await page('маг', { cursor: first.next })).items[0].id).toBe(ids[5]);
    expect(await page('маг', { status: 'CONFIRMED' })).toMatchObject({ total: 1, next: null });
    expect(await listTargets(operator, id, { q: 'маг' })).toMatchObject({
      items: { 0: { status: 'CONFIRMED' } },
      total: 5001,
      totalIsExact: false,
    });
    expect((await viewTargets(operator, id, { q: 'маг' })).total).toBe(6500);
  });

  test('counts a detection once, however often it holds a common word', async () => {
    const { at, add, page } = await searchable();
    const notes = ['ааа', 'Аа б аА', 'б аа', 'аа б', 'а', 'а б а', undefined];
    await add(
      ...Array.from({ length: 9100 }, (_, index) => ({
        ...at(index / 1000, 0),
        notes: notes[index % notes.length],
      })),
    );
    expect([(await page('аа')).total, (await page('а')).total]).toEqual([5200, 7800]);
  });
}

describeOnOneDatabase('search', () => {
  searchesText();

  test('follows corrections, imports and undoing', async () => {
    const { operator, id, at, add, refs } = await searchable();
    const [typed] = await add({ ...at(0, 0), ref: 'typed', notes: 'wire' });
    const body = `id,lat,lon,notes\nfiled,${at(1, 1).lat},${at(1, 1).lon},wire`;
    const request = new Request('http://localhost', { method: 'POST', body });
    const imported = await importFile(operator, id, { filename: 'a.csv' }, request);
    expect(await refs('wire')).toEqual(['typed', 'filed']);
    await correctDetection(operator, typed, { notes: 'nail' });
    expect([await refs('wire'), await refs('nail')]).toEqual([['filed'], ['typed']]);
    await (
      await database()
    ).execute(sql`update detections set ordnance_model = 'TM-62M' where ref = 'typed'`);
    expect(await refs('tm-62')).toEqual(['typed']);
    await undoImport(operator, id, imported.id);
    expect(await refs('wire')).toEqual([]);
  });
});

describeOnDatabase('postgres', 'many searches at once', () => {
  test('wait their turn, and leave connections for the dashboard and for changes', async () => {
    const { operator, at, add, refs } = await searchable();
    let finish;
    const slow = new Promise((resolve) => (finish = resolve));
    const searches = Array.from({ length: 12 }, () =>
      readSnapshot(() => slow, { mayBeLong: true }),
    );
    const last = refs('late');
    await add({ ...at(0, 0), ref: 'late' });
    expect((await getConsoleView(operator, {})).summary.activeDetections).toBe(1);
    finish();
    await Promise.all(searches);
    expect(await last).toEqual(['late']);
  });
});

(testDatabaseUrl ? describe : describe.skip).each(['UTF8', 'SQL_ASCII'])(
  'search on a C-locale database in %s (postgres)',
  (encoding) => {
    const before = { ...process.env };
    const name = `terrasift_test_${randomBytes(6).toString('hex')}`;
    beforeAll(async () => {
      await queryPostgres(
        testDatabaseUrl,
        `create database ${name} template template0 locale 'C' encoding '${encoding}'`,
      );
      const url = Object.assign(new URL(testDatabaseUrl), { pathname: name });
      Object.assign(process.env, { DATABASE_URL: url.href, AUTH_SECRET: name.repeat(2) });
    });
    searchesText();
    afterAll(async () => {
      await closeDatabase();
      await queryPostgres(testDatabaseUrl, `drop database ${name} with (force)`);
      process.env = { ...before };
    });
  },
);

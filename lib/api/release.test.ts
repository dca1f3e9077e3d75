// The fixture holds what the release (commit f4875d8) stored and answered. See docs/testing.md.
import { existsSync, readFileSync } from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { sql } from 'drizzle-orm';
import { database, rows } from '@/lib/db';
import { listMissions } from '@/lib/survey/features/missions/read';
import manifest from '@/package.json';
import { describeOnDatabase } from '@/test-support/databases';
import { withCapturedLog, withMailServer, withSettings } from '@/test-support/in-process';
import { differences, unintended } from '@/test-support/release/answers';
import { ask, settings } from '@/test-support/release/client';
import { brokenPromises, operationsOf } from '@/test-support/release/contract';
import { changeEverything, readEverything } from '@/test-support/release/requests';
import { releaseFile, restoreRelease } from '@/test-support/release/restore';
import { allTargets } from '@/test-support/targets';

const released = (name: string) => JSON.parse(releaseFile(`${name}.json`));

for (const kind of ['embedded', 'postgres'] as const) {
  const { known, reads, changes, dumpedAt, major } = released(kind);
  const compare = (was, is) =>
    unintended(was.flatMap((one, at) => differences(one, is[at], dumpedAt)));

  function suite() {
    withSettings(settings);
    withMailServer();
    withCapturedLog();

    // PostgreSQL cannot open a folder that another major version wrote.
    if (kind === 'embedded') {
      test('is of the PostgreSQL version that wrote the released data folders', async () => {
        const query = sql`select current_setting('server_version_num')::int / 10000 as major`;
        expect(await rows(await database(), query)).toEqual([{ major }]);
      });
    }

    test('reads as it did, with the sessions and keys of then', async () => {
      expect(compare(reads, await readEverything(known))).toEqual([]);
    });

    test('has a target for each detection, ranked and counted as a new one would be', async () => {
      const operator = { kind: 'person', id: 'x', email: 'x@example.com', role: 'operator' };
      for (const { id, counts, targetCounts } of await listMissions(operator)) {
        expect(targetCounts).toEqual(counts);
        for (const { priority, reasons, status, detections } of await allTargets(operator, id)) {
          expect(detections).toMatchObject([{ status }]);
          expect(priority).toBe(reasons.reduce((sum, { points }) => sum + points, 0));
        }
      }
    });

    test('takes every released change, and answers as it did', async () => {
      expect(compare(changes, await changeEverything(known))).toEqual([]);
    });
  }
  describeOnDatabase(kind, 'a database that the release filled', suite, restoreRelease);
}

describe('what the release offered', () => {
  const document = released('openapi');
  const { reads, changes, dumpedAt } = released('postgres');

  test('every route, option and member is still in the OpenAPI document', async () => {
    const { body } = await ask({}, 'nobody GET /openapi.json');
    expect(unintended(brokenPromises(document, body))).toEqual([]);
  });

  test('every page, setting and npm script is still there', () => {
    const { scripts, settings, routes } = released('names');
    const example = readFileSync('.env.example', 'utf8');
    expect(Object.keys(manifest.scripts)).toEqual(expect.arrayContaining(scripts));
    expect(settings.filter((name) => !example.includes(`\n${name}=`))).toEqual([]);
    expect(routes.filter((file) => !existsSync(`app/${file}`))).toEqual([]);
  });

  test('the recorded requests use every route and query option with success', () => {
    const used = [...reads, ...changes].filter(({ status }) => status < 300);
    const unused = operationsOf(document).flatMap(({ method, path, parameters }) => {
      const route = new RegExp(` ${method} ${path.replace(/\{\w+\}/g, '[\\w-]+')}(\\?|$)`, 'i');
      const requests = used.map(({ request }) => request).filter((one) => route.test(one));
      const options = parameters.filter((one) => one.in === 'query').map(({ name }) => `${name}=`);
      return ['', ...options]
        .filter((option) => !requests.some((request) => request.includes(option)))
        .map((option) => `${method} ${path} ${option}`);
    });
    expect(unused).toEqual([]);
  });

  test('the comparisons notice a lost member, record or option, and allow a new member', () => {
    const was = reads.find(({ request }) => request === 'admin GET /missions');
    const withItems = (items) => differences(was, { ...was, body: { items } }, dumpedAt);
    const { items } = was.body;
    expect(withItems(items.map((one) => ({ ...one, added: 1 })))).toEqual([]);
    expect(withItems(items.map((one) => ({ ...one, lat: undefined })))).toHaveLength(3);
    expect(withItems(items.slice(1))).toHaveLength(1);

    const narrower = released('openapi');
    narrower.paths['/summary'].get.parameters = [];
    expect(brokenPromises(document, narrower)).toEqual(['GET /summary: request.mission is gone']);
  });
});

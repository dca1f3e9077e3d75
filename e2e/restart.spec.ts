import { readFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { createDataDir } from '@/test-support/data-dir';
import { startMailServer } from '@/test-support/mail-server';
import { postJson, signInByMail, startServer } from '@/test-support/server';

const ADMIN = 'admin@company.example';

test('a signal shuts the embedded database down, and ids carry on after the restart', async () => {
  const [mail, data] = [await startMailServer(), await createDataDir()];
  const env = { ...mail.env, DATA_DIR: data.folder, ADMIN_EMAILS: ADMIN };
  const ids = [];
  let server, cookie;
  try {
    for (const signal of ['SIGINT', 'SIGTERM']) {
      server = await startServer({ env, shortLived: true });
      cookie ??= await signInByMail(server.url, mail, ADMIN);
      const mission = { location: signal, lat: 43, lon: 31 };
      const answer = await postJson(`${server.url}/api/v1/missions`, mission, { cookie });
      ids.push((await answer.json()).id);
      process.kill(server.pid, signal);
      await server.exited;
      // The control file's state is 1 after a clean shutdown.
      const control = readFileSync(`${data.folder}/database/global/pg_control`);
      expect(control.readInt32LE(16), server.output()).toBe(1);
    }
    expect(ids).toEqual(['M-001', 'M-002']);
  } finally {
    await server?.kill();
    await Promise.all([mail.stop(), data.remove()]);
  }
});

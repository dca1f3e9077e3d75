import { pathToFileURL } from 'node:url';
import { expect } from '@playwright/test';
import type { MailServer } from '@/test-support/mail-server';
import { startServer } from '@/test-support/server';
import { enquire, run, test } from './site';

const quietly = ['--prefer-offline', '--no-audit', '--no-fund'];

async function buildsAndTakesAnEnquiry(cwd: string, mail: MailServer) {
  await run('npm', ['run', 'build'], { cwd });
  const server = await startServer({ cwd, env: { ...mail.env, DATA_DIR: '.data' } });
  try {
    expect((await fetch(`${server.url}/contact`)).status).toBe(200);
    const { reference } = await enquire(server);
    await mail.waitFor(({ subject }) => subject.includes(reference));
  } finally {
    await server.kill();
  }
}

test('a clone of what is committed installs, builds and takes an enquiry', async ({
  scratch: cwd,
  mail,
}) => {
  await run('git', ['clone', '--quiet', pathToFileURL(process.cwd()).href, cwd]);
  await run('npm', ['ci', ...quietly], { cwd });
  const serverless = { VERCEL: '1', SITE_URL: '', VERCEL_URL: '' };
  await expect(run('npm', ['run', 'build'], { cwd, env: serverless })).rejects.toThrow(
    'SITE_URL is needed for a serverless build',
  );
  await buildsAndTakesAnEnquiry(cwd, mail);
});

test('an npm pack tarball installs, builds and takes an enquiry', async ({
  scratch: cwd,
  mail,
}) => {
  const tarball = await run('npm', ['pack', '--silent', '--pack-destination', cwd]);
  await run('tar', ['-xzf', tarball, '--strip-components=1'], { cwd });
  // npm leaves .npmrc out of a tarball, so its setting must not come in from our own `npm run`.
  await run('npm', ['install', '--ignore-scripts=false', ...quietly], { cwd });
  await buildsAndTakesAnEnquiry(cwd, mail);
});

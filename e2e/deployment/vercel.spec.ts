// One install and one build show two things: that an `npm pack` tarball holds all that a build
// needs, and that Vercel's own build of it works.
import { cpSync, lstatSync, readdirSync, readFileSync } from 'node:fs';
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { expect } from '@playwright/test';
import { firstLink, isSignInMail } from '@/test-support/mail-server';
import { launchServer, postJson, spendLink } from '@/test-support/server';
import { waitFor } from '@/test-support/wait';
import { exampleFiles, expectBundledFilesToWork } from './bundled-files';
import { ADMIN, enquire, run, test } from './site';

const SITE_URL = 'https://company.example';

let project: string;
let node24: string;

test.describe.configure({ mode: 'default' });

test.beforeAll(async () => {
  const tools = await run('bash', ['e2e/deployment/install-tools.sh']);
  node24 = `${tools}/node/bin/node`;
  const cwd = (project = await mkdtemp(path.join(tmpdir(), 'vercel-')));
  const tarball = await run('npm', ['pack', '--silent', '--pack-destination', cwd]);
  await run('tar', ['-xzf', tarball, '--strip-components=1'], { cwd });
  // npm leaves .npmrc out of a tarball, so its setting must not come in from our own `npm run`.
  const quietly = ['--prefer-offline', '--no-audit', '--no-fund'];
  await run('npm', ['install', '--ignore-scripts=false', ...quietly], {
    cwd,
    env: { CYPRESS_INSTALL_BINARY: '0' },
  });

  // With its settings in a file the CLI needs no account. It would still call home, so it runs in a
  // network namespace that has loopback alone.
  const settings = { framework: 'nextjs', installCommand: '', nodeVersion: '24.x' };
  await mkdir(`${cwd}/.vercel`);
  await writeFile(
    `${cwd}/.vercel/project.json`,
    JSON.stringify({ projectId: 'test', orgId: 'test', settings }),
  );
  const build = 'ip link set lo up && exec vercel build --prod --global-config .vercel/global';
  const asRoot = process.getuid?.() === 0 ? [] : ['--map-root-user'];
  const PATH = `${tools}/node/bin:${tools}/node_modules/.bin:${process.env.PATH}:/usr/sbin`;
  await run('unshare', [...asRoot, '--net', 'sh', '-c', build], {
    cwd,
    env: { PATH, SITE_URL, VERCEL_TELEMETRY_DISABLED: '1' },
  });
});

test.afterAll(() => rm(project, { recursive: true, force: true }));

/** A built function: its settings, and where each file that Vercel would upload for it is now. */
function readFunction(name: string) {
  const folder = path.join(project, '.vercel/output/functions', name);
  const config = JSON.parse(readFileSync(`${folder}/.vc-config.json`, 'utf8'));
  const own = readdirSync(folder, { recursive: true }).map((file) => [file, `${folder}/${file}`]);
  const shared = Object.entries(config.filePathMap ?? {}).map(([file, from]) => [
    file,
    `${project}/${from}`,
  ]);
  return { ...config, files: [...own, ...shared] };
}

/** Serves a function as Vercel's runtime does, from a folder that holds its files and no others. */
async function startFunction(name: string, folder: string, env: Record<string, string>) {
  const { files, handler, runtime, environment } = readFunction(name);
  expect([runtime, await run(node24, ['--version'])]).toEqual([
    'nodejs24.x',
    expect.stringMatching(/^v24\./),
  ]);
  for (const [file, from] of files) {
    cpSync(from, path.join(folder, file), { recursive: true, verbatimSymlinks: true });
  }
  const serve = `require('http').createServer(require('./${handler}'))
    .listen(process.env.PORT, 'localhost', () => console.log('listening'))`;
  const server = await launchServer({
    node: node24,
    args: ['--input-type=commonjs', '--eval', serve],
    cwd: folder,
    env: { ...environment, ...env, SITE_URL, VERCEL: '1' },
  });
  await waitFor(
    'the function',
    () => server.hasExited() || server.output().includes('listening'),
    60_000,
  );
  expect(server.hasExited(), server.output()).toBe(false);
  return server;
}

test('no function of Vercel’s build holds the embedded database', () => {
  const root = path.join(project, '.vercel/output/functions');
  const names = readdirSync(root, { recursive: true }).filter(
    (name) => name.endsWith('.func') && lstatSync(path.join(root, name)).isDirectory(),
  );
  expect(names.join()).toContain('middleware');
  for (const name of names) {
    const { files } = readFunction(name);
    expect(
      files.map(([file]) => file).filter((file) => /pglite/i.test(file)),
      name,
    ).toEqual([]);
  }
});

test('the example survey’s files are made by Vercel’s build', () => {
  for (const file of exampleFiles) {
    const base = path.join(project, '.vercel/output/functions', file);
    const { fallback } = JSON.parse(readFileSync(`${base}.prerender-config.json`, 'utf8'));
    expect(lstatSync(path.resolve(base, '..', fallback.fsPath)).size, file).toBeGreaterThan(1000);
  }
});

test('its contact function, under Node 24 with only mail set, delivers an enquiry before it answers', async ({
  scratch,
  mail,
}) => {
  const server = await startFunction('api/contact.func', scratch, mail.env);
  const answer = await enquire(server, { message: 'Потрібне обстеження' }).finally(server.kill);
  expect(answer.status, server.output()).toBe(200);
  expect(mail.received).toMatchObject([
    {
      subject: expect.stringContaining(answer.reference),
      text: expect.stringContaining('Потрібне обстеження'),
    },
  ]);
});

test('with PostgreSQL, that function makes the tables, and stores and mails the enquiry', async ({
  scratch,
  mail,
  postgres,
}) => {
  const server = await startFunction('api/contact.func', scratch, postgres.env);
  try {
    const { reference } = await enquire(server);
    expect(await postgres.query('select reference from enquiries'), server.output()).toEqual([
      { reference },
    ]);
    await mail.waitFor(({ subject }) => subject.includes(reference));
  } finally {
    await server.kill();
  }
});

test('its API function takes a GeoPackage, an XLS, a large outline and a photo, and issues a pack', async ({
  scratch,
  mail,
  postgres,
}) => {
  const servers = [];
  try {
    for (const name of ['auth/link', 'auth/confirm', 'v1/[...path]']) {
      const folder = path.join(scratch, String(servers.length));
      servers.push(await startFunction(`api/${name}.func`, folder, postgres.env));
    }
    const [link, confirm, api] = servers.map(({ url }) => url);
    await postJson(`${link}/api/auth/link`, { email: ADMIN });
    const message = await mail.waitFor((one) => isSignInMail(one, ADMIN));
    const cookie = await spendLink(confirm, firstLink(message));
    await expectBundledFilesToWork(api, cookie);
    // Vercel's routing adds this option, which must not be refused as unknown.
    const routed = await fetch(`${api}/api/v1/missions?nxtPpath=missions`, { headers: { cookie } });
    expect(routed.status, await routed.text()).toBe(200);
  } finally {
    await Promise.all(servers.map((server) => server.kill()));
  }
});

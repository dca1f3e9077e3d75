import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFile, writeFile } from 'node:fs/promises';
import { expect, type APIRequestContext } from '@playwright/test';
import { makeCertificate } from '@/test-support/private-authority';
import { freePort, signInByMail } from '@/test-support/server';
import { waitFor } from '@/test-support/wait';
import { ADMIN, test } from './site';

test.use({ ignoreHTTPSErrors: true });

/** Posts the contact form as a browser without JavaScript does, from a page at `origin`. */
async function sendForm(request: APIRequestContext, url: string, origin: string) {
  const page = await (await request.get(`${url}/contact`)).text();
  const multipart = { name: 'Visitor', email: 'visitor@example.com', message: 'Through a proxy' };
  for (const [tag] of page.matchAll(/<input[^>]*type="hidden"[^>]*>/g)) {
    const value = tag.match(/ value="([^"]*)"/)?.[1] ?? '';
    multipart[tag.match(/ name="([^"]*)"/)[1]] = value.replaceAll('&quot;', '"');
  }
  return (await request.post(`${url}/contact`, { multipart, headers: { origin } })).status();
}

/** Runs docs/nginx.conf with the test's ports and certificate. */
async function startNginx(folder: string, port: number, upstream: number) {
  const { key, cert } = makeCertificate();
  await writeFile(`${folder}/privkey.pem`, key);
  await writeFile(`${folder}/fullchain.pem`, cert);
  const example = (await readFile('docs/nginx.conf', 'utf8'))
    .replace('listen 80', `listen 127.0.0.1:${await freePort()}`)
    .replace('listen 443', `listen 127.0.0.1:${port}`)
    .replace(':3000', `:${upstream}`)
    .replaceAll('/etc/ssl/example.com', folder);
  const paths = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi']
    .map((kind) => `${kind}_temp_path ${folder}/nginx-${kind};`)
    .join('\n');
  await writeFile(
    `${folder}/nginx.conf`,
    `daemon off; pid ${folder}/nginx.pid; events {} http { access_log off; ${paths}\n${example} }`,
  );
  const nginx = spawn('nginx', ['-e', 'stderr', '-c', `${folder}/nginx.conf`], {
    stdio: ['ignore', 'ignore', 'inherit'],
    env: { ...process.env, PATH: `${process.env.PATH}:/usr/sbin` },
  });
  const closed = once(nginx, 'close');
  await once(nginx, 'spawn');
  return () => nginx.kill() && closed;
}

test('behind a proxy that does not pass Host, the form without JavaScript is taken from our own pages alone', async ({
  site,
  postgres,
  mail,
  request,
}) => {
  const { url } = await site.start(postgres.env);
  const home = await (await request.get(url)).text();
  const { origin } = new URL(home.match(/rel="canonical" href="([^"]+)"/)[1]);
  expect(origin).not.toBe(url);

  expect(await sendForm(request, url, 'https://elsewhere.example')).not.toBe(200);
  expect(await postgres.query('select from enquiries')).toEqual([]);
  expect(await sendForm(request, url, origin)).toBe(200);
  await mail.waitFor(({ text }) => text.includes('Through a proxy'));
});

test('the manual’s nginx passes the form, a 3 MB survey file and its export', async ({
  site,
  postgres,
  mail,
  request,
}) => {
  const port = await freePort();
  const url = `https://127.0.0.1:${port}`;
  const server = await site.start({
    ...postgres.env,
    SITE_URL: url,
    CLIENT_IP_HEADER: 'x-real-ip',
  });
  const stop = await startNginx(site.folder, port, server.port);
  try {
    await waitFor('nginx', () =>
      request.get(`${url}/api/health`).then(
        (answer) => answer.ok(),
        () => false,
      ),
    );
    expect(await sendForm(request, url, url)).toBe(200);
    await mail.waitFor(({ text }) => text.includes('Through a proxy'));

    const headers = { cookie: await signInByMail(server.url, mail, ADMIN), origin: url };
    const post = async (path: string, data: object) =>
      (await request.post(`${url}/api/v1${path}`, { headers, data })).json();
    const { id } = await post('/missions', { location: 'Open sea', lat: 43, lon: 31 });
    const rows = Array.from(
      { length: 1000 },
      (_, n) => `T${n},43.001,31.001,${'n'.repeat(3000)}\n`,
    );
    const file = Buffer.from(`ref,lat,lon,notes\n${rows.join('')}`);
    expect(await post(`/missions/${id}/imports?filename=a.csv`, file)).toMatchObject({
      detections: 1000,
    });

    const exported = await request.get(`${url}/api/v1/missions/${id}/export?format=csv`, {
      headers,
    });
    expect(await exported.text()).toContain('T999');
    expect(exported.headers()).toMatchObject({
      'x-file-bytes': String((await exported.body()).length),
    });
  } finally {
    await stop();
  }
});

import { execFileSync } from 'node:child_process';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { launchServer } from '@/test-support/server';
import { waitFor } from '@/test-support/wait';

// Inside the checkout, so that it is built by the very same Next.js and React.
const FOLDER = path.resolve('dist/empty-page');
const NEXT = path.resolve('node_modules/next/dist/bin/next');

const files = {
  'next.config.mjs': `export default { turbopack: { root: ${JSON.stringify(process.cwd())} } };`,
  'app/layout.js':
    'export default ({ children }) => <html lang="en"><body>{children}</body></html>;',
  'app/page.js': 'export default () => <h1>Empty</h1>;',
};

/** Builds and serves a Next.js app of one heading, for `work` to compare with. */
export async function withEmptyPage<T>(work: (url: string) => Promise<T>): Promise<T> {
  mkdirSync(path.join(FOLDER, 'app'), { recursive: true });
  try {
    for (const [name, text] of Object.entries(files)) writeFileSync(path.join(FOLDER, name), text);
    const env = { ...process.env, NEXT_TELEMETRY_DISABLED: '1' };
    execFileSync(process.execPath, [NEXT, 'build'], { cwd: FOLDER, env });
    const server = await launchServer({ cwd: FOLDER, args: [NEXT, 'start'] });
    return await waitFor('the empty page', () => fetch(server.url).catch(() => false), 60_000)
      .then(() => work(server.url))
      .finally(() => server.kill());
  } finally {
    rmSync(FOLDER, { recursive: true });
  }
}

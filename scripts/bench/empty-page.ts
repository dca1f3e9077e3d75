import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import manifest from '@/package.json' with { type: 'json' };
import { launchServer } from '@/test-support/server';
import { waitFor } from '@/test-support/wait';

const NEXT = 'node_modules/next/dist/bin/next';

/** What the empty app needs, at this project's versions. */
export const emptyPagePackages = (['next', 'react', 'react-dom'] as const).map(
  (name) => `${name}@${manifest.dependencies[name]}`,
);

const files = {
  'app/layout.js':
    'export default ({ children }) => <html lang="en"><body>{children}</body></html>;',
  'app/page.js': 'export default () => <h1>Empty</h1>;',
};

/** Builds and serves a Next.js app of one heading, in a folder that has those packages. */
export async function withEmptyPage<T>(cwd: string, work: (url: string) => Promise<T>): Promise<T> {
  mkdirSync(path.join(cwd, 'app'));
  for (const [name, text] of Object.entries(files)) writeFileSync(path.join(cwd, name), text);
  const env = { ...process.env, NEXT_TELEMETRY_DISABLED: '1' };
  execFileSync(process.execPath, [NEXT, 'build'], { cwd, env });
  const server = await launchServer({ cwd, args: [NEXT, 'start'] });
  try {
    await waitFor('the empty page', () => fetch(server.url).catch(() => false));
    return await work(server.url);
  } finally {
    await server.kill();
  }
}

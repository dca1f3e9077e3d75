// The content that the build's pages hold. It is also the last resort of a server that has read none.
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { SiteContent } from './parts';
import { emptyContent, readForBuild } from './read';

/** next.config.mjs has it written, and names it so that a deployment has it. */
const file = (): string => join(/* turbopackIgnore: true */ process.cwd(), '.threads/site.json');

export async function keepBuiltContent(): Promise<void> {
  await writeFile(file(), JSON.stringify(await readForBuild()));
}

export async function builtContent(): Promise<SiteContent> {
  if (process.env.NODE_ENV !== 'production') return emptyContent();
  return JSON.parse(await readFile(/* turbopackIgnore: true */ file(), 'utf8'));
}

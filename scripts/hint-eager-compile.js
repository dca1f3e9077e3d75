import { readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';

const HINT = '//# allFunctionsCalledOnLoad\n';

/**
 * Marks the framework's scripts, which every page runs at once, with V8's compile hint. Chromium
 * then compiles them on another thread as they download, and not function by function on the main
 * one, where that would be a page's longest task. Other browsers see a comment.
 *
 * @param {{ distDir: string }} build
 * @returns {Promise<void>}
 */
export async function hintEagerCompile({ distDir }) {
  const manifest = JSON.parse(await readFile(path.join(distDir, 'build-manifest.json'), 'utf8'));
  for (const name of manifest.rootMainFiles) {
    const file = path.join(distDir, name);
    const code = await readFile(file, 'utf8');
    if (!code.startsWith(HINT)) await writeFile(file, HINT + code);
  }
}

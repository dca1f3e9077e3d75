import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { context } from 'esbuild';

// Makes one file of thread.ts, for worker threads to load: see lib/jobs/threads.ts.
// Plain JavaScript, because next.config.mjs imports it.

/** A running server may be loading the file, so it is replaced in one step, and only if it has changed. */
function write({ path: file, contents }) {
  if (existsSync(file) && readFileSync(file).equals(contents)) return;
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(`${file}.${process.pid}`, contents);
  renameSync(`${file}.${process.pid}`, file);
}

export async function bundleThread({ watch = false } = {}) {
  const bundler = await context({
    entryPoints: ['thread.ts'],
    outfile: '.threads/thread.cjs',
    bundle: true,
    minify: true,

    platform: 'node',
    mainFields: ['module', 'main'],
    jsx: 'automatic',
    loader: { '.css': 'empty' },
    define: { 'process.env.NODE_ENV': '"production"' },
    // These load files of their own, but for `next/cache`, which only a request can use.
    external: ['@electric-sql/pglite', 'sharp', 'sql.js', 'piscina', 'pg-native', 'next/cache'],
    write: false,
    plugins: [
      { name: 'write', setup: (build) => build.onEnd((made) => made.outputFiles?.forEach(write)) },
    ],
  });
  await bundler.rebuild();
  await (watch ? bundler.watch() : bundler.dispose());
}

if (process.argv[1] === import.meta.filename) await bundleThread();

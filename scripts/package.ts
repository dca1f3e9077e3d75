// Builds dist/terrasift.tar.gz, which runs with `node server.js` and needs no install.
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';
import manifest from '@/package.json';

const folder = path.join('dist', manifest.name);
const archive = `${folder}.tar.gz`;

execFileSync(process.execPath, ['node_modules/next/dist/bin/next', 'build'], {
  stdio: 'inherit',
  env: { ...process.env, STANDALONE_BUILD: '1' },
});

rmSync(folder, { recursive: true, force: true });
mkdirSync('dist', { recursive: true });
// Next.js links to external packages by relative paths, which must stay relative.
const copy = (from: string, to = from): void =>
  cpSync(from, path.join(folder, to), { recursive: true, verbatimSymlinks: true });
copy('.next/standalone', '.');
rmSync('.next/standalone', { recursive: true });
for (const part of ['.next/static', 'public', 'lib/db/migrations', 'docs', 'CHANGELOG.md'].filter(
  existsSync,
)) {
  copy(part);
}

// Next.js copies the builder's own .env files, and their secrets must not travel.
for (const name of readdirSync(folder).filter((entry) => /^\.(env|data)/.test(entry))) {
  rmSync(path.join(folder, name), { recursive: true });
}
copy('.env.example');

await build({
  entryPoints: [
    'scripts/sign-in-link.ts',
    'scripts/migrate.ts',
    'scripts/move-to-postgres.ts',
    'scripts/worker.ts',
    'scripts/move-files.ts',
  ],
  outdir: folder,
  bundle: true,
  minify: true,
  platform: 'node',
  format: 'esm',
  external: ['@electric-sql/pglite', 'pg-native', 'piscina', 'next/cache'],
  // Bundled CommonJS needs these. Like server.js, a command works from its own folder.
  banner: {
    js: `import { createRequire as makeRequire } from 'node:module';
      const require = makeRequire(import.meta.url), __dirname = import.meta.dirname;
      process.env.NODE_ENV = 'production';
      process.chdir(__dirname);`,
  },
});

execFileSync('tar', ['-czf', archive, '-C', folder, '.']);
rmSync(folder, { recursive: true });
console.log(`Wrote ${archive}. Unpack it into an empty folder, and run: node server.js`);

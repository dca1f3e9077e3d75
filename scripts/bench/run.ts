// Runs every *.bench.ts file of this folder, or those named: npm run bench -- enquiries
import { existsSync, readdirSync } from 'node:fs';
import { cpus, totalmem } from 'node:os';
import type { Benchmark } from './harness';

const SUFFIX = '.bench.ts';

const known = readdirSync(import.meta.dirname)
  .filter((file) => file.endsWith(SUFFIX))
  .map((file) => file.slice(0, -SUFFIX.length));
const named = process.argv.slice(2);
const unknown = named.filter((name) => !known.includes(name));

if (unknown.length > 0) {
  console.error(`No benchmark is called ${unknown.join(', ')}. There are: ${known.join(', ')}.`);
  process.exit(2);
}
if (!existsSync('.next/BUILD_ID')) {
  console.error('Benchmarks measure the production build. Run `npm run build` first.');
  process.exit(2);
}

const memoryGb = Math.round(totalmem() / 2 ** 30);
console.log(`${cpus().length} × ${cpus()[0]?.model}, ${memoryGb} GB, Node ${process.version}`);

for (const name of named.length > 0 ? named : known) {
  console.log(`\n${name}`);
  try {
    const { default: benchmark } = (await import(`./${name}${SUFFIX}`)) as { default: Benchmark };
    for (const { name: figure, value, target, holds } of await benchmark()) {
      const verdict = holds === undefined ? '' : holds ? 'ok' : 'MISSED';
      console.log(`  ${verdict.padEnd(7)}${figure}: ${value}${target ? ` (${target})` : ''}`);
      if (holds === false) process.exitCode = 1;
    }
  } catch (error) {
    console.error(error);
    process.exitCode = 1;
  }
}

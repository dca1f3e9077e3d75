// Processing the example's logs takes seconds, and the home page shows the result. The build does it
// once, so that a server which renders that page again after a change does not have to.
import { createHash } from 'node:crypto';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';

/** next.config.mjs has it written, and names it so that a deployment has it. */
const file = (): string => join(/* turbopackIgnore: true */ process.cwd(), '.threads/example.bin');

const workedOut = new Map<string, unknown>();

async function readKept(): Promise<Map<string, unknown> | undefined> {
  // Elsewhere the code may be newer than the file.
  if (process.env.NODE_ENV !== 'production') return undefined;
  // Another version of Node may have written what this one cannot read.
  return readFile(/* turbopackIgnore: true */ file())
    .then(deserialize)
    .catch(() => undefined);
}

/** What the build made of this input, or else what `work` makes of it. The result is plain data. */
export async function kept<Result>(input: string, work: () => Promise<Result>): Promise<Result> {
  const key = createHash('sha256').update(input).digest('hex');
  const result = ((await readKept())?.get(key) as Result | undefined) ?? (await work());
  workedOut.set(key, result);
  return result;
}

/** Writes the file afresh, from all that `work` passes through `kept`. */
export async function keepResultsOf(work: () => Promise<unknown>): Promise<void> {
  await writeFile(file(), '');
  await work();
  await writeFile(file(), serialize(workedOut));
}

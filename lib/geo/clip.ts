import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Worker } from 'node:worker_threads';
import { Semaphore, withTimeout } from 'async-mutex';
import { AppError } from '@/lib/errors/app-error';
import { processWide } from '@/lib/process-wide';
import { commonGround } from './overlay.js';
import { boxesMeet } from './position';
import { areaM2, boundsOf, partsOf, type Ring, type Shape } from './shape';

// JSTS cannot pause, and a spiky outline takes it seconds.
const MAX_CORNERS_IN_PLACE = 100;
const MAX_MS = 45_000;
const MAX_HEAP_MB = 512;

// Given as text, because a bundler, Jest and tsx each have their own idea of a worker's file.
// next.config.mjs names the files that it needs.
const WORKER = `
  const { parentPort, workerData: { url, shapes } } = require('node:worker_threads');
  import(url).then(({ commonGround }) => parentPort.postMessage(commonGround(shapes)));`;
const OVERLAY = 'lib/geo/overlay.js';

const threads = processWide('clip-threads', () => new Semaphore(2));

/** The shapes took more time or memory than any outline of a real field does, or cannot be untangled. */
export class TooIntricate extends Error {}

function explained(error: NodeJS.ErrnoException): Error {
  const gaveUp = error.code === 'ERR_WORKER_OUT_OF_MEMORY' || error.name === 'TopologyException';
  return gaveUp ? new TooIntricate() : error;
}

function inThread(shapes: Ring[][][]): Promise<Ring[][]> {
  const url = pathToFileURL(join(/* turbopackIgnore: true */ process.cwd(), OVERLAY)).href;
  const worker = new Worker(WORKER, {
    eval: true,
    execArgv: [],
    workerData: { url, shapes },
    resourceLimits: { maxOldGenerationSizeMb: MAX_HEAP_MB },
  });
  const timer = setTimeout(() => void worker.terminate(), MAX_MS);
  return new Promise<Ring[][]>((resolve, reject) => {
    worker.once('message', resolve);
    worker.once('error', (error) => reject(explained(error)));
    worker.once('exit', () => reject(new TooIntricate()));
  }).finally(() => clearTimeout(timer));
}

/** The ground that all the shapes cover, each given by its parts. Large ones go to another thread. */
export async function clip(...shapes: Ring[][][]): Promise<Ring[][]> {
  if (shapes.flat(3).length <= MAX_CORNERS_IN_PLACE) {
    try {
      return commonGround(shapes);
    } catch (error) {
      throw explained(error as Error);
    }
  }
  return withTimeout(threads, MAX_MS, new AppError('busy')).runExclusive(() => inThread(shapes));
}

/** The area that two shapes share. */
export async function overlapAreaM2(a: Shape, b: Shape): Promise<number> {
  if (!boxesMeet(boundsOf(a), boundsOf(b))) return 0;
  const coordinates = await clip(partsOf(a), partsOf(b));
  return areaM2({ type: 'MultiPolygon', coordinates });
}

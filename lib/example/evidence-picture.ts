// A drawn stand-in for what a sensor would have recorded of one detection.
import type { Sharp } from 'sharp';
import { anomalyScale } from '@/lib/magnetic/anomaly-map';
import { paintedGrid } from './anomaly-picture';
import type { ExampleDetection } from './flights';
import type { ExamplePick } from './magnetics';
import { groundPicture } from './mosaic-pictures';
import { mosaicOf } from './mosaics';
import type { ExampleSensor } from './objects';

const EVIDENCE_SIZE = { width: 320, height: 240 };
const { width, height } = EVIDENCE_SIZE;

const WIDTH_M = 3.2;

/** "DRAWN · МАЛЮНОК" as strokes, because a server may have no fonts. Each letter is 6 by 8. */
const LETTERS = [
  ...['v8h3l3-2v-4l-3-2z', 'm0 8v-8h5l1 2l-1 2h-5h3l3 4', 'm0 8l3-8l3 8m-1-2h-4'],
  ...['l1.5 8l1.5-6l1.5 6l1.5-8', 'm0 8v-8l6 8v-8', 'm3 4h.1', 'm0 8v-8l3 5l3-5v8'],
  ...['m0 8l3-8l3 8m-1-2h-4', 'm0 8l1.5-1l.5-7h4v8', 'v8m0-4h2a2.2 4 0 1 0 0-.1'],
  ...['v8m0-4h6m0-4v8', 'm0 4a3 4 0 1 0 0-.1', 'v8m6-8l-5 4l5 4'],
];
const STAMP = `<g transform="translate(0 ${height - 27}) scale(1.5)"><path d="M0 0h128v18H0z" fill="#0a1114"/><path d="${LETTERS.map((strokes, place) => `M${7 + place * 9} 5${strokes}`).join('')}" fill="none" stroke="#e6eeee"/></g>`;

/** The simulated readings round a pick. A weak anomaly gets the whole range of colours too. */
function anomalyOf({ view, amplitudeNt }: ExamplePick): Sharp {
  const nT = view.measuredNt.flat().map((value) => value ?? 0);
  const scale = anomalyScale(amplitudeNt / 4);
  return paintedGrid(nT, view.measuredNt.length, scale).resize(EVIDENCE_SIZE);
}

function stamped(parts: string): Buffer {
  return Buffer.from(
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" stroke-linecap="round" stroke-linejoin="round">${parts}${STAMP}</svg>`,
  );
}

/** A JPEG that says in its corner that it is drawn: a box on its mosaic, or a magnetic reading. */
export async function evidencePicture(
  sensor: ExampleSensor,
  detection: ExampleDetection,
): Promise<Buffer> {
  const { box, lat, lon, pick } = detection;
  if (pick)
    return anomalyOf(pick)
      .composite([{ input: stamped('') }])
      .jpeg({ quality: 78 })
      .toBuffer();
  const mosaic = mosaicOf(sensor);
  if (!mosaic || !box) throw new Error(`${detection.ref} has neither a pick nor a box.`);
  const side = ((box[2] - box[0]) * mosaic.pixelM * width) / WIDTH_M;
  const outline = `<rect x="${(width - side) / 2}" y="${(height - side) / 2}" width="${side}" height="${side}" fill="none" stroke="#fff" stroke-width="1.5"/>`;
  const ground = await groundPicture(mosaic, { lat, lon }, WIDTH_M, EVIDENCE_SIZE);
  return ground
    .composite([{ input: stamped(outline) }])
    .jpeg({ quality: 78 })
    .toBuffer();
}

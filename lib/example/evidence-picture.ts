// A drawn stand-in for what a sensor would have recorded of one detection.
import sharp from 'sharp';
import { randomFor, type ExampleDetection } from './flights';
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

function specks(count: number, size: number, colours: string[], random: () => number): string {
  return colours
    .map((colour) => {
      const strokes = Array.from({ length: count }, () => {
        const [x, y] = [random() * width, random() * height];
        return `M${x} ${y}l${(random() - 0.5) * 14} ${-random() * 12}`;
      });
      return `<path d="${strokes.join('')}" stroke="${colour}" stroke-width="${size}"/>`;
    })
    .join('');
}

/** Steel gives two poles side by side. The deeper it lies, the wider they are. */
function poles({ object, confidence, ref }: ExampleDetection): string {
  const angle = randomFor(object.at.join())() * 360;
  const place = `translate(${width / 2} ${height / 2 - 6}) rotate(${angle})`;
  const size = 26 + confidence * 34 + (object.depthM ?? 0) * 36;
  const pole = (side: number, colour: string): string[] =>
    [1, 0.8, 0.62, 0.46, 0.32, 0.19].map(
      (share) =>
        `<ellipse cx="${side * size * (0.42 + share * 0.62)}" rx="${size * share}" ry="${size * share * 1.2}" fill="${colour}" fill-opacity="${confidence * 0.2}" stroke="${colour}" stroke-opacity=".7"/>`,
    );
  return `<rect width="${width}" height="${height}" fill="#0e1e23"/>${specks(24, 36, ['#16323833', '#0a151a55'], randomFor(ref))}
    <path d="M0 40h320M0 120h320M0 200h320" stroke="#5f777e" stroke-dasharray="1 7"/>
    <g transform="${place}">${[...pole(-1, '#5fdcd0'), ...pole(1, '#6f8fe8')].join('')}</g>`;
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
  const { box, lat, lon } = detection;
  const mosaic = mosaicOf(sensor);
  if (!mosaic || !box)
    return sharp(stamped(poles(detection)))
      .jpeg({ quality: 78 })
      .toBuffer();
  const side = ((box[2] - box[0]) * mosaic.pixelM * width) / WIDTH_M;
  const outline = `<rect x="${(width - side) / 2}" y="${(height - side) / 2}" width="${side}" height="${side}" fill="none" stroke="#fff" stroke-width="1.5"/>`;
  const ground = await groundPicture(mosaic, { lat, lon }, WIDTH_M, EVIDENCE_SIZE);
  return ground
    .composite([{ input: stamped(outline) }])
    .jpeg({ quality: 78 })
    .toBuffer();
}

// A drawn stand-in for what a sensor would have recorded of one detection.
import sharp from 'sharp';
import { randomFor, type ExampleDetection } from './flights';
import type { ExampleSensor, Kind } from './objects';

const EVIDENCE_SIZE = { width: 320, height: 240 };
const { width, height } = EVIDENCE_SIZE;

/** Each kind from above, around the origin: its outline, its colour, and the lines on it. */
const shapes: Record<Kind, { body: string; colour: string; lines: string }> = {
  antiTank: {
    body: 'M-52 0a52 52 0 1 0 104 0a52 52 0 1 0-104 0',
    colour: '#55623f',
    lines:
      'M-42 0a42 42 0 1 0 84 0a42 42 0 1 0-84 0M-19 0a19 19 0 1 0 38 0a19 19 0 1 0-38 0M-7 0a7 7 0 1 0 14 0a7 7 0 1 0-14 0M51-13h11v26h-11',
  },
  plastic: {
    body: 'M-27 0a27 27 0 1 0 54 0a27 27 0 1 0-54 0',
    colour: '#5d7a4c',
    lines: 'M-5-21h10v16h16v10h-16v16h-10v-16h-16v-10h16z',
  },
  mortar: {
    body: 'M-62 0l8-5q14-14 36-13q22 2 42 13h16l6-9h16v28h-16l-6-9h-16q-20 11-42 13q-22 1-36-13z',
    colour: '#56605c',
    lines: 'M-54-5v10M-26-18v36M-20-18v36M-14-17v34M42 0h20',
  },
  projectile: {
    body: 'M-84 0l12-6q28-14 66-14h68l16 4v32l-16 4h-68q-38 0-66-14z',
    colour: '#56605c',
    lines: 'M-72-6v12M48-20v40M55-20v40',
  },
  submunition: {
    body: 'M-42-14h56l30-14l3 5l-25 15h28v16h-28l25 15l-3 5l-30-14h-56q-5-14 0-28z',
    colour: '#9aa3a0',
    lines: 'M-33-14v28M6-14v28M14-14v28',
  },
  scrap: {
    body: 'M-46-12l30-14l12 9l38-7l10 22l-19 5l4 19l-37-6l-9 9l-20-11z',
    colour: '#655c55',
    lines: 'M-16-26l6 38M-4-17l29 20',
  },
  stone: {
    body: 'M-34-6q6-22 30-22q30 2 38 22q2 26-26 30q-38 2-42-30z',
    colour: '#98958a',
    lines: 'M-18-8q12-8 26-4M4 10l16-6',
  },
};

/** "DRAWN · МАЛЮНОК" as strokes, because a server may have no fonts. Each letter is 6 by 8. */
const LETTERS = [
  ...['v8h3l3-2v-4l-3-2z', 'm0 8v-8h5l1 2l-1 2h-5h3l3 4', 'm0 8l3-8l3 8m-1-2h-4'],
  ...['l1.5 8l1.5-6l1.5 6l1.5-8', 'm0 8v-8l6 8v-8', 'm3 4h.1', 'm0 8v-8l3 5l3-5v8'],
  ...['m0 8l3-8l3 8m-1-2h-4', 'm0 8l1.5-1l.5-7h4v8', 'v8m0-4h2a2.2 4 0 1 0 0-.1'],
  ...['v8m0-4h6m0-4v8', 'm0 4a3 4 0 1 0 0-.1', 'v8m6-8l-5 4l5 4'],
];
const STAMP = `<g transform="translate(0 ${height - 27}) scale(1.5)"><path d="M0 0h128v18H0z" fill="#0a1114"/><path d="${LETTERS.map((strokes, place) => `M${7 + place * 9} 5${strokes}`).join('')}" fill="none" stroke="#e6eeee"/></g>`;

type Drawing = (detection: ExampleDetection, place: string, random: () => number) => string;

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

const ground = (colour: string): string =>
  `<rect width="${width}" height="${height}" fill="${colour}"/>`;

const camera: Drawing = ({ object }, place, random) => {
  const { body, colour, lines } = shapes[object.kind];
  return `${ground('#7b7562')}${specks(40, 26, ['#6f695733', '#8a836e33', '#6b735033'], random)}
    ${specks(130, 1.6, ['#655f4e', '#918a74', '#6d7c4f'], random)}
    <path d="${body}" transform="translate(5 6) ${place}" fill="#0007"/>
    <g transform="${place}" stroke="#20261e" stroke-width="1.6">
      <path d="${body}" fill="${colour}"/><path d="${lines}" fill="none"/></g>
    ${specks(45, 1.6, ['#84945f', '#5d6d43'], random)}`;
};

const thermal: Drawing = ({ object, confidence }, place, random) => {
  const { body, lines } = shapes[object.kind];
  const glow = [44, 34, 25, 17, 10, 4].map(
    (size) => `<path d="${body}" stroke="#f0a3e0" stroke-width="${size}" opacity=".1"/>`,
  );
  return `${ground('#1d1930')}${specks(45, 30, ['#35285033', '#12102244', '#4a346122'], random)}
    <g transform="${place}" fill="#f0a3e0" opacity="${Math.min(1, confidence + 0.2)}">${glow.join('')}
      <path d="${body}" fill="#fdeaf9" opacity="${object.depthM ? 0.25 : 0.85}"/>
      <path d="${lines}" fill="none" stroke="#c77bb8" stroke-width="4" opacity=".35"/></g>`;
};

/** Steel gives two poles side by side. The deeper it lies, the wider they are. */
const magnetometer: Drawing = ({ object, confidence }, place, random) => {
  const size = 26 + confidence * 34 + (object.depthM ?? 0) * 36;
  const pole = (side: number, colour: string): string[] =>
    [1, 0.8, 0.62, 0.46, 0.32, 0.19].map(
      (share) =>
        `<ellipse cx="${side * size * (0.42 + share * 0.62)}" rx="${size * share}" ry="${size * share * 1.2}" fill="${colour}" fill-opacity="${confidence * 0.2}" stroke="${colour}" stroke-opacity=".7"/>`,
    );
  return `${ground('#0e1e23')}${specks(24, 36, ['#16323833', '#0a151a55'], random)}
    <path d="M0 40h320M0 120h320M0 200h320" stroke="#5f777e" stroke-dasharray="1 7"/>
    <g transform="${place}">${[...pole(-1, '#5fdcd0'), ...pole(1, '#6f8fe8')].join('')}</g>`;
};

const drawings: Record<ExampleSensor, Drawing> = { camera, thermal, magnetometer };

/** A JPEG that says in its corner that it is drawn. Every sensor shows an object at the same angle. */
export function evidencePicture(
  sensor: ExampleSensor,
  detection: ExampleDetection,
): Promise<Buffer> {
  const angle = randomFor(detection.object.at.join())() * 360;
  const place = `translate(${width / 2} ${height / 2 - 6}) rotate(${angle})`;
  const parts = drawings[sensor](detection, place, randomFor(detection.ref));
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" stroke-linecap="round" stroke-linejoin="round">${parts}${STAMP}</svg>`;
  return sharp(Buffer.from(svg)).jpeg({ quality: 78 }).toBuffer();
}

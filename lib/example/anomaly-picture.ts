import sharp, { type Sharp } from 'sharp';
import { anomalyScale } from '@/lib/magnetic/anomaly-map';
import type { ColourScale } from '@/lib/records/schemas/layer';
import type { ExampleRun } from './magnetics';

const PIXELS_PER_CELL = 4;
const RING_PIXELS = 11;

/** A grid of nT in rows from north to south, clear where it has no value. */
export function paintedGrid(nT: ArrayLike<number>, width: number, scale: ColourScale): Sharp {
  const stops = scale.colours.map((colour) => Buffer.from(colour.slice(1), 'hex'));
  const pixels = Buffer.alloc(4 * nT.length);
  for (let cell = 0; cell < nT.length; cell++) {
    const share = ((nT[cell] ?? NaN) - scale.low) / (scale.high - scale.low);
    if (Number.isNaN(share)) continue;
    const place = Math.min(Math.max(share, 0), 1) * (stops.length - 1);
    const [below, above] = [stops[Math.floor(place)], stops[Math.ceil(place)]];
    for (let band = 0; band < 3; band++) {
      const [from = 0, to = 0] = [below?.[band], above?.[band]];
      pixels[4 * cell + band] = Math.round(from + (place % 1) * (to - from));
    }
    pixels[4 * cell + 3] = 255;
  }
  return sharp(pixels, { raw: { width, height: nT.length / width, channels: 4 } });
}

export function anomalyPictureSize({ map }: ExampleRun): { width: number; height: number } {
  return { width: map.width * PIXELS_PER_CELL, height: map.height * PIXELS_PER_CELL };
}

/** The run's anomaly map, with a ring at each pick. */
export function anomalyPicture(run: ExampleRun): Promise<Buffer> {
  const { map, figures, picked } = run;
  const size = anomalyPictureSize(run);
  const circles = picked.map(({ lat, lon }) => {
    const x = ((lon - map.west) / map.cellLon) * PIXELS_PER_CELL;
    const y = ((map.north - lat) / map.cellLat) * PIXELS_PER_CELL;
    return `<circle cx="${x}" cy="${y}" r="${RING_PIXELS}"/>`;
  });
  const rings = (colour: string, width: number): string =>
    `<g fill="none" stroke="${colour}" stroke-width="${width}">${circles.join('')}</g>`;
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${size.width}" height="${size.height}">${rings('#fff', 8)}${rings('#0a1114', 3.5)}</svg>`;
  return paintedGrid(map.nT, map.width, anomalyScale(figures.defaultThresholdNt))
    .resize({ ...size, kernel: 'mitchell' })
    .composite([{ input: Buffer.from(svg) }])
    .webp({ quality: 70, effort: 2 })
    .toBuffer();
}

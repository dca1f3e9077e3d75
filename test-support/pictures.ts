import { writeArrayBuffer } from 'geotiff';
import sharp from 'sharp';

/** A picture of one colour, ready for `.jpeg().toBuffer()` and the like. */
export function plainPicture(width: number, height: number, background = 'olive') {
  return sharp({ create: { width, height, channels: 3, background } });
}

/** A small green GeoTIFF, about 10 m across, round a position. */
export function plainMosaic({ lat, lon }: { lat: number; lon: number }) {
  const [side, step] = [16, 1e-5];
  const values = Uint8Array.from({ length: side * side * 3 }, (_, n) => [70, 120, 50][n % 3]);
  return Buffer.from(
    writeArrayBuffer(values, {
      ...{ width: side, height: side, PhotometricInterpretation: 2 },
      ...{ GTModelTypeGeoKey: 2, GeographicTypeGeoKey: 4326 },
      ModelPixelScale: [step, step, 0],
      ModelTiepoint: [0, 0, 0, lon - (side / 2) * step, lat + (side / 2) * step, 0],
    }),
  );
}

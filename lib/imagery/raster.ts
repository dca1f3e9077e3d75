import { open } from 'node:fs/promises';
import type { Shape } from '@/lib/geo/shape';
import { reportProgress } from '@/lib/progress';
import type { ColourScale } from '@/lib/records/schemas/layer';
import { Blanks } from './footprint';
import { pixelPlacer, type Raster } from './georeference';
import { bandPainter, colourPainter } from './paint';
import { PyramidWriter, TILE, type PyramidIndex } from './pyramid';
import { openTiff, PALETTE, type ByteSource } from './tiff';
import { squaresOf } from './tiff-squares';
import { measureValues, scaleOf, whiteOf } from './values';

export { drawGround, drawTile, type Drawn } from './draw';
export { inspectGeoTiff } from './georeference';
export type { Pyramid } from './pyramid';
export { pixelPlacer, type ByteSource, type PyramidIndex, type Raster };

/** For work that reads a local file by ranges. */
export async function withFileSource<Result>(
  path: string,
  work: (source: ByteSource) => Promise<Result>,
): Promise<Result> {
  const file = await open(path, 'r');
  try {
    return await work({
      sizeBytes: (await file.stat()).size,
      async read(start, end) {
        const bytes = Buffer.allocUnsafeSlow(end - start);
        return bytes.subarray(0, (await file.read(bytes, 0, bytes.length, start)).bytesRead);
      },
    });
  } finally {
    await file.close();
  }
}

/**
 * Makes the pyramid of the file at `path`, and gives its bytes to `store`. The footprint is the
 * ground that it shows. One band gets a scale from its values, unless `options` has one.
 */
export function prepareRaster<Stored>(
  path: string,
  raster: Raster,
  store: (content: AsyncIterable<Uint8Array>) => Promise<Stored>,
  options: { scale?: ColourScale } = {},
): Promise<{ stored: Stored; index: PyramidIndex; footprint: Shape | null }> {
  return withFileSource(path, async (source) => {
    const tiff = await openTiff(source);
    const { kind, image } = tiff;
    const hasColours = kind === 'colour' && (image.bits === 8 || image.photometric === PALETTE);
    const measuringShare = hasColours ? 0 : 0.4;
    const reportMeasured = (share: number): void => reportProgress(share * measuringShare);
    const range = hasColours
      ? null
      : await measureValues(squaresOf(source, tiff, reportMeasured), tiff);

    const blanks = new Blanks(image.width, image.height);
    const scale = range && kind === 'band' ? (options.scale ?? scaleOf(range, tiff.unit)) : null;
    const paint = scale
      ? bandPainter(tiff, scale, range?.fills ?? [], blanks)
      : colourPainter(tiff, range ? whiteOf(range) : 255, blanks);

    async function* content(): AsyncGenerator<Uint8Array> {
      const [writer, tile] = [new PyramidWriter(raster), new Uint32Array(TILE * TILE)];
      const report = (share: number): void =>
        reportProgress(measuringShare + share * (0.98 - measuringShare));
      for await (const square of squaresOf(source, tiff, report)) {
        paint(square, tile.fill(0));
        yield* writer.add(tile, square.left / TILE, square.top / TILE);
      }
      yield writer.end();
    }
    const stored = await store(content());
    return { stored, index: { scale }, footprint: blanks.footprint(pixelPlacer(raster)) };
  });
}

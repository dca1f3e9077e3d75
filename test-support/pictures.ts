import sharp from 'sharp';

/** A picture of one colour, ready for `.jpeg().toBuffer()` and the like. */
export function plainPicture(width: number, height: number, background = 'olive') {
  return sharp({ create: { width, height, channels: 3, background } });
}

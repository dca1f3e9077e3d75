import { z } from 'zod';

export const boxQuery = z.object({
  layer: z
    .string()
    .max(20)
    .optional()
    .describe("The layer on which the file's boxes were made. They become its flight's results."),
  image: z
    .string()
    .max(1000)
    .optional()
    .describe('Answers `image-needed`: the image in the file that is this layer.'),
  imageSize: z
    .string()
    .regex(/^[1-9]\d{0,6}x[1-9]\d{0,6}$/)
    .transform((text) => {
      const [width = 0, height = 0] = text.split('x').map(Number);
      return { width, height };
    })
    .optional()
    .describe(
      'Answers `size-differs`: the boxes were made on a copy of the whole layer of this size, such as `2000x1500`.',
    ),
  anchor: z
    .enum(['corner', 'centre'])
    .optional()
    .describe(
      "Answers `anchor-needed`: whether `x` and `y` are a box's top left corner or centre.",
    ),
  classes: z
    .string()
    .max(5000)
    .optional()
    .describe('Names for the classes that a file only numbers, from 0 on, parted by commas.'),
});
export type BoxOptions = z.infer<typeof boxQuery>;

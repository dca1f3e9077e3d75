import type { Ring } from './shape';

/** The ground that every one of the shapes covers. Each shape, and the result, is a list of parts. */
export function commonGround(shapes: Ring[][][]): Ring[][];

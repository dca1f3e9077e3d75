/** A seed is detected when a target lies within this distance of it, unless an admin changes it. */
export const DEFAULT_HALO_M = 1;
export const HALO_LIMITS_M = { min: 0.05, max: 10 } as const;
export const MAX_SEEDS = 5000;

export const missCauses = ['never-covered', 'not-seen', 'too-far'] as const;

export const depthBands = ['surface', 'to-30-cm', 'to-60-cm', 'deeper', 'unstated'] as const;
export type DepthBand = (typeof depthBands)[number];

export const notBlindReasons = ['seeds-late', 'admin-reviewed'] as const;

/** What a find of ordnance beside a seed can turn out to be. */
export const findKinds = ['seed', 'ordnance'] as const;

/** What can be wrong with a seed when its zone is signed off. */
export const seedFaults = ['missed', 'dismissed'] as const;
export type SeedFault = (typeof seedFaults)[number];

// What really lies in the invented field, and what people did about each thing.
import type { Category } from '@/lib/records/vocabulary';
import { positionOf, type Spot } from './ground';

export const exampleSensors = ['camera', 'thermal', 'magnetometer'] as const;
export type ExampleSensor = (typeof exampleSensors)[number];

export const kinds = {
  antiTank: { category: 'mine', model: 'TM-62M' },
  plastic: { category: 'mine', model: 'PMN-2' },
  mortar: { category: 'uxo', model: 'O-832' },
  projectile: { category: 'uxo', model: 'OF-540' },
  submunition: { category: 'cluster-munition', model: '9N210' },
  scrap: { category: null, model: null },
  stone: { category: null, model: null },
} as const satisfies Record<string, { category: Category | null; model: string | null }>;
export type Kind = keyof typeof kinds;

/** The longest side of each, as seen from above. */
export const lengthsM: Record<Kind, number> = {
  antiTank: 0.32,
  plastic: 0.12,
  mortar: 0.33,
  projectile: 0.7,
  submunition: 0.27,
  scrap: 0.35,
  stone: 0.35,
};

/** How magnetic each is. These are invented, and no guide to the real items. */
export const momentsAm2: Record<Kind, number> = {
  antiTank: 0.9,
  plastic: 0,
  mortar: 0.7,
  projectile: 1.6,
  submunition: 0.35,
  scrap: 0.4,
  stone: 0,
};

export interface FieldObject {
  kind: Kind;
  at: Spot;
  /** How sure each mosaic's detector is. One that is left out cannot see it. The magnetometer's log is simulated instead. */
  seen: Partial<Record<ExampleSensor, number>>;
  depthM?: number;
  /** The ref of a planted test item. */
  seed?: string;
  /** The reviewer's verdict. A magnetic reading alone seldom allows one. */
  verdict?: 'CONFIRMED' | 'DISMISSED';
  /** What the team wrote on the dig sheet, if it has come this far. */
  outcome?: 'removed' | 'ordnance' | 'scrap' | 'seed' | 'nothing';
  /** The thermal imager takes it for another kind of ordnance than the camera does. */
  mistakenFor?: Category;
}

const verdict = 'CONFIRMED';

// prettier-ignore
export const fieldObjects: FieldObject[] = [
  // The west field has been dug from end to end.
  { kind: 'antiTank', at: [21, 45], seen: { camera: 0.93, thermal: 0.84 }, verdict, outcome: 'removed' },
  { kind: 'mortar', at: [9, 17], seen: {}, depthM: 0.3, outcome: 'removed' },
  { kind: 'mortar', at: [10, 37], seen: { camera: 0.81, thermal: 0.62 }, seed: 'Q-01', verdict, outcome: 'seed' },
  { kind: 'projectile', at: [22, 11], seen: {}, depthM: 0.5, seed: 'Q-02', outcome: 'seed' },
  { kind: 'plastic', at: [18, 27], seen: { thermal: 0.66 }, seed: 'Q-03', outcome: 'seed' },
  { kind: 'scrap', at: [11, 50], seen: {}, depthM: 0.1, outcome: 'scrap' },
  { kind: 'scrap', at: [24, 33], seen: { camera: 0.44 }, outcome: 'scrap' },
  { kind: 'stone', at: [6, 27], seen: { camera: 0.36, thermal: 0.48 }, verdict: 'DISMISSED' },
  { kind: 'scrap', at: [16, 8], seen: { camera: 0.41, thermal: 0.35 }, verdict: 'DISMISSED' },

  // The middle field holds a row of mines. The team has only begun there.
  { kind: 'antiTank', at: [37, 48], seen: { camera: 0.95, thermal: 0.88 }, verdict, outcome: 'ordnance' },
  { kind: 'antiTank', at: [45, 50], seen: { camera: 0.9, thermal: 0.81 }, verdict },
  { kind: 'antiTank', at: [53, 51.5], seen: { thermal: 0.63 }, depthM: 0.05 },
  { kind: 'antiTank', at: [61, 53], seen: { camera: 0.86, thermal: 0.79 }, verdict },
  { kind: 'projectile', at: [54, 25], seen: {}, depthM: 0.6, outcome: 'removed' },
  { kind: 'submunition', at: [68, 14], seen: { camera: 0.74, thermal: 0.57 }, mistakenFor: 'mine' },
  { kind: 'plastic', at: [41, 37], seen: { camera: 0.71, thermal: 0.76 }, verdict },
  { kind: 'antiTank', at: [70, 43], seen: { camera: 0.91, thermal: 0.8 }, seed: 'Q-04', verdict },
  { kind: 'plastic', at: [35, 9], seen: { camera: 0.68, thermal: 0.73 }, seed: 'Q-05', verdict },
  { kind: 'mortar', at: [58, 39], seen: {}, depthM: 0.3, seed: 'Q-06' },
  { kind: 'projectile', at: [47, 8], seen: {}, depthM: 0.5, seed: 'Q-07' },
  { kind: 'submunition', at: [70, 30], seen: { camera: 0.78 }, seed: 'Q-08', verdict },
  { kind: 'plastic', at: [59, 7], seen: { camera: 0.64 }, seed: 'Q-09' },
  { kind: 'scrap', at: [34, 21], seen: {}, depthM: 0.2, outcome: 'nothing' },
  { kind: 'scrap', at: [50, 42], seen: {}, depthM: 0.1 },
  { kind: 'scrap', at: [41, 15], seen: { thermal: 0.39 } },
  { kind: 'stone', at: [35, 30], seen: { thermal: 0.42 }, verdict: 'DISMISSED' },

  // The east field has nothing open, and the seed that no sensor saw.
  { kind: 'antiTank', at: [83, 24], seen: { camera: 0.89, thermal: 0.83 }, seed: 'Q-10', verdict, outcome: 'seed' },
  { kind: 'mortar', at: [81, 53], seen: {}, depthM: 0.3, seed: 'Q-11', outcome: 'seed' },
  { kind: 'plastic', at: [95, 20], seen: {}, depthM: 0.1, seed: 'Q-12' },
  { kind: 'submunition', at: [82, 9], seen: { camera: 0.82, thermal: 0.66 }, verdict, outcome: 'removed' },
  { kind: 'stone', at: [100, 29], seen: { camera: 0.33, thermal: 0.51 }, verdict: 'DISMISSED' },
  { kind: 'scrap', at: [94, 8], seen: { camera: 0.46 }, verdict: 'DISMISSED' },
];

export const exampleSeeds = fieldObjects.flatMap(({ seed, kind, at, depthM = 0 }) =>
  seed ? [{ ref: seed, ...positionOf(at), model: kinds[kind].model, depthM }] : [],
);

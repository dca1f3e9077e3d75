// The invented field: stubble in the west, a thin crop in the middle, and pasture in the east.
import { randomFor } from '@/lib/example/flights';
import { trees, type Spot } from '@/lib/example/ground';
import { MOSAIC_M } from '@/lib/example/mosaics';
import { fieldObjects, lengthsM, type FieldObject } from '@/lib/example/objects';
import { between, blend, fill, lay, mix, noise, patches, ramp, random, warm } from './scene';
import type { Colour, Lump, Surface } from './scene';

const TURN = 2 * Math.PI;

/** How far east of the farm track, and of the pasture's edge. */
const fromTrack = (east: number, north: number): number =>
  east - 26.9 - north / 14 - 0.35 * Math.sin(north / 9);
const fromPasture = (east: number, north: number): number => east - 74 - north / 20;
const fromLane = (east: number, north: number): number =>
  north + 1.2 - 0.5 * Math.sin(east / 17) - 4 * ramp(32, -8, east);

/** From 0 on a line to half the spacing between two. */
const offLine = (metres: number, spacingM: number): number =>
  Math.abs(metres - spacingM * Math.round(metres / spacingM));

function over(under: Surface, top: Surface, share: number): Surface {
  return {
    colour: mix(under.colour, top.colour, share),
    heightM: blend(under.heightM, top.heightM, share),
    celsius: blend(under.celsius, top.celsius, share),
  };
}

/** How far inside the tilled ground, whose edge is ragged. */
function tilledM(east: number, north: number): number {
  const edges = [Math.abs(fromTrack(east, north)) - 1.7, -fromPasture(east, north)];
  const ends = [fromLane(east, north) - 1.9, 60.5 - north - 4 * ramp(40, 0, east)];
  const west = east + 0.5 - north / 11;
  return Math.min(...edges, ...ends, west) + 1.3 * (patches(east, north, 1.9) - 0.5);
}

const acrossRows = (east: number, north: number): number =>
  east - north / 17 + 0.12 * Math.sin(north / 7 + east / 23);
const wheeled = (east: number, north: number): number =>
  ramp(0.3, 0.12, Math.abs(offLine(acrossRows(east, north) - 2.1, 11.2) - 1.05));
const weediness = (east: number, north: number): number =>
  ramp(0.52, 0.75, patches(east + 40, north * 0.6, 8));

function soil(east: number, north: number): Surface {
  const dry = ramp(0.2, 0.8, 0.7 * patches(east, north, 19) + 0.3 * patches(east, north / 5, 1.1));
  const clods = noise(east, north, 0.07) + noise(north, east, 0.17);
  return {
    colour: mix([88, 75, 62], [146, 127, 103], 0.75 * dry + 0.13 * clods),
    heightM: 0.013 * clods,
    celsius: 21 + 2.4 * dry + 0.5 * noise(east, north, 0.4),
  };
}

function grass(east: number, north: number): Surface {
  const dry = ramp(0.3, 0.75, 0.6 * patches(east, north, 13) + 0.4 * patches(north, east, 2.1));
  const tufts = patches(east, north, 0.33);
  return {
    colour: mix(mix([72, 94, 50], [142, 138, 86], dry), [52, 70, 40], 0.7 * ramp(0.4, 0.9, tufts)),
    heightM: 0.06 * tufts,
    celsius: 18.4 + 2.2 * dry - 0.8 * tufts,
  };
}

function tilled(east: number, north: number): Surface {
  const [bare, across] = [soil(east, north), acrossRows(east, north)];
  if (fromTrack(east, north) > 0) {
    const ridge = Math.cos((across * TURN) / 0.7);
    const colour = mix(bare.colour, [70, 60, 50], 0.1 - 0.1 * ridge);
    const ridged = { ...bare, colour, heightM: bare.heightM + 0.012 * ridge };
    const tread = 0.006 * Math.sin(north * 30);
    const rut = { colour: [150, 134, 110], heightM: tread, celsius: 24 } as const;
    return over(ridged, rut, 0.5 * wheeled(east, north));
  }
  const row = 0.5 + 0.5 * Math.cos((across * TURN) / 0.19);
  const chaff = ramp(1.3, 0.2, offLine(across, 5.6)) * patches(east, north, 1.3);
  const cover = 0.1 + 0.3 * row + 0.45 * patches(across * 3, north / 3, 2.3) + 0.5 * chaff;
  const straw = { colour: [192, 174, 128], heightM: 0.03, celsius: 20.2 } as const;
  return over(bare, straw, Math.min(1, cover) * (1 - 0.6 * wheeled(east, north)));
}

/** Where two wheels have worn the grass away. */
function worn(east: number, north: number): number {
  const lane = fromLane(east, north);
  const offM = Math.min(
    Math.abs(Math.abs(lane) - 0.8),
    Math.abs(Math.abs(fromTrack(east, north)) - 0.8) + ramp(0.9, 0, lane),
  );
  return offM > 1 ? 0 : ramp(0.5, 0.15, offM + 0.7 * (patches(east, north, 1.4) - 0.5));
}

function ground(east: number, north: number): Surface {
  const share = ramp(-0.3, 0.3, tilledM(east, north));
  if (share === 1) return tilled(east, north);
  const green = grass(east, north);
  const verge = share > 0 ? over(green, tilled(east, north), share) : green;
  const wear = worn(east, north);
  if (wear === 0) return verge;
  const colour = mix(soil(east, north).colour, [186, 170, 142], 0.6);
  return over(verge, { colour, heightM: 0.012 * noise(east, north, 0.09), celsius: 24.5 }, wear);
}

function scatter(count: number, put: (spot: Spot) => void): void {
  const { west, north, width, height } = MOSAIC_M;
  for (let made = 0; made < count; made++)
    put([west + random() * width, north - random() * height]);
}

function near([east, north]: Spot, radiusM: number): Spot {
  const [angle, outM] = [random() * TURN, radiusM * Math.sqrt(random())];
  return [east + outM * Math.cos(angle), north + outM * Math.sin(angle)];
}

function plant(spot: Spot, sizeM: number, colour: Colour): void {
  for (let leaves = 3 + sizeM * sizeM * 130; leaves > 0; leaves--) {
    lay(near(spot, sizeM / 2), {
      ...{ lengthM: between(0.07, 0.13), widthM: 0.055, angle: random() * TURN, domeM: 0.01 },
      colour: mix(colour, [136, 154, 88], between(0, 0.4)),
      heightM: 0.04 + sizeM * between(0.05, 0.2),
      celsius: 18.6,
    });
  }
}

const isClear = ([east, north]: Spot): boolean =>
  fieldObjects.every(({ at }) => Math.abs(at[0] - east) + Math.abs(at[1] - north) > 0.5);

function sow(): void {
  for (let across = 0.7 * 36; across < 78; across += 0.7) {
    for (let north = 0; north < 61; north += between(0.12, 0.26)) {
      const east = 2 * across + north / 17 - acrossRows(across + north / 17, north);
      const vigour = ramp(0.28, 0.7, patches(east, north + 70, 14) + between(-0.08, 0.08));
      const isSown = fromTrack(east, north) > 0 && tilledM(east, north) > 0.3;
      if (!isSown || wheeled(east, north) > 0.5 || random() > 0.25 + vigour) continue;
      if (isClear([east, north])) plant([east, north], 0.06 + 0.24 * vigour, [66, 98, 50]);
    }
  }
  scatter(90_000, (spot) => {
    const chance = tilledM(...spot) > 0 ? 0.015 + 0.6 * weediness(...spot) : 0.05;
    if (random() > chance || worn(...spot) > 0.1 || !isClear(spot)) return;
    plant(spot, 0.08 + 0.4 * random() ** 3, mix([56, 82, 46], [108, 120, 66], random()));
  });
  scatter(420_000, (spot) => {
    const isTilled = tilledM(...spot) > 0;
    if (isTilled ? fromTrack(...spot) > 0 : worn(...spot) > 0.3) return;
    lay(spot, {
      ...{ lengthM: between(0.1, 0.3), widthM: 0.025, angle: random() * TURN, heightM: 0.04 },
      ...{ domeM: 0, opacity: between(0.15, 0.5), celsius: 20 },
      colour: isTilled ? [212, 196, 152] : [150, 156, 100],
    });
  });
}

function stone(spot: Spot, lengthM: number, celsius: number): void {
  const colour = mix([128, 122, 110], [178, 172, 156], random());
  for (let part = 0; part < 3; part++) {
    lay(near(spot, lengthM / 6), {
      ...{ lengthM: lengthM * 0.85, widthM: lengthM * 0.55, angle: random() * TURN },
      ...{ colour, celsius, heightM: 0.02 + lengthM / 4 },
    });
  }
}

/** A crown is boughs on a dome, and a bough is leaves on a smaller one. */
function tree(spot: Spot, radiusM: number, colour: Colour): void {
  const riseM = (at: Spot, from: Spot, reachM: number): number =>
    Math.sqrt(Math.max(0, reachM ** 2 - (at[0] - from[0]) ** 2 - (at[1] - from[1]) ** 2));
  for (let boughs = 6 + radiusM * radiusM * 9; boughs > 0; boughs--) {
    const [bough, reachM] = [near(spot, radiusM * 0.9), between(0.3, 0.65)];
    const baseM = radiusM * between(0.6, 0.8) + 0.8 * riseM(bough, spot, radiusM);
    for (let leaves = reachM * reachM * 520; leaves > 0; leaves--) {
      const leaf = near(bough, reachM);
      const heightM = baseM + 0.7 * riseM(leaf, bough, reachM) + between(-0.05, 0.05);
      lay(leaf, {
        ...{ lengthM: 0.15, widthM: 0.09, angle: random() * TURN, heightM, domeM: 0.02 },
        colour: mix(colour, [124, 146, 76], between(0, 0.5)),
        celsius: 17.5 + heightM * 0.6,
      });
    }
  }
}

function plantTrees(): void {
  // prettier-ignore
  const stand = [[0, 0, 3], [-4, -1.8, 2.4], [3.9, -2.6, 2.5], [3.2, 3.3, 2.6], [-2.4, 3.7, 2.2], [-0.4, -4.8, 1.9], [6.4, 0.2, 1.4]] as const;
  for (const [east, north, radiusM] of stand) {
    const colour = mix([42, 70, 40], [68, 92, 44], random());
    tree([trees.centre[0] + east, trees.centre[1] + north], radiusM, colour);
  }
  // The hedges stand outside the zones, or the magnetometer could not have flown there.
  for (let north = 24; north < 64; north += between(0.8, 3.2))
    tree([north / 11 - 3.6 + between(-0.5, 0.4), north], between(0.5, 1.2), [50, 76, 42]);
  for (let north = 4; north < 64; north += between(1, 4.5))
    tree([110.4 - Math.abs(north - 36) / 7, north], between(0.5, 1.4), [54, 78, 42]);
}

function place({ kind, at, seen, depthM }: FieldObject): void {
  const lengthM = lengthsM[kind];
  if (depthM) {
    const dug = { lengthM: 0.8, colour: [84, 70, 57], heightM: 0.03, celsius: 22 } as const;
    if (seen.thermal) lay(at, { ...dug, isSoft: true, opacity: 0.7 });
    return warm(at, 0.2, 4.5 * (seen.thermal ?? 0));
  }
  const angle = randomFor(at.join())() * TURN;
  const celsius = seen.thermal ? 22.5 + 6 * seen.thermal : 21.5;
  const part = (alongM: number, lump: Omit<Lump, 'celsius'>): void => {
    const spot = [at[0] + alongM * Math.cos(angle), at[1] - alongM * Math.sin(angle)] as const;
    lay(spot, { angle, celsius, ...lump });
  };
  if (kind === 'stone') stone(at, lengthM, celsius);
  if (kind === 'antiTank') {
    part(0, { lengthM, colour: [92, 104, 78], heightM: 0.11, domeM: 0.02 });
    part(0, { lengthM: 0.13, colour: [58, 66, 54], heightM: 0.125, domeM: 0 });
    part(0, { lengthM: 0.05, colour: [128, 132, 116], heightM: 0.13, domeM: 0 });
  }
  if (kind === 'plastic') {
    part(0, { lengthM, colour: [84, 122, 84], heightM: 0.07, domeM: 0 });
    for (const turn of [0, TURN / 4])
      part(0, {
        lengthM: 0.1,
        widthM: 0.03,
        angle: angle + turn,
        colour: [34, 38, 36],
        heightM: 0.07,
        domeM: 0,
      });
  }
  if (kind === 'mortar' || kind === 'submunition') {
    const colour: Colour = kind === 'mortar' ? [78, 86, 84] : [178, 184, 184];
    part(0.08, { lengthM: lengthM * 0.5, widthM: 0.04, colour, heightM: 0.06, domeM: 0.01 });
    part(lengthM * 0.42, { lengthM: 0.05, widthM: 0.09, colour, heightM: 0.07, domeM: 0 });
    part(-0.05, { lengthM: lengthM * 0.7, widthM: 0.085, colour, heightM: 0.09, domeM: 0.04 });
  }
  if (kind === 'scrap') {
    for (const alongM of [-0.09, 0, 0.08]) {
      const colour = mix([104, 72, 54], [112, 106, 102], random());
      const bent = { angle: angle + between(-0.9, 0.9), heightM: between(0.05, 0.08), domeM: 0 };
      part(alongM, { lengthM: lengthM * 0.6, widthM: 0.09, colour, ...bent });
    }
  }
  if (seen.camera) return;
  plant(at, lengthM + 0.15, [70, 96, 52]);
  warm(at, 0.12, 9 * (seen.thermal ?? 0));
}

export function drawField(): void {
  fill(ground);
  scatter(2600, (spot) => stone(spot, 0.04 + 0.13 * random() ** 4, 23.5));
  sow();
  plantTrees();
  fieldObjects.forEach(place);
}

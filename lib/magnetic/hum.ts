import { median } from './statistics';

/** The motors hold their speed for about this long, and an anomaly is over sooner. */
const FRAME_S = 2;
const MOST_FRAMES = 60;
/** Below this a line in the spectrum cannot be told from the ground. */
const LOWEST_HZ = 1.4;
/** How many times stronger than the spectrum below it a hum is. */
const STANDS_OUT = 2;
const MOST_HUMS = 2;

/** A frame's cosine and sine of one frequency, tapered by a Hann window. */
interface Wave {
  cos: Float64Array;
  sin: Float64Array;
  /** Turns a sum over second differences into the amplitude of the wave itself. */
  gain: number;
}

function waveOf(cycles: number, length: number): Wave {
  const turn = (2 * Math.PI * cycles) / length;
  const [cos, sin] = [new Float64Array(length), new Float64Array(length)];
  for (let i = 0; i < length; i++) {
    const taper = Math.sin((Math.PI * i) / length) ** 2;
    cos[i] = taper * Math.cos(turn * i);
    sin[i] = taper * Math.sin(turn * i);
  }
  return { cos, sin, gain: 4 / length / (2 - 2 * Math.cos(turn)) };
}

function partOf(bends: Float64Array, start: number, wave: Float64Array): number {
  let sum = 0;
  const end = Math.min(wave.length, bends.length - start);
  for (let i = Math.max(0, -start); i < end; i++) sum += (bends[start + i] ?? 0) * (wave[i] ?? 0);
  return sum;
}

function amplitudeOf(bends: Float64Array, start: number, { cos, sin, gain }: Wave): number {
  return gain * Math.sqrt(partOf(bends, start, cos) ** 2 + partOf(bends, start, sin) ** 2);
}

/** The strongest line of the median spectrum, in cycles a frame. Anomalies are too rare to show in it. */
function findHum(bends: Float64Array, length: number): { cycles: number; nT: number } | null {
  const frames = Math.min(MOST_FRAMES, Math.floor(bends.length / length));
  const stride = Math.floor(bends.length / frames);
  let [hum, quietest]: [ReturnType<typeof findHum>, number] = [null, Infinity];
  for (let cycles = 2; cycles <= length / 2; cycles += 0.5) {
    const wave = waveOf(cycles, length);
    const nT = median(Array.from({ length: frames }, (_, i) => amplitudeOf(bends, i * stride, wave)));
    const isLine = cycles >= LOWEST_HZ * FRAME_S && nT > STANDS_OUT * quietest;
    if (isLine && nT > (hum?.nT ?? 0)) hum = { cycles, nT };
    quietest = Math.min(quietest, nT);
  }
  return hum;
}

/**
 * Subtracts the motors' hum, following its wandering pitch. A slow log folds the hum down among the
 * anomalies, where a filter would eat them. So no more is taken than the hum's usual strength.
 */
export function removeHum(nT: Float64Array, rateHz: number): void {
  const length = 2 * Math.round((FRAME_S * rateHz) / 2);
  if (length < 12 || nT.length < 8 * length) return;
  // Second differences are free of the Earth's field and of the geology.
  const bends = new Float64Array(nT.length);
  for (let round = 0; round < MOST_HUMS; round++) {
    for (let i = 1; i < nT.length - 1; i++)
      bends[i] = 2 * (nT[i] ?? 0) - (nT[i - 1] ?? 0) - (nT[i + 1] ?? 0);
    const hum = findHum(bends, length);
    if (!hum) return;
    const waves = Array.from({ length: 17 }, (_, i) => hum.cycles + (i - 8) / 4)
      .filter((cycles) => cycles >= LOWEST_HZ * FRAME_S && cycles <= length / 2)
      .map((cycles) => waveOf(cycles, length));
    for (let start = -length / 2; start < nT.length; start += length / 2)
      subtractStrongest(nT, bends, start, waves, 1.4 * hum.nT);
  }
}

function subtractStrongest(
  nT: Float64Array,
  bends: Float64Array,
  start: number,
  waves: Wave[],
  mostNt: number,
): void {
  let best: Wave | undefined;
  let strongest = 0;
  for (const wave of waves) {
    const amplitude = amplitudeOf(bends, start, wave);
    if (amplitude <= strongest) continue;
    best = wave;
    strongest = amplitude;
  }
  if (!best) return;
  // What is far stronger than the hum is an anomaly, and says nothing of the hum's phase.
  const scale = best.gain * Math.min(1, (mostNt / strongest) ** 2);
  const [a, b] = [scale * partOf(bends, start, best.cos), scale * partOf(bends, start, best.sin)];
  const end = Math.min(best.cos.length, nT.length - start);
  for (let i = Math.max(0, -start); i < end; i++)
    nT[start + i] = (nT[start + i] ?? 0) - a * (best.cos[i] ?? 0) - b * (best.sin[i] ?? 0);
}

// The motors hum, and a hanging sensor swings. Each adds a tone whose pitch wanders. A slow log folds
// the hum down among the anomalies, where a filter would eat them. So tones are measured and subtracted.
import { median, spread } from './statistics';

interface Band {
  lowestHz: number;
  highestHz: number;
  /** A tone holds its pitch for about this long, and an anomaly is over sooner. */
  frameS: number;
  /** Bends are measured over this time, which suits the band's periods. */
  spanS: number;
}

const HUM: Band = { lowestHz: 1.5, highestHz: Infinity, frameS: 2, spanS: 0 };
const SWING: Band = { lowestHz: 0.4, highestHz: 1.7, frameS: 12, spanS: 0.3 };
const MOST_FRAMES = 40;
/** How many times stronger a tone is than the spectrum on either side, and than that below it. */
const [STANDS_OUT, RISES] = [2, 1.4];
/** How many lines of the spectrum are looked at on each side. */
const BESIDE = 12;
const MOST_TONES = 2;

/** A frame's cosine and sine of one frequency, tapered by a Hann window. */
interface Wave {
  cos: Float64Array;
  sin: Float64Array;
  /** Turns a sum over bends into the amplitude of the wave itself. */
  gain: number;
}

function waveOf(cycles: number, length: number, span: number): Wave {
  const turn = (2 * Math.PI * cycles) / length;
  const [cos, sin] = [new Float64Array(length), new Float64Array(length)];
  for (let i = 0; i < length; i++) {
    const taper = Math.sin((Math.PI * i) / length) ** 2;
    cos[i] = taper * Math.cos(turn * i);
    sin[i] = taper * Math.sin(turn * i);
  }
  return { cos, sin, gain: 4 / length / (2 - 2 * Math.cos(turn * span)) };
}

/** Second differences, which are free of the Earth's field and the geology. Anomalies are blanked out. */
function bendsOf(nT: Float64Array, span: number): { bends: Float64Array; kept: Float64Array } {
  const [bends, kept] = [new Float64Array(nT.length), new Float64Array(nT.length).fill(1)];
  for (let i = span; i < nT.length - span; i++)
    bends[i] = 2 * (nT[i] ?? 0) - (nT[i - span] ?? 0) - (nT[i + span] ?? 0);
  const most = 3.5 * spread(bends);
  for (let i = 0; i < nT.length; i++)
    if (Math.abs(bends[i] ?? 0) > most) kept.fill(0, Math.max(0, i - span), i + span + 1);
  for (let i = 0; i < nT.length; i++) if (!kept[i]) bends[i] = 0;
  return { bends, kept };
}

function partOf(values: Float64Array, start: number, wave: Float64Array): number {
  let sum = 0;
  const end = Math.min(wave.length, values.length - start);
  for (let i = Math.max(0, -start); i < end; i++) sum += (values[start + i] ?? 0) * (wave[i] ?? 0);
  return sum;
}

function amplitudeOf(bends: Float64Array, start: number, { cos, sin, gain }: Wave): number {
  return gain * Math.sqrt(partOf(bends, start, cos) ** 2 + partOf(bends, start, sin) ** 2);
}

function removeTone(nT: Float64Array, rateHz: number, band: Band): boolean {
  const length = 2 * Math.round((band.frameS * rateHz) / 2);
  const span = Math.max(1, Math.round(band.spanS * rateHz));
  const [fewest, most] = [
    band.lowestHz * band.frameS,
    Math.min(band.highestHz * band.frameS, length / 2),
  ];
  if (length < 12 || nT.length < 6 * length) return false;
  const { bends, kept } = bendsOf(nT, span);

  // The tone is the strongest line of the median spectrum. Frequencies are in cycles a frame.
  const frames = Math.min(MOST_FRAMES, Math.floor(nT.length / length));
  const stride = Math.floor(nT.length / frames);
  const spectrum: { cycles: number; usualNt: number }[] = [];
  for (let cycles = Math.ceil(0.6 * fewest); cycles <= most; cycles += 0.5) {
    const wave = waveOf(cycles, length, span);
    const amplitudes = Array.from({ length: frames }, (_, i) =>
      amplitudeOf(bends, i * stride, wave),
    );
    spectrum.push({ cycles, usualNt: median(amplitudes) });
  }
  let [toneCycles, toneNt] = [0, 0];
  spectrum.forEach(({ cycles, usualNt }, at) => {
    const lowest = (from: number, to: number): number =>
      Math.min(...spectrum.slice(Math.max(0, from), to).map((each) => each.usualNt));
    // The ground's own spectrum falls with frequency, so a tone must also rise above what lies below it.
    const [below, beside] = [lowest(at - BESIDE, at), lowest(at - BESIDE, at + BESIDE)];
    const isTone = usualNt > STANDS_OUT * beside && usualNt > RISES * below;
    if (isTone && cycles >= fewest && usualNt > toneNt) [toneCycles, toneNt] = [cycles, usualNt];
  });
  if (toneNt === 0) return false;

  const waves = Array.from({ length: 17 }, (_, i) => toneCycles + (i - 8) / 4)
    .filter((cycles) => cycles >= fewest && cycles <= most)
    .map((cycles) => waveOf(cycles, length, span));
  const taper = waveOf(0, length, span).cos;
  for (let start = -length / 2; start < nT.length; start += length / 2) {
    const amplitudes = waves.map((wave) => amplitudeOf(bends, start, wave));
    const strongest = Math.max(...amplitudes);
    const wave = waves[amplitudes.indexOf(strongest)];
    if (!wave || strongest === 0) continue;
    // The blanked part of a frame hummed too. No more is taken than a little over the usual strength.
    const share = Math.max(0.3, (2 * partOf(kept, start, taper)) / length);
    const scale = wave.gain * Math.min(1 / share, (1.4 * toneNt) / strongest);
    const a = scale * partOf(bends, start, wave.cos);
    const b = scale * partOf(bends, start, wave.sin);
    for (let i = Math.max(0, -start); i < Math.min(length, nT.length - start); i++)
      nT[start + i] = (nT[start + i] ?? 0) - a * (wave.cos[i] ?? 0) - b * (wave.sin[i] ?? 0);
  }
  return true;
}

function removeTones(nT: Float64Array, rateHz: number, band: Band): void {
  let tones = 0;
  while (tones < MOST_TONES && removeTone(nT, rateHz, band)) tones++;
}

export function removeHum(nT: Float64Array, rateHz: number): void {
  removeTones(nT, rateHz, HUM);
}

/** Returns what it took away. */
export function removeSwing(nT: Float64Array, rateHz: number): Float64Array {
  const swing = nT.slice();
  removeTones(nT, rateHz, SWING);
  for (let i = 0; i < nT.length; i++) swing[i] = (swing[i] ?? 0) - (nT[i] ?? 0);
  return swing;
}

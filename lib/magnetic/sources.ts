import { dipoleNt, momentAm2, NT_PER_AM2, type Dipole, type Vector } from './dipole';
import { fitDipoles, fitNear, placesAround, type Limits } from './fit';
import { removeSwing } from './hum';
import { levelled, noiseAlong } from './level';
import { apartM, Cells, indexSamples, pointOf, type Point, type SampleSearch } from './nearby';
import { clamp, dot, median, spread } from './statistics';
import { usualHeightM, type Samples, type Survey } from './survey';
import { Window } from './window';

/** The sensor swings and its position errs, so a dipole's field is known only to this share of it. */
export const MODEL_ERROR = 0.04;
/** A peak is tried if it is this many times the expected error, and at least this strong. */
const [PEAK_ERRORS, LEAST_PEAK_NT] = [3.5, 0.8];
/** How much of the weighted sum of squares a new dipole must explain. Noise alone seldom gives 25. */
const LEAST_GAIN = 40;
/** A dipole's field is followed until it is this weak. */
const FAINT_NT = 0.05;
const [DEEPEST_M, WIDEST_WINDOW_M] = [6, 10];
/** Fits whose weighted sums of squares differ by less than this are as good as each other. */
const TIE = 10;
const MOST_TOGETHER = 3;
const ROUNDS = 3;

/** A dipole that has been taken out of the readings. */
export interface Source {
  dipole: Dipole;
  /** How far it lies below the sensor, which is about the width of its anomaly. */
  belowM: number;
  /** How far off another place lies that explains the anomaly about as well. */
  rivalM?: number;
}

/** Explains a survey by dipoles, strongest first, and keeps what they leave unexplained. */
export class Sources {
  readonly all = new Set<Source>();
  readonly search: SampleSearch;
  readonly heightM: number;
  /** The readings less all sources, with their background still in them. */
  readonly left: Samples;
  /** The same, levelled. */
  residual: Float64Array;
  noise: Float64Array;
  /** How strong the sources' fields could be at each sample, whichever way they point. */
  readonly envelope: Float64Array;
  private readonly cleanedNt: Float64Array;
  private readonly cells = new Cells<Source>(8);

  constructor(readonly survey: Survey) {
    const { samples } = survey;
    const nT = samples.nT.slice();
    this.left = { x: samples.x, y: samples.y, z: samples.z, nT, stretch: samples.stretch };
    this.cleanedNt = samples.nT.slice();
    this.search = indexSamples(samples);
    this.heightM = usualHeightM(survey);
    this.envelope = new Float64Array(nT.length);
    this.residual = levelled(this.left, nT, this.heightM);
    this.noise = noiseAlong(this.residual).map((noise) => Math.min(noise, 2 * survey.noiseNt));
  }

  explain(onProgress: (share: number) => void): void {
    const tried = new Uint8Array(this.envelope.length);
    for (let round = 0; round < ROUNDS; round++) {
      const changed = new Set<Source>();
      const peaks = this.peaks(PEAK_ERRORS, LEAST_PEAK_NT);
      peaks.forEach((peak, done) => {
        onProgress((round + done / peaks.length) / ROUNDS);
        if (tried[peak] || !this.standsOut(peak, PEAK_ERRORS, LEAST_PEAK_NT)) return;
        const added = this.addAt(peak);
        if (added)
          for (const source of this.near(added.dipole, this.windowM(added.belowM) + 1))
            changed.add(source);
        else
          for (const i of this.search(pointOf(this.left, peak), 0.8 * this.heightM)) tried[i] = 1;
      });
      for (const source of changed) if (this.all.has(source)) this.refit(source);
      this.relevel();
      if (changed.size === 0) break;
    }
    this.remeasureSwing();
    for (const source of [...this.all]) this.tryOtherPlaces(source);
    this.relevel();
  }

  /** With the sources out of the way, the swing shows under the anomalies too. */
  private remeasureSwing(): void {
    const { swing } = this.survey;
    if (!swing) return;
    const again = this.left.nT.map((nT, i) => nT + (swing.nT[i] ?? 0));
    removeSwing(again, swing.rateHz);
    const roughness = (nT: Float64Array): number =>
      spread(levelled(this.left, nT, this.heightM, 1));
    // Samples that are uneven in time can spoil it.
    if (!(roughness(again) < roughness(this.left.nT))) return;
    for (let i = 0; i < again.length; i++)
      this.cleanedNt[i] = (this.cleanedNt[i] ?? 0) + (again[i] ?? 0) - (this.left.nT[i] ?? 0);
    this.left.nT.set(again);
  }

  private relevel(): void {
    const { survey, envelope, left } = this;
    this.residual = levelled(left, left.nT, this.heightM, 2);
    // What a strong dipole leaves of itself is no noise of the ground's.
    const sizes = new Float64Array(envelope.length);
    for (let i = 0; i < sizes.length; i++) {
      const size = Math.abs(this.residual[i] ?? 0);
      sizes[i] = Math.max(Math.min(size, survey.noiseNt), size - MODEL_ERROR * (envelope[i] ?? 0));
    }
    this.noise = noiseAlong(sizes);
  }

  /** The readings without their background, which was drawn with the sources out of the way. */
  levelledSamples(): Samples {
    const { samples } = this.survey;
    const nT = new Float64Array(samples.nT.length);
    for (let i = 0; i < nT.length; i++)
      nT[i] = (this.cleanedNt[i] ?? 0) - (this.left.nT[i] ?? 0) + (this.residual[i] ?? 0);
    return { ...samples, nT };
  }

  /** What a sample's residual may be without meaning anything. */
  readonly errorAt = (i: number): number => {
    const noise = Math.max(this.noise[i] ?? 0, this.survey.noiseNt);
    return Math.sqrt(noise * noise + (MODEL_ERROR * (this.envelope[i] ?? 0)) ** 2);
  };

  private standsOut(i: number, errors: number, leastNt: number): boolean {
    const size = Math.abs(this.residual[i] ?? 0);
    return size > leastNt && size > errors * this.errorAt(i);
  }

  /** The samples where the residual peaks, strongest first. */
  peaks(errors: number, leastNt: number): number[] {
    const size = (i: number): number => Math.abs(this.residual[i] ?? 0);
    const peaks = [];
    for (let i = 0; i < this.residual.length; i++)
      if (this.standsOut(i, errors, leastNt) && size(i) >= size(i - 1) && size(i) > size(i + 1))
        peaks.push(i);
    return peaks.sort((a, b) => size(b) - size(a));
  }

  /** Nearest first. */
  near(point: Point, radiusM: number): Source[] {
    return this.cells
      .around(point, radiusM)
      .flat()
      .filter(({ dipole }) => apartM(dipole, point) <= radiusM)
      .sort((a, b) => apartM(a.dipole, point) - apartM(b.dipole, point));
  }

  /** The radius that holds an anomaly, and at least three lines. */
  windowM(belowM: number): number {
    return Math.min(
      WIDEST_WINDOW_M,
      Math.max(2.7 * belowM, 2, Math.min(1.6 * this.survey.swathM, 4 * belowM)),
    );
  }

  /** Calls `visit` for each sample that a source reaches, with its field and its envelope there. */
  forEachReached(
    { dipole }: Source,
    visit: (i: number, nT: number, envelopeNt: number) => void,
  ): void {
    const { x, y, z } = this.left;
    const strength = NT_PER_AM2 * momentAm2(dipole);
    for (const i of this.search(dipole, Math.min(80, Math.cbrt(strength / FAINT_NT)))) {
      const squared =
        ((x[i] ?? 0) - dipole.x) ** 2 +
        ((y[i] ?? 0) - dipole.y) ** 2 +
        ((z[i] ?? 0) - dipole.z) ** 2;
      const nT = dipoleNt(dipole, this.survey.along, x[i] ?? 0, y[i] ?? 0, z[i] ?? 0);
      visit(i, nT, (1.5 * strength) / (squared * Math.sqrt(squared)));
    }
  }

  private subtract(source: Source, sign: 1 | -1): void {
    const { left, residual, envelope } = this;
    this.forEachReached(source, (i, nT, envelopeNt) => {
      left.nT[i] = (left.nT[i] ?? 0) - sign * nT;
      residual[i] = (residual[i] ?? 0) - sign * nT;
      envelope[i] = (envelope[i] ?? 0) + sign * envelopeNt;
    });
  }

  private add(source: Source): void {
    this.all.add(source);
    this.cells.at(source.dipole.x, source.dipole.y).push(source);
    this.subtract(source, 1);
  }

  private remove(source: Source): void {
    const cell = this.cells.at(source.dipole.x, source.dipole.y);
    cell.splice(cell.indexOf(source), 1);
    this.all.delete(source);
    this.subtract(source, -1);
  }

  private limitsUnder(sensorZ: number, reachM: number): Limits {
    const groundZ = this.survey.hasHeight ? 0 : -this.heightM;
    // An item may lie on the ground or stand on it, and heights err.
    const highestZ = this.survey.hasHeight ? Math.min(0.3, sensorZ - 0.25) : -0.3;
    return { lowestZ: groundZ - DEEPEST_M, highestZ, reachM };
  }

  private windowOver(members: number[]): Window {
    return new Window(this.left, members, this.errorAt);
  }

  private addAt(peak: number): Source | null {
    const { along, hasHeight } = this.survey;
    const sensor: Vector = { ...pointOf(this.left, peak), z: this.left.z[peak] ?? 0 };
    let belowM = clamp(hasHeight ? sensor.z : this.heightM, 0.4, 6) + 0.3;
    let window = this.windowOver(this.search(sensor, this.windowM(belowM)));
    if (window.count < 12) return null;
    const limits = this.limitsUnder(sensor.z, 1.5 * belowM);
    let fit = fitNear(window, along, sensor, belowM, limits);
    const gain = (): number => dot(window.data, window.data, window.count) - fit.misfit;
    // A deep item needs a wider window than the first, and one off to the side needs another.
    for (let again = 0; again < 2; again++) {
      const [dipole] = fit.dipoles;
      if (!dipole || gain() < LEAST_GAIN) return null;
      if (sensor.z - dipole.z < 1.4 * belowM && (again > 0 || apartM(dipole, sensor) < belowM))
        break;
      belowM = Math.min(2 * belowM, sensor.z - dipole.z);
      window = this.windowOver(this.search(dipole, this.windowM(belowM)));
      fit = fitDipoles(window, along, [dipole], limits);
    }
    const [dipole] = fit.dipoles;
    if (!dipole || gain() < LEAST_GAIN || window.count < 12) return null;
    const source = { dipole, belowM: sensor.z - dipole.z };
    this.add(source);
    if (this.groupOf(source).length > 1) this.refit(source);
    // Levelling had taken up a part of this anomaly, which is now missing from the residual.
    const around = this.windowOver(this.search(dipole, 1.5 * this.windowM(source.belowM)));
    around.numbers.forEach(
      (i, k) => (this.residual[i] = (around.data[k] ?? 0) / (around.weight[k] ?? 1)),
    );
    return source;
  }

  /** Between wide lines, an item on one side of a line looks much like a tilted one on the other side. */
  private tryOtherPlaces(source: Source): void {
    const { along } = this.survey;
    const { dipole, belowM } = source;
    const members = this.search(dipole, this.windowM(belowM));
    const errors = new Map(members.map((i) => [i, this.errorAt(i)]));
    this.remove(source);
    const window = new Window(this.left, members, (i) => errors.get(i) ?? 1);
    const limits = this.limitsUnder(dipole.z + belowM, belowM);
    const starts = window.count < 12 ? [] : [dipole, ...placesAround(dipole, 0.7 * belowM)];
    const fits = starts.flatMap((start) => {
      const { dipoles, misfit } = fitDipoles(window, along, [start], limits);
      return dipoles.map((found) => {
        // Most items are magnetised roughly along the Earth's field. That only breaks a tie.
        const { x, y, z } = found.moment;
        const cosine = (x * along.x + y * along.y + z * along.z) / (momentAm2(found) || 1);
        return { found, cost: misfit + (TIE / 2) * (1 - cosine) };
      });
    });
    const [best] = fits.sort((a, b) => a.cost - b.cost);
    if (best) {
      const tie = TIE * Math.max(1, best.cost / window.count);
      const rivals = fits.filter(({ cost }) => cost <= best.cost + tie);
      source.rivalM = Math.max(0, ...rivals.map(({ found }) => apartM(found, best.found)));
      source.belowM = Math.max(0.25, belowM + dipole.z - best.found.z);
      source.dipole = best.found;
    }
    this.add(source);
  }

  /** A source and those whose anomalies overlap its own most. */
  private groupOf(source: Source): Source[] {
    const others = this.near(source.dipole, 2.5 * source.belowM).filter(
      (other) => other !== source,
    );
    return [source, ...others].slice(0, MOST_TOGETHER);
  }

  private refit(source: Source): void {
    const group = this.groupOf(source);
    const members = group.flatMap(({ dipole, belowM }) =>
      this.search(dipole, this.windowM(belowM)),
    );
    // The weights allow for the group's own fields, whose peaks are the least sure of all.
    const errors = new Map(members.map((i) => [i, this.errorAt(i)]));
    for (const member of group) this.remove(member);
    const window = new Window(this.left, members, (i) => errors.get(i) ?? 1);
    const sensorZ = median(group.map(({ dipole, belowM }) => dipole.z + belowM));
    const limits = this.limitsUnder(sensorZ, source.belowM);
    const starts = group.map(({ dipole }) => dipole);
    const { dipoles } =
      window.count < 12 * group.length
        ? { dipoles: starts }
        : fitDipoles(window, this.survey.along, starts, limits, 8);
    group.forEach((member, i) => {
      const dipole = dipoles[i] ?? member.dipole;
      member.belowM = Math.max(0.25, member.belowM + member.dipole.z - dipole.z);
      member.dipole = dipole;
      this.add(member);
    });
  }
}

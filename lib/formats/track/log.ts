import { GRID_FROM, type Feature, type Geometry, type Layer } from '@/lib/formats/layer';
import { cellOfValue, cellText, SAMPLE_ROWS, type Cell } from '@/lib/formats/table/row';
import { RADIANS_PER_DEGREE } from '@/lib/geo/position';
import { isPauseDue, pause } from '@/lib/pace';
import { checkedHeights } from './altimeter';
import { findClocks, type Clock } from './clock';
import { readingFaults, ReadingTally } from './dead-sensor';
import { logColumns, statusReader, type FixStatus, type LogColumn } from './log-columns';
import { findHeights, type Heights } from './heights';
import type { TrackOptions } from './options';
import { findProbes, type Probe } from './reading-columns';

const METRES_PER_DEGREE = 111_200;
/** What is kept of each fix, side by side in one list of numbers. Other heights and readings follow. */
const SLOTS = { x: 0, y: 1, time: 2, date: 3, heightM: 4, missed: 5, flags: 6, probe: 7 } as const;
const FIRST_EXTRA = 8;
const [STARTS_LINE, ZERO_STATUS, FLAG_BITS] = [1, 2, 2];
/** Heads the column that says which probe a row is from. */
const PROBE_ID =
  /^(?:sensor|probe|sonde|channel|coil|датчик|зонд)(?: ?(?:id|no|nr|num|number|index|№))?$/;
const MOST_PROBE_IDS = 64;

type Placing = Pick<Geometry, 'crs' | 'fixed'>;

/** The fixes of one table as they were written, kept as bare numbers so that a million fit in memory. */
export class Log {
  readonly columns: LogColumn[];
  readonly clock?: Clock;
  readonly probes: Probe[];
  count = 0;
  withoutFix = 0;

  private readonly width: number;
  private numbers: Float64Array;
  private readonly placings: Placing[] = [];
  private readonly calendar?: Clock;
  private readonly heights?: Heights;
  private readonly readStatus: (cells: Cell[]) => FixStatus;
  private readonly probeColumn?: LogColumn;
  /** By the name of the probe that a row is from. */
  private readonly sources = new Map<string, { id: number; tallies: ReadingTally[] }>();
  private missed = 0;
  private broken = false;

  constructor(
    readonly layer: Layer,
    headings: string[],
    sample: Cell[][],
    options: TrackOptions,
  ) {
    this.columns = logColumns(headings, sample, layer.table?.units);
    const { clock, calendar } = findClocks(this.columns, sample, options.timeColumn);
    [this.clock, this.calendar] = [clock, calendar];
    this.heights = findHeights(this.columns, options);
    this.readStatus = statusReader(this.columns);
    this.probes = findProbes(this.columns, options.readingColumns);
    this.probeColumn = this.columns.find(
      ({ words }) =>
        PROBE_ID.test(words) && !this.probes.some(({ columns }) => columns[0]?.words === words),
    );
    this.width = FIRST_EXTRA + this.probes.length + (this.heights?.others?.length ?? 0);
    this.numbers = new Float64Array(this.width * 256);
  }

  private sourceOf(cells: Cell[]): { id: number; tallies: ReadingTally[] } {
    const { sources, probeColumn } = this;
    const name =
      probeColumn && sources.size < MOST_PROBE_IDS ? cellText(cells[probeColumn.index]) : '';
    let source = sources.get(name);
    if (!source) {
      source = { id: sources.size, tallies: this.probes.map((probe) => new ReadingTally(probe)) };
      sources.set(name, source);
    }
    return source;
  }

  add(
    cells: Cell[],
    point: number[] | undefined,
    { crs, fixed }: Placing,
    startsLine = false,
  ): void {
    this.broken ||= startsLine;
    const status = this.readStatus(cells);
    if (status === 'station') return;
    const { id, tallies } = this.sourceOf(cells);
    for (const tally of tallies) tally.add(cells);
    const [x = 0, y = 0] = point ?? [];
    if (status === 'none' || (x === 0 && y === 0) || !Number.isFinite(x + y)) {
      this.withoutFix++;
      this.missed++;
      return;
    }
    if ((this.count + 1) * this.width > this.numbers.length) {
      const wider = new Float64Array(this.numbers.length * 2);
      wider.set(this.numbers);
      this.numbers = wider;
    }
    const last = this.placings.at(-1);
    if (!last || last.crs !== crs || last.fixed !== fixed) this.placings.push({ crs, fixed });
    const time = this.clock?.read(cells) ?? NaN;
    const at = this.count++ * this.width;
    const { numbers } = this;
    numbers[at + SLOTS.x] = x;
    numbers[at + SLOTS.y] = y;
    numbers[at + SLOTS.time] = time;
    numbers[at + SLOTS.date] =
      this.calendar === this.clock ? time : (this.calendar?.read(cells) ?? NaN);
    numbers[at + SLOTS.heightM] = this.heights?.read(cells) ?? NaN;
    numbers[at + SLOTS.probe] = id;
    let extra = at + FIRST_EXTRA;
    for (const tally of tallies) numbers[extra++] = tally.take();
    for (const read of this.heights?.others ?? []) numbers[extra++] = read(cells);
    numbers[at + SLOTS.missed] = this.missed;
    numbers[at + SLOTS.flags] =
      ((this.placings.length - 1) << FLAG_BITS) |
      (this.broken ? STARTS_LINE : 0) |
      (status === 'zero' ? ZERO_STATUS : 0);
    [this.missed, this.broken] = [0, false];
  }

  /** `date` is in seconds since 1970, and `missed` counts the rows without a fix just before this one. */
  get(index: number, slot: keyof typeof SLOTS): number {
    return this.numbers[index * this.width + SLOTS[slot]] ?? NaN;
  }

  list(slot: keyof typeof SLOTS): Float64Array {
    return this.listAt(SLOTS[slot]);
  }

  private listAt(offset: number): Float64Array {
    const { count, numbers, width } = this;
    const list = new Float64Array(count);
    for (let index = 0; index < count; index++)
      list[index] = numbers[index * width + offset] ?? NaN;
    return list;
  }

  /** Each fix's height above ground. NaN where the log gives none that can be trusted. */
  heightsM(times: Float64Array | null): Float64Array {
    const first = FIRST_EXTRA + this.probes.length;
    const others = this.heights?.others?.map((_, at) => this.listAt(first + at));
    return others ? checkedHeights(this.list('heightM'), others, times) : this.list('heightM');
  }

  faults(times: Float64Array | null): Uint8Array {
    const probes = this.probes.map((probe, at) => ({
      probe,
      values: this.listAt(FIRST_EXTRA + at),
    }));
    return readingFaults(probes, times, this.count);
  }

  /** `order` lists every fix once, by its present index. */
  reorder(order: Uint32Array): void {
    const { numbers, width } = this;
    this.numbers = new Float64Array(order.length * width);
    order.forEach((from, to) => {
      for (let slot = 0; slot < width; slot++)
        this.numbers[to * width + slot] = numbers[from * width + slot] ?? NaN;
    });
  }

  startLineAt(index: number): void {
    this.numbers[index * this.width + SLOTS.flags] = this.get(index, 'flags') | STARTS_LINE;
  }

  startsLine(index: number): boolean {
    return (this.get(index, 'flags') & STARTS_LINE) > 0;
  }

  hasZeroStatus(index: number): boolean {
    return (this.get(index, 'flags') & ZERO_STATUS) > 0;
  }

  feature(index: number): Feature {
    const { crs, fixed } = this.placings[this.get(index, 'flags') >> FLAG_BITS] ?? {};
    const point = [this.get(index, 'x'), this.get(index, 'y')];
    return { number: index + 1, values: {}, point, crs, fixed };
  }

  /** How far one fix lies east and north of another. It is rough, as the system is not yet known. */
  offsetM(from: number, to: number): [number, number] {
    const [x, y] = [this.get(to, 'x'), this.get(to, 'y')];
    const [east, north] = [x - this.get(from, 'x'), y - this.get(from, 'y')];
    if (Math.max(Math.abs(x), Math.abs(y)) >= GRID_FROM) return [east, north];
    return [east * METRES_PER_DEGREE * Math.cos(y * RADIANS_PER_DEGREE), north * METRES_PER_DEGREE];
  }

  /** Counts the fixes that fail the test as rows without a fix, unless all of them fail it. */
  keepIfAny(test: (index: number) => boolean): void {
    let [kept, missed, flags] = [0, 0, 0];
    for (let index = 0; index < this.count; index++) {
      missed += this.get(index, 'missed');
      flags |= this.get(index, 'flags') & STARTS_LINE;
      if (!test(index)) {
        missed++;
        continue;
      }
      const at = kept++ * this.width;
      if (at < index * this.width)
        this.numbers.copyWithin(at, index * this.width, (index + 1) * this.width);
      this.numbers[at + SLOTS.missed] = missed;
      this.numbers[at + SLOTS.flags] = this.get(kept - 1, 'flags') | flags;
      missed = flags = 0;
    }
    if (kept === 0) return;
    this.withoutFix += this.count - kept;
    this.count = kept;
  }
}

const MAX_NAMES = 200;

/** Points with values, such as those of a Shapefile or of GeoJSON, read as the rows of a log. */
export async function featureLog(
  layer: Layer,
  features: Feature[],
  options: TrackOptions,
): Promise<Log> {
  const head = features.slice(0, SAMPLE_ROWS);
  const names = new Set<string>();
  for (const { values } of head)
    if (names.size < MAX_NAMES) for (const name in values) names.add(name);
  const headings = [...names];
  const cellsOf = ({ values }: Feature): Cell[] =>
    headings.map((name) => (Object.hasOwn(values, name) ? cellOfValue(values[name]) : undefined));
  const log = new Log(layer, headings, head.map(cellsOf), options);
  for (const feature of features) {
    if (isPauseDue()) await pause();
    if (!feature.parts) log.add(cellsOf(feature), feature.point, feature);
  }
  return log;
}

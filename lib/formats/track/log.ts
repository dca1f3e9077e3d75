import { GRID_FROM, type Feature, type Geometry, type Layer } from '@/lib/formats/layer';
import { cellOfValue, cellText, SAMPLE_ROWS, type Cell } from '@/lib/formats/table/row';
import { RADIANS_PER_DEGREE } from '@/lib/geo/position';
import { Series } from '@/lib/series';
import { checkedHeights } from './altimeter';
import { findClocks, type Clock } from './clock';
import { readingFaults, ReadingTally } from './dead-sensor';
import { logColumns, statusReader, type FixStatus, type LogColumn } from './log-columns';
import { findHeights, type Heights } from './heights';
import type { TrackOptions } from './options';
import { findProbes, readingIn, type Probe } from './reading-columns';

const METRES_PER_DEGREE = 111_200;
/** What is kept of each fix, besides its readings and other heights. */
type Slot = 'x' | 'y' | 'time' | 'date' | 'heightM' | 'missed' | 'flags' | 'probe';
const [STARTS_LINE, ZERO_STATUS, FLAG_BITS] = [1, 2, 2];
/** Heads the column that says which probe a row is from. */
const PROBE_ID =
  /^(?:sensor|probe|sonde|channel|coil|датчик|зонд)(?: ?(?:id|no|nr|num|number|index|№))?$/;
const MOST_PROBE_IDS = 64;

type Placing = Pick<Geometry, 'crs' | 'fixed'>;

export type LogOptions = TrackOptions & { keepsRows?: boolean };

/** Every row in the order of the file, with or without a fix. */
interface Rows {
  time: Series;
  /** As a fix's `probe`. */
  source: Series;
  /** One list for each of the log's `probes`. */
  readings: Series[];
}

/** The fixes of one table as they were written, kept as lists of bare numbers. */
export class Log {
  readonly columns: LogColumn[];
  readonly clock?: Clock;
  readonly probes: Probe[];
  readonly rows?: Rows;
  count = 0;
  withoutFix = 0;

  private readonly lists: Record<Slot, Series> = {
    x: new Series(),
    y: new Series(),
    time: new Series(),
    date: new Series(),
    heightM: new Series(),
    missed: new Series(),
    flags: new Series(),
    probe: new Series(),
  };
  /** Each probe's readings, then the other heights, and last each fix's place in `rows`. */
  private extras: Series[];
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
    options: LogOptions,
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
    this.extras = [...this.probes, ...(this.heights?.others ?? [])].map(() => new Series());
    if (!options.keepsRows) return;
    const readings = this.probes.map(() => new Series());
    this.rows = { time: new Series(), source: new Series(), readings };
    this.extras.push(new Series());
  }

  /** How many probes the rows name. A fix's `probe` is a number below this. */
  get namedProbes(): number {
    return this.sources.size;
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
    const { rows } = this;
    if (rows) {
      rows.time.push(this.clock?.read(cells) ?? NaN);
      rows.source.push(id);
      this.probes.forEach((probe, at) => rows.readings[at]?.push(readingIn(cells, probe)));
    }
    const [x = 0, y = 0] = point ?? [];
    if (status === 'none' || (x === 0 && y === 0) || !Number.isFinite(x + y)) {
      this.withoutFix++;
      this.missed++;
      return;
    }
    const last = this.placings.at(-1);
    if (!last || last.crs !== crs || last.fixed !== fixed) this.placings.push({ crs, fixed });
    const time = rows ? rows.time.at(rows.time.length - 1) : (this.clock?.read(cells) ?? NaN);
    const { lists, extras } = this;
    this.count++;
    lists.x.push(x);
    lists.y.push(y);
    lists.time.push(time);
    lists.date.push(this.calendar === this.clock ? time : (this.calendar?.read(cells) ?? NaN));
    lists.heightM.push(this.heights?.read(cells) ?? NaN);
    lists.probe.push(id);
    let extra = 0;
    for (const tally of tallies) extras[extra++]?.push(tally.take());
    for (const read of this.heights?.others ?? []) extras[extra++]?.push(read(cells));
    if (rows) extras[extra]?.push(rows.time.length - 1);
    lists.missed.push(this.missed);
    lists.flags.push(
      ((this.placings.length - 1) << FLAG_BITS) |
        (this.broken ? STARTS_LINE : 0) |
        (status === 'zero' ? ZERO_STATUS : 0),
    );
    this.missed = 0;
    this.broken = false;
  }

  /** `date` is in seconds since 1970, and `missed` counts the rows without a fix just before this one. */
  get(index: number, slot: Slot): number {
    return this.lists[slot].at(index);
  }

  /** The log's own list, which is not to be changed. */
  list(slot: Slot): Series {
    return this.lists[slot];
  }

  /** Where a fix is in `rows`. */
  rowOf(index: number): number {
    return this.extras[this.extras.length - 1]?.at(index) ?? NaN;
  }

  /** Each fix's height above ground. NaN where the log gives none that can be trusted. */
  heightsM(times: Series | null): Series {
    const { heightM } = this.lists;
    const others = this.extras.slice(this.probes.length, this.rows && -1);
    return this.heights?.others ? checkedHeights(heightM, others, times) : heightM;
  }

  faults(times: Series | null): Series {
    const probes = this.probes.map((probe, at) => ({
      probe,
      values: this.extras[at] ?? new Series(),
    }));
    return readingFaults(probes, times, this.count);
  }

  /** `order` lists every fix once, by its present index. */
  reorder(order: Uint32Array): void {
    const reordered = (list: Series): Series =>
      Series.of(order.length, (to) => list.at(order[to] ?? -1));
    for (const slot of Object.keys(this.lists) as Slot[])
      this.lists[slot] = reordered(this.lists[slot]);
    this.extras = this.extras.map(reordered);
  }

  startLineAt(index: number): void {
    this.lists.flags.set(index, this.lists.flags.at(index) | STARTS_LINE);
  }

  startsLine(index: number): boolean {
    return (this.lists.flags.at(index) & STARTS_LINE) > 0;
  }

  hasZeroStatus(index: number): boolean {
    return (this.lists.flags.at(index) & ZERO_STATUS) > 0;
  }

  feature(index: number): Feature {
    const { crs, fixed } = this.placings[this.lists.flags.at(index) >> FLAG_BITS] ?? {};
    const point = [this.lists.x.at(index), this.lists.y.at(index)];
    return { number: index + 1, values: {}, point, crs, fixed };
  }

  /** How far one fix lies east and north of another. It is rough, as the system is not yet known. */
  offsetM(from: number, to: number): [number, number] {
    const [x, y] = [this.lists.x.at(to), this.lists.y.at(to)];
    const [east, north] = [x - this.lists.x.at(from), y - this.lists.y.at(from)];
    if (Math.max(Math.abs(x), Math.abs(y)) >= GRID_FROM) return [east, north];
    return [east * METRES_PER_DEGREE * Math.cos(y * RADIANS_PER_DEGREE), north * METRES_PER_DEGREE];
  }

  /** Counts the fixes that fail the test as rows without a fix, unless all of them fail it. */
  keepIfAny(test: (index: number) => boolean): void {
    const all = [...Object.values(this.lists), ...this.extras];
    let [kept, missed, flags] = [0, 0, 0];
    for (let index = 0; index < this.count; index++) {
      missed += this.lists.missed.at(index);
      flags |= this.lists.flags.at(index) & STARTS_LINE;
      if (!test(index)) {
        missed++;
        continue;
      }
      if (kept < index) {
        for (const list of all) list.set(kept, list.at(index));
        this.lists.missed.set(kept, missed);
        this.lists.flags.set(kept, this.lists.flags.at(kept) | flags);
      }
      kept++;
      missed = flags = 0;
    }
    if (kept === 0) return;
    this.withoutFix += this.count - kept;
    this.count = kept;
    for (const list of all) list.length = kept;
  }
}

const MAX_NAMES = 200;

/** Points with values, such as those of a Shapefile or of GeoJSON, read as the rows of a log. */
export function featureLog(layer: Layer, features: Feature[], options: LogOptions): Log {
  const head = features.slice(0, SAMPLE_ROWS);
  const names = new Set<string>();
  for (const { values } of head)
    if (names.size < MAX_NAMES) for (const name in values) names.add(name);
  const headings = [...names];
  const cellsOf = ({ values }: Feature): Cell[] =>
    headings.map((name) => (Object.hasOwn(values, name) ? cellOfValue(values[name]) : undefined));
  const log = new Log(layer, headings, head.map(cellsOf), options);
  for (const feature of features) {
    if (!feature.parts) log.add(cellsOf(feature), feature.point, feature);
  }
  return log;
}

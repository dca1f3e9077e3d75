import { joinFixes } from '@/lib/analysis/coverage/join';
import { measureZone } from '@/lib/analysis/coverage/measure';
import type { Box } from '@/lib/geo/position';
import type { Shape } from '@/lib/geo/shape';
import type { CoverageMap, MissionCoverage } from '@/lib/records/schemas/coverage';
import {
  fixesOf,
  logOf,
  mown,
  rectangle,
  spaced,
  walked,
  wiggles,
  type Step,
} from '@/test-support/tracks';
import {
  atMost,
  elapsedMs,
  percentile,
  seconds,
  withInstallation,
  type Figure,
  type Installation,
} from './harness';

const origin = { lat: 50, lon: 36 };
const [SPACING_M, SWATH_M, WOBBLE_M] = [2.5, 3, 0.4];
const ROUNDS = 5;

interface Field {
  sideM: number;
  steps: Step[];
  zone: Shape;
}

/** A square flown by a magnetometer that wobbles, with a fix every 3 m, and skips one line in 50. */
function fieldOf(trackKm: number): Field {
  const sideM = Math.sqrt(trackKm * 1000 * SPACING_M);
  const lines = spaced(Math.round(sideM / SPACING_M), SPACING_M).filter((_, at) => at % 50 !== 25);
  const zone = rectangle(origin, 0, 0, sideM, sideM);
  return { sideM, steps: mown(sideM, lines, WOBBLE_M), zone };
}

/** Joining, thinning, the buffer and the difference, in this process. */
async function ours({ steps, zone }: Field): Promise<{ ms: number; share: number }> {
  const fixes = fixesOf(origin, steps);
  let share = NaN;
  const ms = await elapsedMs(async () => {
    const { lines } = joinFixes(fixes, { maxHeightM: null, maxIntervalS: 5 });
    const flights = [{ sensor: 'magnetometer' as const, swathM: SWATH_M, joined: lines.joined }];
    const sensors = flights.map(({ sensor }) => sensor);
    ({ share } = measureZone({ zone, exclusions: [], sensors, flights, toleranceM2: 1 }));
  });
  return { ms, share };
}

/** The buffer and the difference alone, of a line that is already stored and in metres. */
async function postgis(
  { database }: Installation,
  { steps, sideM }: Field,
): Promise<{ ms: number; share: number }> {
  const line = steps.map(([east, north]) => `${east} ${north}`).join();
  await database.query('drop table if exists flown');
  await database.query(`create table flown as select 'LINESTRING(${line})'::geometry as line`);
  const [{ ms, missed }] = await database.query(`
    select missed, extract(epoch from clock_timestamp() - statement_timestamp())::float8 * 1000 as ms
    from (select ST_Area(ST_Difference(ST_MakeEnvelope(0, 0, ${sideM}, ${sideM}),
                                       ST_Buffer(line, ${SWATH_M / 2}))) as missed
          from flown offset 0) measured`);
  return { ms, share: 1 - missed / sideM ** 2 };
}

async function newMission({ post }: Installation, zone: Shape): Promise<string> {
  const { id } = await post('/missions', { location: 'Benchmark', ...origin });
  await post(`/missions/${id}/zones`, { geometry: zone });
  return id;
}

/** From the first byte of the log to the stored gaps. */
async function flyMs(
  { fetchAsAdmin, post }: Installation,
  mission: string,
  steps: Step[],
  swathM: number,
): Promise<number> {
  const settings = { sensor: 'magnetometer', swathM, accuracyM: 0.5, maxHeightM: null };
  const { id: flight } = await post(`/missions/${mission}/flights`, settings);
  const body = logOf(origin, steps);
  return elapsedMs(async () => {
    const path = `/api/v1/flights/${flight}/track?filename=log.csv`;
    const { status } = await fetchAsAdmin(path, { method: 'PUT', body });
    if (status === 202) throw new Error('A log took too long to be answered at once');
  });
}

async function upload(
  installation: Installation,
  { steps, zone }: Pick<Field, 'steps' | 'zone'>,
  swathM = SWATH_M,
): Promise<{ ms: number; mission: string }> {
  const mission = await newMission(installation, zone);
  return { ms: await flyMs(installation, mission, steps, swathM), mission };
}

/** Each kind of wiggle against a smooth track with as many fixes, on lines one swath apart. */
async function wiggling(
  installation: Installation,
  fixes: number,
  swathM: number,
): Promise<Figure[]> {
  const zone = rectangle(origin, 0, 0, 100, (fixes / (1000 + 10 * swathM)) * swathM);
  const medians: number[] = [];
  for (const wiggle of wiggles) {
    const steps = walked(wiggle, fixes, swathM);
    const times: number[] = [];
    for (let round = 0; round < 3; round++)
      times.push((await upload(installation, { steps, zone }, swathM)).ms);
    medians.push(percentile(times, 0.5));
  }
  const [smoothMs = NaN, ...others] = medians;
  return others.map((ms, index) =>
    atMost(
      `${wiggles[index + 1]} over smooth, ${fixes} fixes, ${swathM} m swath`,
      ms / smoothMs,
      3,
      '×',
    ),
  );
}

/** Flights of ten lines, which either repeat the same ground or each add a strip. */
async function hundredthFlight(installation: Installation, addsStrips: boolean): Promise<Figure> {
  const [lengthM, stripM] = [500, 10 * SPACING_M];
  const mission = await newMission(installation, rectangle(origin, 0, 0, lengthM, 102 * stripM));
  const times: number[] = [];
  for (let flight = 0; flight < 102; flight++) {
    const northM = flight * (addsStrips ? stripM : 0.01);
    const lines = spaced(10, SPACING_M).map((north) => north + northM);
    times.push(await flyMs(installation, mission, mown(lengthM, lines, WOBBLE_M), SWATH_M));
  }
  const around = (nth: number): number => percentile(times.slice(nth - 3, nth + 2), 0.5);
  const name = `100th flight over the 10th, ${addsStrips ? 'each a new strip' : 'on the same ground'}`;
  return atMost(name, around(100) / around(10), 2, '×');
}

function holds(outer: Box, inner: Box): boolean {
  return (
    outer.south <= inner.south &&
    outer.north >= inner.north &&
    outer.west <= inner.west &&
    outer.east >= inner.east
  );
}

/** The largest of several views, from the whole field down to a corner, and the gaps that they hid. */
async function mapViews({ fetchAsAdmin }: Installation, mission: string): Promise<Figure[]> {
  const path = `/api/v1/missions/${mission}/coverage`;
  const { gaps }: MissionCoverage = await (await fetchAsAdmin(`${path}?limit=5000`)).json();
  let [bytes, hidden] = [0, 0];
  for (const span of [0.03, 0.01, 0.003, 0.001]) {
    const box = { south: 49.9999, west: 35.9999, north: 50 + span, east: 36 + span };
    const query = Object.entries(box).map((entry) => entry.join('='));
    const text = await (await fetchAsAdmin(`${path}/map?${query.join('&')}`)).text();
    const view: CoverageMap = JSON.parse(text);
    bytes = Math.max(bytes, text.length);
    hidden += gaps.filter(
      ({ rank, bounds }) =>
        holds(box, bounds) &&
        !view.gaps.some((gap) => gap.rank === rank) &&
        !view.gapGroups.some((group) => holds(group.bounds, bounds)),
    ).length;
  }
  return [
    atMost('largest map view', bytes / 1000, 300, ' kB'),
    atMost(`gaps hidden, of ${gaps.length}`, hidden, 0, ''),
  ];
}

export default function benchmark(): Promise<Figure[]> {
  return withInstallation(async (installation) => {
    await installation.database.query('create extension postgis');
    const [small, large] = [fieldOf(100), fieldOf(1000)];
    // The first runs of JavaScript are several times slower than those of a server that is in use.
    await upload(installation, small);
    for (let round = 0; round < ROUNDS; round++) await ours(small);

    const times = { ours: [] as number[], postgis: [] as number[], upload: [] as number[] };
    let apart = 0;
    for (let round = 0; round < ROUNDS; round++) {
      const [mine, theirs] = [await ours(small), await postgis(installation, small)];
      times.ours.push(mine.ms);
      times.postgis.push(theirs.ms);
      times.upload.push((await upload(installation, small)).ms);
      apart = Math.abs(mine.share - theirs.share);
    }
    const median = (name: keyof typeof times): number => percentile(times[name], 0.5);
    const largeMs = (await ours(large)).ms;
    const largeUpload = await upload(installation, large);

    const shapes: Figure[] = [];
    for (const fixes of [20_000, 200_000])
      for (const swathM of [1, 20]) shapes.push(...(await wiggling(installation, fixes, swathM)));

    return [
      { name: `coverage of 100 km (${small.steps.length} fixes)`, value: seconds(median('ours')) },
      { name: 'the same buffer and difference in PostGIS', value: seconds(median('postgis')) },
      atMost('ours over PostGIS', median('ours') / median('postgis'), 2, '×'),
      atMost('difference between the two shares', apart, 0.002, ''),
      { name: `coverage of 1,000 km (${large.steps.length} fixes)`, value: seconds(largeMs) },
      atMost('1,000 km over 100 km', largeMs / median('ours'), 15, '×'),
      { name: 'whole upload of 100 km', value: seconds(median('upload')) },
      { name: 'whole upload of 1,000 km', value: seconds(largeUpload.ms) },
      atMost('whole upload, 1,000 km over 100 km', largeUpload.ms / median('upload'), 15, '×'),
      ...(await mapViews(installation, largeUpload.mission)),
      ...shapes,
      await hundredthFlight(installation, false),
      await hundredthFlight(installation, true),
      atMost('peak memory', installation.peakMemoryMb(), 600, ' MB'),
    ];
  });
}

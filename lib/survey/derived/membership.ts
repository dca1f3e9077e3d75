import { sql } from 'drizzle-orm';
import type { Transaction } from '@/lib/db';
import { rowsInBatches } from '@/lib/db/connection';
import { zoneDetections, zones } from '@/lib/db/schema/survey';
import { containment } from '@/lib/geo/containment';
import { boxAround, type Box, type Position } from '@/lib/geo/position';
import type { Shape } from '@/lib/geo/shape';
import { isPauseDue, pause } from '@/lib/pace';
import { inBatches, isAnyOf, numberArray, recordSet } from '@/lib/survey/store/bulk';
import { boxAroundBoxes } from '@/lib/survey/store/places';
import type { Change } from '@/lib/survey/store/touched';

type Placed = Position & { id: number };
type Outline = Box & { id: number; geometry: Shape };

const LINKS_AT_ONCE = 20_000;
/** Links are stored this often, even if there are none, so the database knows that we are alive. */
const STORE_EVERY_MS = 2000;

function byLatitude(placed: Placed[]): Placed[] {
  return placed.sort((a, b) => a.lat - b.lat);
}

function firstAtOrNorthOf(sorted: Placed[], lat: number): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((sorted[middle]?.lat ?? lat) < lat) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Stores which detections lie in which zones, a few at a time, and lets the server answer others. */
class Linker {
  private zoneIds: number[] = [];
  private detectionIds: number[] = [];
  private storedAt = Date.now();
  private readonly tests = new WeakMap<Outline, (position: Position) => boolean>();

  constructor(private readonly tx: Transaction) {}

  /** The detections must be sorted `byLatitude`. */
  async link(zone: Outline, sorted: Placed[]): Promise<void> {
    let contains = this.tests.get(zone);
    for (let index = firstAtOrNorthOf(sorted, zone.south), tested = 0; ; index++) {
      const detection = sorted[index];
      if (!detection || detection.lat > zone.north) break;
      if (detection.lon < zone.west || detection.lon > zone.east) continue;
      if (!contains) this.tests.set(zone, (contains = containment(zone.geometry)));
      if (contains(detection)) {
        this.zoneIds.push(zone.id);
        this.detectionIds.push(detection.id);
      }
      if (++tested % 256 === 0 && isPauseDue()) await this.rest();
    }
    if (isPauseDue() || this.zoneIds.length >= LINKS_AT_ONCE) await this.rest();
  }

  private async rest(): Promise<void> {
    const isDue = Date.now() - this.storedAt > STORE_EVERY_MS;
    if (isDue || this.zoneIds.length >= LINKS_AT_ONCE) await this.store();
    await pause();
  }

  private async store(): Promise<void> {
    await this.tx.execute(sql`
      insert into zone_detections (zone_id, detection_id)
      select * from unnest(${numberArray(this.zoneIds)}, ${numberArray(this.detectionIds)})`);
    [this.zoneIds, this.detectionIds, this.storedAt] = [[], [], Date.now()];
  }

  async finish(): Promise<void> {
    if (this.zoneIds.length > 0) await this.store();
  }
}

const DETECTIONS_AT_ONCE = 10_000;
const OUTLINES_AT_ONCE = 20;
const ZONES_AT_ONCE = 200;

/** Notes which zones, of any mission, these new or moved detections lie in. */
async function placeDetections(
  tx: Transaction,
  placed: Placed[],
  exceptZoneIds: number[],
): Promise<void> {
  if (placed.length === 0) return;
  const box = boxAround(placed);
  const nearby = sql`
    select id, geometry, south, west, north, east from zones
    where south <= ${box.north} and north >= ${box.south} and west <= ${box.east} and east >= ${box.west}
      and not ${isAnyOf(sql`id`, exceptZoneIds)}`;
  const linker = new Linker(tx);
  const sorted: Placed[][] = [];
  for await (const zones of rowsInBatches<Outline>(tx, nearby, OUTLINES_AT_ONCE)) {
    // Sorted only now, since there may be no zone nearby.
    for (const batch of inBatches(sorted.length === 0 ? placed : [], DETECTIONS_AT_ONCE)) {
      sorted.push(byLatitude(batch));
      if (isPauseDue()) await pause();
    }
    for (const zone of zones) for (const batch of sorted) await linker.link(zone, batch);
  }
  await linker.finish();
}

interface Cluster {
  box: Box;
  zones: Outline[];
}

function sizeOf({ south, west, north, east }: Box): number {
  return (north - south) * (east - west);
}

/** Groups zones whose boxes overlap, so that the detections under them are read once for all. */
function clustersOf(zones: Outline[]): Cluster[] {
  const clusters: Cluster[] = [];
  for (const zone of zones) {
    const { south, west, north, east } = zone;
    const own = { south, west, north, east };
    const near = clusters.find(
      ({ box }) => sizeOf(boxAroundBoxes([box, own])) <= sizeOf(box) + sizeOf(own),
    );
    if (near) near.box = boxAroundBoxes([near.box, own]);
    if (near) near.zones.push(zone);
    else clusters.push({ box: own, zones: [zone] });
  }
  return clusters;
}

async function linkClusters(tx: Transaction, clusters: Cluster[]): Promise<void> {
  const boxes = clusters.map(({ box }, cluster) => ({ cluster, ...box }));
  // `offset 0` holds the planner to one index scan for each box, whatever its statistics say.
  const candidates = sql`
    select cluster, d.id, d.lat, d.lon
    from ${recordSet(boxes)} as b(cluster int, south float8, west float8, north float8, east float8),
         lateral (select id, lat, lon from detections
                  where lat between b.south and b.north and lon between b.west and b.east offset 0) d`;
  const linker = new Linker(tx);
  type Candidate = Placed & { cluster: number };
  for await (const batch of rowsInBatches<Candidate>(tx, candidates, DETECTIONS_AT_ONCE)) {
    const under = clusters.map((): Placed[] => []);
    for (const candidate of batch) under[candidate.cluster]?.push(candidate);
    for (const [index, { zones }] of clusters.entries()) {
      const sorted = byLatitude(under[index] ?? []);
      for (const zone of zones) await linker.link(zone, sorted);
    }
  }
  await linker.finish();
}

/** Finds the detections, of any mission, inside these new or redrawn zones. */
async function fillZones(tx: Transaction, zoneIds: number[]): Promise<void> {
  const { id, geometry, south, west, north, east } = zones;
  for (const ids of inBatches(zoneIds, ZONES_AT_ONCE)) {
    await tx.delete(zoneDetections).where(isAnyOf(zoneDetections.zoneId, ids));
    const outlines = await tx
      .select({ id, geometry, south, west, north, east })
      .from(zones)
      .where(isAnyOf(id, ids))
      .orderBy(id);
    await linkClusters(tx, clustersOf(outlines));
  }
}

/** Keeps the record of which detections lie in which zones. */
export async function updateMembership({ tx, touched }: Change): Promise<void> {
  const drawn = touched.zoneIds('added', 'shape');
  const added = touched.addedDetections.flatMap(({ firstId, positions }) =>
    positions.map(({ lat, lon }, index) => ({ id: firstId + index, lat, lon })),
  );
  await placeDetections(tx, added, drawn);

  const moved = Array.from(touched.movedDetections, ([id, position]) => ({ id, ...position }));
  if (moved.length > 0) {
    const theirLinks = isAnyOf(zoneDetections.detectionId, [...touched.movedDetections.keys()]);
    const left = await tx.delete(zoneDetections).where(theirLinks).returning();
    await placeDetections(tx, moved, drawn);
    const entered = await tx.select().from(zoneDetections).where(theirLinks);
    // Both the zones that a detection leaves and those that it enters were signed on a wrong picture.
    for (const { zoneId } of [...left, ...entered])
      touched.outdatedSignOffs.set(zoneId, 'detection');
  }
  await fillZones(tx, drawn);
}

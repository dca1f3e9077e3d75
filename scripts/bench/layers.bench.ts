import { execFileSync, spawnSync } from 'node:child_process';
import { createReadStream, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { movedBy } from '@/lib/geo/offset';
import { geoTiff } from '@/test-support/geotiff';
import { seeded } from '@/test-support/tracks';
import {
  atMost,
  elapsedMs,
  percentile,
  seconds,
  withInstallation,
  type Figure,
  type Installation,
} from './harness';

// GDAL makes LZW mosaics by repeating one patch of grainy grass. Each is sent to a fresh server, whose
// CPU time counts from the upload's answer until the layer is ready. LAYER_MEGAPIXELS=20,400 runs fewer.

const MEGAPIXELS = (process.env.LAYER_MEGAPIXELS ?? '20,400,2000').split(',').map(Number);
const CORNER = { lat: 49.31, lon: 37.11 };
const [PATCH, PIXEL_M, DRAWS, ZOOM] = [1500, 0.02, 200, 22];

/** The grain is light, so that the largest file fits in the database. */
function writePatch(file: string): void {
  const random = seeded(1);
  const pixel = (x: number, y: number): number[] => {
    const tuft = Math.sin(x / 17) * Math.cos(y / 23) + Math.sin((x + y) / 71);
    const light = 4 * Math.round(4 * tuft + 1.2 * random());
    return [90 + light, 120 + light, 60 + light];
  };
  writeFileSync(file, geoTiff({ corner: CORNER, width: PATCH, height: PATCH, pixel }));
}

function writeMosaic(file: string, patch: string, side: number): void {
  const count = Math.ceil(side / PATCH);
  const size = `xSize="${PATCH}" ySize="${PATCH}"`;
  const bands = [1, 2, 3].map((band) => {
    const sources = Array.from({ length: count ** 2 }, (_, at) => {
      const place = `xOff="${(at % count) * PATCH}" yOff="${Math.floor(at / count) * PATCH}"`;
      return `<SimpleSource><SourceFilename>${patch}</SourceFilename><SourceBand>${band}</SourceBand>
        <SrcRect xOff="0" yOff="0" ${size}/><DstRect ${place} ${size}/></SimpleSource>`;
    });
    return `<VRTRasterBand dataType="Byte" band="${band}">${sources.join('')}</VRTRasterBand>`;
  });
  const { lat, lon } = movedBy(CORNER, PIXEL_M, -PIXEL_M);
  const transform = [CORNER.lon, lon - CORNER.lon, 0, CORNER.lat, 0, lat - CORNER.lat];
  writeFileSync(
    `${file}.vrt`,
    `<VRTDataset rasterXSize="${side}" rasterYSize="${side}"><SRS>EPSG:4326</SRS>
      <GeoTransform>${transform}</GeoTransform>${bands.join('')}</VRTDataset>`,
  );
  const options = ['COMPRESS=LZW', 'TILED=YES', 'BIGTIFF=YES', 'PHOTOMETRIC=RGB'];
  const flags = options.flatMap((option) => ['-co', option]);
  execFileSync('gdal_translate', ['-q', ...flags, `${file}.vrt`, file]);
}

function gdalCpuMs(file: string): number {
  const script =
    'TIMEFORMAT="%U %S"; time gdal_translate -q -of COG -co COMPRESS=JPEG "$0" "$0.cog"';
  const { stderr, status } = spawnSync('bash', ['-c', script, file], { encoding: 'utf8' });
  if (status !== 0) throw new Error(stderr);
  const [user, system] = stderr.trim().split(/\s/).slice(-2);
  return 1000 * (Number(user) + Number(system));
}

function serverCpuMs({ server }: Installation): number {
  const fields = readFileSync(`/proc/${server.pid}/stat`, 'utf8').split(') ')[1]?.split(' ');
  return 10 * (Number(fields?.[11]) + Number(fields?.[12]));
}

type Measured = Record<'cpuMs' | 'memoryMb' | 'tileMs' | 'pictureMs', number>;

async function measure(site: Installation, file: string, side: number): Promise<Measured> {
  const read = async (address: string): ReturnType<Response['json']> =>
    (await site.fetchAsAdmin(`/api/v1${address}`)).json();
  const { id } = await site.post('/missions', { location: 'Bench', ...CORNER });
  const init = { method: 'POST', body: Readable.toWeb(createReadStream(file)), duplex: 'half' };
  const address = `/api/v1/missions/${id}/layers?filename=a.tif`;
  let layer = await (await site.fetchAsAdmin(address, init as RequestInit)).json();
  const before = serverCpuMs(site);
  while (layer.state !== 'READY') {
    if (layer.error) throw new Error(layer.error.message);
    await sleep(1000);
    layer = await read(`/layers/${layer.id}`);
  }
  const cpuMs = serverCpuMs(site) - before;

  const random = seeded(2);
  const within = (): number => 5 + random() * (side * PIXEL_M - 10);
  const places = Array.from({ length: DRAWS }, () => movedBy(CORNER, within(), -within()));
  await site.post(`/missions/${id}/detections`, places);
  const targets: { id: string }[] = (await read(`/missions/${id}/targets?limit=${DRAWS}`)).items;
  const medianMs = async (addresses: string[]): Promise<number> => {
    const times = [];
    for (const one of addresses)
      times.push(await elapsedMs(async () => (await site.fetchAsAdmin(one)).arrayBuffer()));
    return percentile(times, 0.5);
  };
  const tiles = places.map(({ lat, lon }) => {
    const shares = [lon / 360, -Math.asinh(Math.tan((lat * Math.PI) / 180)) / (2 * Math.PI)];
    const [x, y] = shares.map((share) => Math.floor((share + 0.5) * 2 ** ZOOM));
    return `/api/v1/layers/${layer.id}/tiles/${ZOOM}/${x}/${y}`;
  });
  const pictures = targets.map((target) => `/api/v1/targets/${target.id}/pictures/${layer.id}`);
  const [tileMs, pictureMs] = [await medianMs(tiles), await medianMs(pictures)];
  return { cpuMs, tileMs, pictureMs, memoryMb: site.peakMemoryMb() };
}

export default async function layers(): Promise<Figure[]> {
  const folder = mkdtempSync(path.join(tmpdir(), 'terrasift-layers-'));
  const [patch, file] = [path.join(folder, 'patch.tif'), path.join(folder, 'mosaic.tif')];
  const figures: Figure[] = [];
  const results = new Map<number, Measured>();
  try {
    writePatch(patch);
    for (const megapixels of MEGAPIXELS) {
      const [side, name] = [Math.ceil(Math.sqrt(megapixels * 1e6)), `${megapixels} megapixels`];
      writeMosaic(file, patch, side);
      const result = await withInstallation((site) => measure(site, file, side));
      const { cpuMs, memoryMb, tileMs, pictureMs } = result;
      const [small, middle] = [results.get(20), results.get(400)];
      results.set(megapixels, result);
      const drawing = `${tileMs.toFixed(1)} ms a tile, ${pictureMs.toFixed(1)} ms a picture`;
      figures.push({ name, value: `${seconds(cpuMs)} of CPU, ${drawing}` });
      figures.push(atMost(`${name}, the server's memory`, memoryMb, 700, ' MB'));
      if (megapixels === 400)
        figures.push(atMost(`${name}, CPU against GDAL's`, cpuMs / gdalCpuMs(file), 1, '×'));
      if (middle) figures.push(atMost(`${name}, CPU against 400`, cpuMs / middle.cpuMs, 6, '×'));
      if (!small) continue;
      figures.push(
        atMost(`${name}, a tile against 20`, tileMs / small.tileMs, 1.5, '×'),
        atMost(`${name}, a picture against 20`, pictureMs / small.pictureMs, 1.5, '×'),
      );
    }
    return figures;
  } finally {
    rmSync(folder, { recursive: true });
  }
}

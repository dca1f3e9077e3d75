import { areaM2 } from '@/lib/geo/shape';
import { writers } from '@/lib/formats/write/formats';

const noFields = {
  ref: null,
  category: null,
  confidence: null,
  sensor: null,
  depthM: null,
  amplitudeNt: null,
  momentAm2: null,
  detectedAt: null,
  notes: null,
  ordnanceModel: null,
  positionErrorM: null,
  flightId: null,
};

/** A file as the export would write it, had these records been stored. */
export async function exportOf(format, { detections = [], zones = [], separator = ',' }) {
  const stored = detections.map((detection, n) => ({
    id: `D-0000${n + 1}`,
    status: 'CONFIRMED',
    ...noFields,
    attributes: {},
    ...detection,
  }));
  const records = {
    title: 'M-001',
    separator,
    detections: {
      async *[Symbol.asyncIterator]() {
        yield stored;
      },
    },
    zones: zones.map((zone, n) => ({
      id: `Z-00${n + 1}`,
      name: null,
      status: 'THREAT',
      areaM2: areaM2(zone.geometry),
      scannedShare: 0,
      attributes: {},
      ...zone,
    })),
  };
  const pieces = [];
  for await (const piece of writers[format].write(records)) pieces.push(Buffer.from(piece));
  return Buffer.concat(pieces);
}

/** The shifts to WGS 84 are EPSG's: good to 1 m for UCS-2000 and ETRS89, 4 m for NAD83 and 4.5 m for Pulkovo. */
export const datums = {
  'WGS 84': '+datum=WGS84',
  ETRS89: '+ellps=GRS80 +towgs84=0,0,0',
  SIRGAS: '+ellps=GRS80 +towgs84=0,0,0',
  NAD83: '+datum=NAD83',
  'UCS-2000': '+ellps=krass +towgs84=24,-121,-76',
  'Pulkovo 1942': '+ellps=krass +towgs84=25,-141,-78.5,0,0.35,0.736,0',
} as const;
export type Datum = keyof typeof datums;

export interface ListedSystem {
  code: string;
  name: string;
  datum: Datum;
  /** As proj4 takes it. */
  definition: string;
}

export const WGS84 = 'EPSG:4326';
export const WEB_MERCATOR = 'EPSG:3857';

function system(epsg: number, datum: Datum, grid?: string, projection = 'longlat'): ListedSystem {
  return {
    code: `EPSG:${epsg}`,
    name: grid ? `${datum} / ${grid}` : datum,
    datum,
    definition: `+proj=${projection} ${datums[datum]}`,
  };
}

function zones(first: number, last: number, make: (zone: number) => ListedSystem): ListedSystem[] {
  return Array.from({ length: last - first + 1 }, (_, index) => make(first + index));
}

function transverseMercator(meridian: number, falseEasting: number, originLat = 0): string {
  return `tmerc +lat_0=${originLat} +lon_0=${meridian} +k=1 +x_0=${falseEasting}`;
}

/** Zones 4 to 7, with the zone's number in front of the easting and without. */
function gaussKruger(datum: Datum, numberedEpsg: number, plainEpsg: number): ListedSystem[] {
  return [
    ...zones(4, 7, (zone) =>
      system(
        numberedEpsg + zone - 4,
        datum,
        `Gauss-Krüger zone ${zone}`,
        transverseMercator(zone * 6 - 3, zone * 1e6 + 500_000),
      ),
    ),
    ...zones(4, 7, (zone) =>
      system(
        plainEpsg + zone - 4,
        datum,
        `Gauss-Krüger CM ${zone * 6 - 3}E`,
        transverseMercator(zone * 6 - 3, 500_000),
      ),
    ),
  ];
}

/** Every system that can be named by its EPSG code, the likeliest first. */
export const listedSystems: ListedSystem[] = [
  system(4326, 'WGS 84'),
  ...zones(1, 60, (zone) =>
    system(32600 + zone, 'WGS 84', `UTM zone ${zone}N`, `utm +zone=${zone}`),
  ),
  ...zones(1, 60, (zone) =>
    system(32700 + zone, 'WGS 84', `UTM zone ${zone}S`, `utm +zone=${zone} +south`),
  ),
  { ...system(3857, 'WGS 84', 'Web Mercator'), definition: WEB_MERCATOR },
  system(5561, 'UCS-2000'),
  ...gaussKruger('UCS-2000', 5562, 5566),
  ...zones(7, 13, (zone) =>
    system(
      6374 + zone,
      'UCS-2000',
      `Ukraine TM zone ${zone}`,
      transverseMercator(zone * 3, 300_000),
    ),
  ),
  system(4284, 'Pulkovo 1942'),
  ...gaussKruger('Pulkovo 1942', 28404, 2494),
  ...zones(1, 7, (zone) =>
    system(
      7824 + zone,
      'Pulkovo 1942',
      `CS63 zone X${zone}`,
      transverseMercator(zone * 3 + 20.5, zone * 1e6 + 300_000, 1 / 12),
    ),
  ),
  system(4258, 'ETRS89'),
  ...zones(28, 37, (zone) =>
    system(25800 + zone, 'ETRS89', `UTM zone ${zone}N`, `utm +zone=${zone}`),
  ),
  { ...system(4686, 'SIRGAS'), name: 'MAGNA-SIRGAS' },
  system(4269, 'NAD83'),
  ...zones(1, 23, (zone) =>
    system(26900 + zone, 'NAD83', `UTM zone ${zone}N`, `utm +zone=${zone}`),
  ),
];

const ALIASES: Record<string, string> = { 4979: WGS84, 900913: WEB_MERCATOR, 102100: WEB_MERCATOR };

/** "EPSG:n" for a bare number, a code, a URN or an OGC address. Other text comes back as it is. */
export function epsgCode(name: string): string {
  if (/CRS:?84h?$|^WGS[ _]?84$/i.test(name.trim())) return WGS84;
  const number = /^(?:.*(?:EPSG|ESRI)(?:.*\D)?)?(\d{4,6})$/i.exec(name.trim().slice(0, 200))?.[1];
  return number ? (ALIASES[number] ?? `EPSG:${number}`) : name;
}

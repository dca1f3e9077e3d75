export interface MapLabel {
  /** A key of `riskMapping.regions` or `riskMapping.surroundings`. */
  id: string;
  kind: 'region' | 'city' | 'country' | 'sea';
  lat: number;
  lon: number;
}

function labels(
  kind: MapLabel['kind'],
  places: Record<string, [lat: number, lon: number]>,
): MapLabel[] {
  return Object.entries(places).map(([id, [lat, lon]]) => ({ id, kind, lat, lon }));
}

/** Where names are written on the outline map: inside each place, and clear of each other. */
export const mapLabels: MapLabel[] = [
  ...labels('region', {
    cherkasy: [49.2, 31.5],
    chernihiv: [51, 32.05],
    chernivtsi: [48.2, 25.9],
    crimea: [45.3, 34.3],
    dnipropetrovsk: [48.25, 34.3],
    donetsk: [47.4, 37.6],
    'ivano-frankivsk': [48.75, 24.6],
    kharkiv: [49.4, 36.6],
    kherson: [46.65, 34],
    khmelnytskyi: [49.6, 27],
    kirovohrad: [48.45, 32.1],
    kyiv: [50, 30.5],
    luhansk: [49.3, 39],
    lviv: [49.8, 23.8],
    mykolaiv: [47.55, 31.7],
    odesa: [47.05, 30.3],
    poltava: [49.7, 33.9],
    rivne: [50.9, 26.5],
    sumy: [50.45, 34.6],
    ternopil: [49.25, 25.55],
    vinnytsia: [48.9, 28.7],
    volyn: [51.25, 24.9],
    zakarpattia: [48.35, 23.2],
    zaporizhzhia: [47.2, 35.7],
    zhytomyr: [50.5, 28.5],
  }),
  ...labels('city', { 'kyiv-city': [50.45, 30.52], sevastopol: [44.55, 33.65] }),
  ...labels('country', {
    belarus: [52.6, 27.6],
    hungary: [47.2, 20],
    moldova: [47.3, 28.5],
    poland: [51.4, 20.8],
    romania: [46.2, 25],
    russia: [51.6, 39.6],
    slovakia: [48.85, 20],
    ukraine: [49.2, 29],
  }),
  ...labels('sea', { 'azov-sea': [46.1, 36.8], 'black-sea': [44.9, 31.4] }),
];

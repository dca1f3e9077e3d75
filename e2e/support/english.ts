import { expect, type Page } from '@playwright/test';
import { company } from '@/lib/site/company';
import { settled } from './settled';

/** Names that Ukrainian writes in Latin letters too. */
const NAMES =
  `${company.name} LinkedIn OpenStreetMap Visionscarto DataMaps Natural Earth IBM Plex Sans
  Google Excel QGIS Shapefile GeoJSON JSON CSV XLSX KML KMZ GPX ZIP PDF XML API IP UTC UTM MGRS DMS WGS
  GeoPackage GeoTIFF LY JPEG PNG WebP EPSG NMEA RTKLIB IMAS RDNA JavaScript cookie Enter
  COCO YOLO zip Markdown HTML`.split(/\s+/);

/** Addresses, paths, file names, settings, references, and grid squares such as "37U CQ 62325". */
const NOT_WORDS =
  /\S*@\S+|(?<=^|[\s(])\/[\w/-]+|\S+\.[a-z]{2,}\S*|\w+_\w+|\b\w{4}-\w{4}-\w{4}\b|\d+[A-Z] [A-Z]{2} \d+/g;

/** Models of ordnance, as the example survey's records give them. */
const MODELS = /TM-62M|PMN-2|OF-540/g;

/** All that a reader can see or hear, but for what is marked as English or as code. */
function wording(): string[] {
  const attributes = `title alt placeholder label aria-label aria-description aria-roledescription
    aria-valuetext`.split(/\s+/);
  const elements = [...document.body.querySelectorAll<HTMLInputElement>('*')].filter(
    (element) => !element.closest('script, style, noscript, code, kbd, pre, [lang=en]'),
  );
  return [
    document.title,
    ...elements.flatMap((element) => [
      ...attributes.map((name) => element.getAttribute(name) ?? ''),
      ...[...element.childNodes].map((node) => (node instanceof Text ? node.data : '')),
      // The bubble of a field that has been refused.
      element.matches('form:not([novalidate]) :user-invalid') ? element.validationMessage : '',
    ]),
  ];
}

/** No English word is left on the page once it has loaded all its parts. */
export async function expectNoEnglish(page: Page) {
  await settled(page);
  const isEnglish = (text: string) =>
    text
      .replace(NOT_WORDS, '')
      .replace(MODELS, '')
      .match(/[A-Za-z]{2,}|(?<=\d\s?)[a-z]\b/g)
      ?.some((word) => !NAMES.includes(word));
  const found = new Set((await page.evaluate(wording)).filter(isEnglish));
  expect.soft([...found], `English on ${page.url()}`).toEqual([]);
}

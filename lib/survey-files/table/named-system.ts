import { epsgCode, WGS84 } from '@/lib/geo/reference-systems';
import type { Declaration } from '@/lib/survey-files/layer';
import { excerpt } from '@/lib/survey-files/storable';

const OTHER_DATUM =
  /pulkovo|пулков|красовськ|красовск|krass?o[vw]sk|(?<!\p{L})(?:(?:ск|ck|sk|cs|s)[ _-]?(?:42|63|95)|(?:уск|ucs|usk|ukraine)[ _-]?2000|ed[ _-]?(?:19)?50|european[ _]1950|nad[ _-]?(?:19)?27|psad[ _-]?56|osgb)(?!\d)/iu;

export const SYSTEM_HEADING =
  /^(?:crs|srs|srid|epsg(?:.?code)?|(?:map.?)?datum|coordinate.?system|система.координат|датум|sistema.de.(?:referencia|coordenadas))$/i;

/**
 * What a heading, title or cell says of the reference system. Degrees on an old datum look just like
 * those on WGS 84 and lie 120 m away, so the mere name of one is reason to ask.
 */
export function systemNamedIn(fullText: string): Declaration | undefined {
  const text = fullText.slice(0, 2000);
  const epsg = /EPSG\W{0,3}(\d{4,6})/i.exec(text)?.[1];
  if (epsg) return { code: epsgCode(epsg) };
  const datum = OTHER_DATUM.exec(text)?.[0];
  if (datum) return { mention: excerpt(datum) };
  const zone = /UTM[\W_]{0,3}(?:zone[\W_]?)?(\d\d?) ?N(?![a-z])/i.exec(text)?.[1];
  if (zone) return { code: `EPSG:${32_600 + Number(zone)}` };
  return /WGS[\W_]?(?:19)?84/i.test(text) ? { code: WGS84 } : undefined;
}

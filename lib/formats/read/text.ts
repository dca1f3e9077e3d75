import { unreadable } from '@/lib/formats/unreadable';
import { arduPilotTable, isArduPilot } from './ardupilot';
import { readCot } from './cot';
import { delimitedTable } from './delimited';
import { isMrk, isSubtitles, mrkTable, subtitleTable } from './dji-logs';
import { decodeText } from './encoding';
import { isGarminText, readGarminText } from './garmin-text';
import { readJson } from './geojson';
import { geosoftTable, isGeosoft } from './geosoft';
import { readGpx } from './gpx';
import type { Job, TextFile } from './job';
import { readKml } from './kml';
import { isNmea, nmeaTable } from './nmea';
import { readOds } from './ods';
import { isOzi, oziTable } from './ozi';
import { isWaypointList, readWaypointList } from './plans';
import { isRtklib, rtklibTable } from './rtklib';
import { readXls } from './xls';
import { hasElement, rootName } from './xml';

const KML_ROOTS = ['kml', 'Document', 'Folder', 'Placemark'];
const OTHER_FORMATS = /^(?:%PDF|\{\\rtf|Rar!|GIF8)/;

function isBinary(text: string): boolean {
  const head = text.slice(0, 2000);
  const controls = head.match(/[\0-\x08\x0e-\x19\x1c\x1d\x1f]/g)?.length ?? 0;
  return OTHER_FORMATS.test(head) || controls > Math.max(2, head.length / 50);
}

function withoutPadding(text: string): string {
  let end = text.length;
  while (end > 0 && '\0\x1a'.includes(text.charAt(end - 1))) end--;
  return text.slice(text.startsWith('\ufeff') ? 1 : 0, end);
}

function readXml(file: TextFile, job: Job): Promise<void> {
  const root = rootName(file.text) ?? '';
  if (root === 'gpx') return readGpx(file, job);
  if (KML_ROOTS.includes(root)) return readKml(file, job);
  if (/^events?$/.test(root) && hasElement(file.text, 'point')) return readCot(file, job.contents);
  const prefix = file.name && `${file.name}/`;
  if (root === 'document' && hasElement(file.text, 'spreadsheet'))
    return readOds(file.text, prefix, job);
  // A web page inside an archive is more likely a report than the survey itself.
  const isWebTable = /^(?:html|table)$/i.test(root) && !file.name && /<table\b/i.test(file.text);
  if (root === 'Workbook' || isWebTable) return readXls(file.text.trimStart(), prefix, job);
  throw unreadable('format');
}

/** Hands a text file to the reader of its format. */
export async function readText(bytes: Buffer, name: string, job: Job): Promise<void> {
  const { text, encoding } = decodeText(bytes, job.contents.options.encoding);
  const file = { name, text: withoutPadding(text), encoding };
  const start = file.text.trimStart().slice(0, 200);
  // Some receivers mix binary messages in among their sentences.
  if (!/^[<{]/.test(start) && isNmea(file.text)) return job.takeTable(nmeaTable(file));
  if (isBinary(file.text)) throw unreadable('format');

  if (/^<[?!A-Za-z]/.test(start)) return readXml(file, job);
  if (/^\x1e?(?:\{|\[\s*[[\]{])/.test(start)) return readJson(file, job);
  if (isGarminText(file.text)) return readGarminText(file, job);
  if (isOzi(file.text)) return job.takeTable(oziTable(file));
  if (isRtklib(file.text)) return job.takeTable(rtklibTable(file));
  if (isArduPilot(file.text)) return job.takeTable(arduPilotTable(file));
  if (isMrk(file.text)) return job.takeTable(mrkTable(file));
  if (isSubtitles(file.text)) return job.takeTable(subtitleTable(file));
  if (isWaypointList(file.text)) return readWaypointList(file, job.contents);
  if (isGeosoft(file.text)) return job.takeTable(geosoftTable(file));
  return job.takeTable(await delimitedTable(file, job.contents));
}

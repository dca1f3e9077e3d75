import { LIST_MARK } from '@/lib/formats/read/dig-signs';
import { NAMESPACES, outlineSegments, place } from '@/lib/formats/write/gpx';
import { outline, tuples } from '@/lib/formats/write/kml';
import { escapeXml, XML_DECLARATION } from '@/lib/formats/write/markup';
import { circleShape } from '@/lib/geo/shape';
import { mayBeSeveral } from '@/lib/records/finding-facts';
import type { DigListFormat } from '@/lib/records/file-vocabulary';
import { idNumber } from '@/lib/records/ids';
import type { Neighbour } from '@/lib/records/schemas/dig-list';
import { company } from '@/lib/site/company';
import { groundOf, surroundingsOf } from './surroundings';
import * as say from './wording';
import type { ListToWrite } from './wording';
import { writeListCsv, writeListXlsx } from './write-table';

const GARMIN = 'xmlns:gpxx="http://www.garmin.com/xmlschemas/GpxExtensions/v3"';

/**
 * A name for what is not to be dug, such as NOGO7-12. It is plain ASCII and within a handheld's 14
 * characters. The list's number keeps it from replacing a point of another list on the same device.
 */
function keepClearName(
  listId: string,
  kind: 'neighbour' | 'gap' | 'exclusion',
  number: number,
): string {
  const word = { neighbour: 'NOGO', gap: 'GAP', exclusion: 'EXCL' }[kind];
  return `${word}${idNumber('digList', listId)}-${number}`;
}

/** Some handhelds show only the comment, and other programs only the description. */
function described(name: string, text: string): string {
  return `<name>${name}</name><cmt>${escapeXml(text)}</cmt><desc>${escapeXml(text)}</desc>`;
}

async function* writeListGpx(toWrite: say.ListToWrite): AsyncGenerator<string> {
  const { list, t } = toWrite;
  const values = (point: Neighbour): string =>
    `<survey:${LIST_MARK}>${list.id}</survey:${LIST_MARK}><survey:searchRadiusM>${say.radiusOf(point)}</survey:searchRadiusM>`;
  const title = escapeXml(t('digSheets.title', { id: list.id }));
  yield `${XML_DECLARATION}<gpx version="1.1" creator="${escapeXml(company.name)}" ${NAMESPACES} ${GARMIN}>\n`;
  yield `<metadata><name>${title}</name><desc>${escapeXml(say.caution(list, t))}</desc></metadata>\n`;

  for (const around of await surroundingsOf(list)) {
    const { entry } = around;
    const head = described(entry.targetId, say.targetText(around, toWrite));
    const usual = mayBeSeveral(entry) ? 'Pin, Red' : 'Flag, Red';
    const symbol = entry.findings.some(({ stands }) => stands) ? 'Skull and Crossbones' : usual;
    yield `<wpt ${place(entry.lat, entry.lon)}>${head}<sym>${symbol}</sym><type>dig</type><extensions>${values(entry)}</extensions></wpt>\n`;
  }
  for (const [index, neighbour] of list.neighbours.entries()) {
    const text = t('digSheets.clear.neighbour') + say.BETWEEN + say.neighbourText(neighbour, t);
    const head = described(keepClearName(list.id, 'neighbour', index + 1), text);
    const circle = `<gpxx:WaypointExtension><gpxx:Proximity>${say.radiusOf(neighbour)}</gpxx:Proximity><gpxx:DisplayMode>SymbolAndName</gpxx:DisplayMode></gpxx:WaypointExtension>`;
    yield `<wpt ${place(neighbour.lat, neighbour.lon)}>${head}<sym>Skull and Crossbones</sym><type>keep-clear</type><extensions>${values(neighbour)}${circle}</extensions></wpt>\n`;
  }
  for (const { kind, number, geometry } of groundOf(list)) {
    const head = described(keepClearName(list.id, kind, number), t(`digSheets.clear.${kind}`));
    yield `<trk>${head}<type>keep-clear</type>${outlineSegments(geometry)}</trk>\n`;
  }
  yield '</gpx>\n';
}

/** As blue, green and red. */
const COLOURS = { target: '00a5ff', neighbour: '2020dc', gap: 'ef46d9', exclusion: 'a0a0a0' };
const CIRCLE_CORNERS = 36;

function point({ lat, lon }: Neighbour): string {
  return `<Point>${tuples([[lon, lat]])}</Point>`;
}

function circle(centre: Neighbour): string {
  return outline({ geometry: circleShape(centre, centre.searchRadiusM, CIRCLE_CORNERS) });
}

/** Points and circles are separate placemarks, since many phone apps draw only one shape of each. */
async function* writeListKml(toWrite: say.ListToWrite): AsyncGenerator<string> {
  const { list, t } = toWrite;
  const mark = `<ExtendedData><Data name="${LIST_MARK}"><value>${list.id}</value></Data></ExtendedData>`;
  // A description is shown as HTML, so a model's name is escaped twice to stay text.
  const described = (name: string, text: string): string =>
    `<name>${escapeXml(name)}</name><description>${escapeXml(escapeXml(text))}</description>`;
  const placemark = (style: keyof typeof COLOURS, head: string, shape: string): string =>
    `<Placemark>${head}<styleUrl>#${style}</styleUrl>${mark}${shape}</Placemark>\n`;

  yield `${XML_DECLARATION}<kml xmlns="http://www.opengis.net/kml/2.2"><Document>${described(t('digSheets.title', { id: list.id }), say.caution(list, t))}\n`;
  for (const [style, colour] of Object.entries(COLOURS)) {
    const line = `<LineStyle><color>ff${colour}</color><width>2</width></LineStyle>`;
    yield `<Style id="${style}"><IconStyle><color>ff${colour}</color></IconStyle>${line}<PolyStyle><color>50${colour}</color></PolyStyle></Style>\n`;
  }

  const targets = await surroundingsOf(list);
  for (const [folder, shape] of [
    ['folder', point],
    ['circles', circle],
  ] as const) {
    yield `<Folder><name>${escapeXml(t(`digSheets.target.${folder}`))}</name>\n`;
    for (const around of targets)
      yield placemark(
        'target',
        described(around.entry.targetId, say.targetText(around, toWrite)),
        shape(around.entry),
      );
    yield '</Folder>\n';
  }

  yield `<Folder><name>${escapeXml(t('digSheets.clear.folder'))}</name>\n`;
  for (const [index, neighbour] of list.neighbours.entries()) {
    const head = described(
      `${t('digSheets.clear.title')} ${keepClearName(list.id, 'neighbour', index + 1)}`,
      t('digSheets.clear.neighbour') + say.BETWEEN + say.neighbourText(neighbour, t),
    );
    for (const shape of [point, circle]) yield placemark('neighbour', head, shape(neighbour));
  }
  for (const ground of groundOf(list)) {
    const { kind, number } = ground;
    const name = `${t('digSheets.clear.title')} ${keepClearName(list.id, kind, number)}`;
    yield placemark(kind, described(name, t(`digSheets.clear.${kind}`)), outline(ground));
  }
  yield '</Folder></Document></kml>\n';
}

type Pieces = Iterable<string> | AsyncIterable<string | Uint8Array>;

export const listWriters: Record<DigListFormat, (toWrite: ListToWrite) => Pieces> = {
  csv: writeListCsv,
  xlsx: writeListXlsx,
  gpx: writeListGpx,
  kml: writeListKml,
};

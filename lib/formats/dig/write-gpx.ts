import { NAMESPACES, outlineSegments, place } from '@/lib/formats/write/gpx';
import { escapeXml, XML_DECLARATION } from '@/lib/formats/write/markup';
import { mayBeSeveral } from '@/lib/records/entry-facts';
import { idNumber } from '@/lib/records/ids';
import type { Neighbour } from '@/lib/records/schemas/dig-list';
import { company } from '@/lib/site/company';
import { LIST_MARK } from '@/lib/formats/read/dig-signs';
import { groundOf, surroundingsOf } from './surroundings';
import * as say from './wording';

const GARMIN = 'xmlns:gpxx="http://www.garmin.com/xmlschemas/GpxExtensions/v3"';

/**
 * A name for what is not to be dug, such as NOGO7-12. It is plain ASCII and within a handheld's 14
 * characters. The list's number keeps it from replacing a point of another list on the same device.
 */
export function keepClearName(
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

export async function* writeListGpx(toWrite: say.ListToWrite): AsyncGenerator<string> {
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

import { outline, tuples } from '@/lib/formats/write/kml';
import { escapeXml, XML_DECLARATION } from '@/lib/formats/write/markup';
import { circleShape } from '@/lib/geo/shape';
import type { Neighbour } from '@/lib/records/schemas/dig-list';
import { LIST_MARK } from '@/lib/formats/read/dig-signs';
import { groundOf, surroundingsOf } from './surroundings';
import * as say from './wording';
import { keepClearName } from './write-gpx';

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
export async function* writeListKml(toWrite: say.ListToWrite): AsyncGenerator<string> {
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

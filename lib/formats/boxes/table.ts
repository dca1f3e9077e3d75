import { AppError } from '@/lib/errors/app-error';
import { phrase } from '@/lib/errors/phrase';
import { headingWords } from '@/lib/formats/heading-words';
import { uniqueNames } from '@/lib/formats/storable';
import { cellText, type Row } from '@/lib/formats/table/row';
import { outsideMission, type MissionArea } from '@/lib/records/mission-area';
import { areShares, edgesFrom, numberIn, type BoxList, type BoxRow, type NamedImage } from './box';

const HEADER_WITHIN_ROWS = 30;

// All are tried against a heading's words run together.
const heading = (names: string): RegExp => new RegExp(`^(?:b?box)?(?:${names})(?:px|pixels?)?$`);
const [LEFT, TOP] = [heading('xmin|minx|x1|left|xtl'), heading('ymin|miny|y1|top|ytl')];
const SIZE = [heading('w|width'), heading('h|height')];
const layouts = [
  ['edges', [LEFT, TOP, heading('xmax|maxx|x2|right|xbr'), heading('ymax|maxy|y2|bottom|ybr')]],
  ['edges', ['x0', 'y0', 'x1', 'y1'].map(heading)],
  ['corner', [LEFT, TOP, ...SIZE]],
  [
    'centre',
    [...['x', 'y'].map((to) => heading(`${to}c(?:enter|entre)?|c(?:enter|entre)?${to}`)), ...SIZE],
  ],
  ['corner', [/^bboxx$/, /^bboxy$/, ...SIZE]],
  // Some programs mean the corner by these, and others the centre.
  ['unsaid', [heading('x'), heading('y'), ...SIZE]],
] as const;
const IMAGE = [/^(?:image|img|file|photo|tile)(?:path|name|file|filename)?$/, /^(?:path|imageid)$/];
const LABEL = [
  /^(?:label|class|category)name$/,
  /^label$/,
  /^name$/,
  /^(?:class|category|type)(?:id)?$/,
];
const SCORE = [/^(?:score|conf|confidence|prob|probability)(?:score)?%?$/];
const POSITION = /^(?:lat|latitude|latitud|northing|mgrs|широта)$/;

export interface BoxHeader {
  index: number;
  kind: (typeof layouts)[number][0];
  columns: number[];
  /** The rows also say where on the ground they are, so they can be read without a layer. */
  hasPositions: boolean;
}

const plainHeadings = (row?: Row): string[] =>
  Array.from(row?.cells ?? [], (cell) => headingWords(cellText(cell)).join(''));

/** Whether two columns hold a grid's metres, or degrees within the mission, and so no pixels. */
function holdGround(body: Row[], [x = -1, y = -1]: number[], mission: MissionArea): boolean {
  const outside = outsideMission(mission);
  const isNear = (lat: number, lon: number): boolean =>
    Math.abs(lat) <= 90 && !outside({ lat, lon });
  const onGround = body.filter(({ cells }) => {
    const [a, b] = [numberIn(cells[x]), numberIn(cells[y])];
    return Math.max(a, b) >= 1e6 || ((a + b) % 1 !== 0 && (isNear(a, b) || isNear(b, a)));
  });
  return onGround.length * 2 > body.length;
}

/** The header of a table of pixel boxes, if these are the first rows of one. */
export function boxHeader(rows: Row[], mission: MissionArea): BoxHeader | undefined {
  for (const [index, row] of rows.slice(0, HEADER_WITHIN_ROWS).entries()) {
    const names = plainHeadings(row);
    for (const [kind, patterns] of layouts) {
      const columns = patterns.map((pattern) => names.findIndex((name) => pattern.test(name)));
      if (columns.includes(-1)) continue;
      const body = rows.slice(index + 1, index + 200);
      if (holdGround(body, columns, mission)) continue;
      const hasPositions =
        row.cells.some((cell) =>
          headingWords(cellText(cell)).some((word) => POSITION.test(word)),
        ) || holdGround(body, [names.indexOf('x'), names.indexOf('y')], mission);
      return { index, kind, columns, hasPositions };
    }
  }
  return undefined;
}

/** `anchor` says which point of a box the columns `x` and `y` give. */
export function tableBoxes(rows: Row[], header: BoxHeader, anchor?: 'corner' | 'centre'): BoxList {
  const kind = header.kind === 'unsaid' ? anchor : header.kind;
  if (!kind) throw new AppError('anchor-needed');
  const top = rows[header.index];
  const names = plainHeadings(top);
  const headings = uniqueNames(Array.from(top?.cells ?? [], cellText));
  const find = (patterns: RegExp[]): number =>
    patterns
      .map((pattern) => names.findIndex((name) => pattern.test(name)))
      .find((at) => at >= 0 && !header.columns.includes(at)) ?? -1;
  const [imageAt, labelAt, scoreAt] = [find(IMAGE), find(LABEL), find(SCORE)];
  const [widthAt, heightAt] = [
    find([/^(?:image|img)w(?:idth)?$/, /^width$/]),
    find([/^(?:image|img)h(?:eight)?$/, /^height$/]),
  ];
  const used = new Set([...header.columns, imageAt, labelAt, scoreAt, widthAt, heightAt]);
  const isHeader = (row: Row): boolean =>
    header.columns.every((at) => row.cells[at] === top?.cells[at]);

  const images = new Map<string, NamedImage>();
  const body = rows.slice(header.index + 1).filter((row) => !isHeader(row));
  const boxes = body.map(({ number, cells, width: count = 0, lines }): BoxRow => {
    // A row with more cells than headings has its values under the wrong ones.
    const isWhole = !lines && Math.min(count, cells.length) <= (top?.width ?? Infinity);
    const numbers = header.columns.map((at) => numberIn(cells[at]));
    const edges = isWhole ? edgesFrom(numbers, kind) : undefined;
    const [width, height] = [numberIn(cells[widthAt]), numberIn(cells[heightAt])];
    // Beside the four edges, `width` is the image's in some programs and the box's in others.
    const hasSize = edges && width > 0 && height > 0 && Math.abs(edges[2] - edges[0] - width) > 1.5;
    const named = { name: cellText(cells[imageAt]), ...(hasSize && { width, height }) };
    const key = JSON.stringify(named);
    const image = images.get(key) ?? named;
    if (edges) images.set(key, image);
    const rest = headings.flatMap((name, at) =>
      used.has(at) || !names[at] || cells[at] === undefined ? [] : [[name, cells[at]]],
    );
    const score = cells[scoreAt];
    return {
      ...{ number, image, edges: edges ?? phrase('boxes.badRow'), label: cells[labelAt] },
      score: names[scoreAt]?.endsWith('%') && numberIn(score) >= 0 ? `${score}%` : score,
      attributes: Object.fromEntries(rest),
    };
  });
  return { images: [...images.values()], rows: boxes, unit: 'row', inShares: areShares(boxes) };
}

import { lengthUnitIn } from '@/lib/formats/fields/depth';
import type { Cell } from '@/lib/formats/table/row';
import { anyWord, columnNamed, measureIn, numberIn, type LogColumn } from './log-columns';
import type { TrackOptions } from './options';
import { TESLA } from './reading-columns';

const HEIGHT = anyWord(
  'alt\\S*|\\S*alt|height|hgt|h|z|ele|elev\\S*|agl|a?msl|hae|висота|высота|altura|elevacion',
);
/** Measured to the ground below. Altitude is not, and neither is height above the take-off point. */
const ABOVE_GROUND = anyWord(
  'agl|hagl|above (?:the )?(?:ground|terrain|surface)|(?:ground|terrain) clearance|(?:radar|laser|lidar|sonar) ?(?:alt\\S*|height|range)|(?:alt\\S*|height) (?:radar|laser|lidar|sonar)|radalt|ralt|range ?finder|над (?:землею|землей|поверхнею)|sobre (?:el )?(?:suelo|terreno)',
);
const FROM_TAKE_OFF = anyWord('take ?off|home|launch|rel|relative|ato');
const NOT_THE_SENSORS = anyWord(
  'max|min|limit|err|error|acc|accuracy|sd|std|sigma|rms|speed|vel|velocity|rate|target|desired|set|base|geoid|status|valid|quality|nt|mag|acce?l|gyro|ground elevation|(?:terrain|ground) (?:elev\\S*|level)|dem|dtm|home (?:alt\\S*|height)',
);

type HeightReader = (cells: Cell[]) => number;

export interface Heights {
  /** A row's height above ground, in metres. */
  read: HeightReader;
  /** Set where that is an altimeter's: the log's other heights, by which to check it. */
  others?: HeightReader[];
}

const OTHERS_COMPARED = 2;

function isNumeric({ sample }: LogColumn): boolean {
  return sample.length === 0 || sample.some((cell) => Number.isFinite(measureIn(cell)));
}

function isFilled({ sample }: LogColumn): boolean {
  return sample.some((cell) => measureIn(cell));
}

function isAboveGround({ words }: LogColumn): boolean {
  return ABOVE_GROUND.test(words) && !FROM_TAKE_OFF.test(words);
}

/** The columns that may say how high the sensor was. */
export function heightColumns(columns: LogColumn[]): LogColumn[] {
  return columns.filter(
    (column) =>
      (HEIGHT.test(column.words) || ABOVE_GROUND.test(column.words)) &&
      !NOT_THE_SENSORS.test(column.words) &&
      !TESLA.test(column.words) &&
      isNumeric(column),
  );
}

/** The columns that the ground's altitude could be taken from. Each has a zero of its own. */
export function altitudeColumns(columns: LogColumn[]): LogColumn[] {
  const all = heightColumns(columns).filter((column) => !isAboveGround(column));
  const written = all.filter(({ sample }) => sample.length > 0);
  return written.length > 0 ? written : all;
}

function chooseColumn(columns: LogColumn[], options: TrackOptions): LogColumn | undefined {
  if (options.heightColumn) return columnNamed(columns, options.heightColumn);
  if (options.groundM !== undefined) {
    const [only, ...others] = altitudeColumns(columns);
    return others.length === 0 ? only : undefined;
  }
  const altimeters = heightColumns(columns).filter(isAboveGround);
  return altimeters.find(isFilled) ?? altimeters[0];
}

function metresReader({ index, words }: LogColumn): HeightReader {
  const perMetre = lengthUnitIn(words.split(' ')) ?? 1;
  return (cells) => {
    const cell = cells[index];
    const plain = numberIn(cell);
    if (!Number.isNaN(plain) || typeof cell !== 'string') return plain / perMetre;
    const unit = /\p{L}{1,6}$/u.exec(cell.slice(-7))?.[0].toLowerCase();
    return measureIn(cell) / (unit ? (lengthUnitIn([unit]) ?? NaN) : perMetre);
  };
}

/** How to read a row's height above ground. Nothing, if the log and the options do not give it. */
export function findHeights(columns: LogColumn[], options: TrackOptions): Heights | undefined {
  const column = options.height === 'ignore' ? undefined : chooseColumn(columns, options);
  if (!column) return undefined;
  const readMetres = metresReader(column);
  const { groundM } = options;
  if (groundM !== undefined) return { read: (cells) => readMetres(cells) - groundM };
  const read: HeightReader = (cells) => {
    const metres = readMetres(cells);
    // Loggers write a number such as -1 or -9999 where they have no height.
    return metres <= -1 ? NaN : metres;
  };
  if (FROM_TAKE_OFF.test(column.words)) return { read };
  // A bare Z is as often a component of something else.
  const isOther = (other: LogColumn): boolean =>
    other !== column && other.sample.length > 0 && !/(?:^| )z(?: |$)/.test(other.words);
  const others = heightColumns(columns)
    .filter(isOther)
    .sort((a, b) => Number(isAboveGround(a)) - Number(isAboveGround(b)));
  return { read, others: others.slice(0, OTHERS_COMPARED).map(metresReader) };
}

import type { Row, Table } from '@/lib/formats/table/row';
import { startOf, tableReader, type InputFile } from './reader';
import { linesOf, type TextFeed } from './text-feed';

type Message = Record<string, string | undefined>;

const FIX_3D = 3;
/** A rangefinder's status when it measures, and its orientation when it points down. */
const [GOOD, DOWN] = ['4', '25'];
const FRESH_US = 1e6;

function isArduPilot(text: string): boolean {
  return /^FMT, ?\d+, ?\d+, ?\w{1,4}, ?\w+,/m.test(startOf(text));
}

/** The GPS and rangefinder messages, by the names that the log's own FMT lines give their fields. */
function* messagesIn(feed: TextFeed): Generator<[kind: string, Message, number] | null> {
  const layouts = new Map<string, string[]>();
  for (const [line, number] of linesOf(feed)) {
    const [kind = '', ...fields] = /^(?:FMT|GPS|RFND),/.test(line) ? line.split(/, */, 40) : [];
    if (kind === 'FMT') layouts.set(fields[2] ?? '', fields.slice(4));
    const names = kind === 'FMT' ? undefined : layouts.get(kind);
    yield names && fields.length >= names.length
      ? [kind, Object.fromEntries(names.map((name, at) => [name, fields[at]])), number]
      : null;
  }
}

function* rowsOf(feed: TextFeed): Generator<Row> {
  yield { number: 0, cells: ['lat', 'lon', 'GMS', 'GWk', 'altitude', 'rangefinder'] };
  let receiver: string | undefined;
  let range: Message = {};
  for (const entry of messagesIn(feed)) {
    const [kind, message = {}, number = 0] = entry ?? [];
    if (kind === 'RFND' && message.Orient === DOWN) range = message;
    const { I = '0', Status, Lat, Lng, Alt, TimeUS } = message;
    const hasFix = kind === 'GPS' && Number(Status) >= FIX_3D;
    // Of two receivers, the first to get a fix is followed.
    if (hasFix) receiver ??= I;
    if (kind !== 'GPS' || I !== (receiver ?? I)) {
      yield { number, cells: [] };
      continue;
    }
    const isMeasured = range.Stat === GOOD && Number(TimeUS) - Number(range.TimeUS) < FRESH_US;
    // Older firmware has other names for the GPS time.
    const time = [message.GMS ?? message.TimeMS, message.GWk ?? message.Week];
    const cells = [Lat, Lng, ...time, Alt, isMeasured ? range.Dist : undefined];
    yield { number, cells: hasFix ? cells : [0, 0] };
  }
}

/** ArduPilot's flight log as Mission Planner writes it in text. Its origin, commands and compass are not read. */
function arduPilotTable({ name, feed, encoding }: InputFile): Table {
  return { name, format: 'ardupilot', encoding, rows: rowsOf(feed), isLog: true };
}

export const arduPilotReader = tableReader(isArduPilot, arduPilotTable);

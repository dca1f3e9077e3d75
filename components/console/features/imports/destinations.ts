// Where each dropped file goes until the operator says otherwise. In doubt it is left for them to say.
import { FINDS_WORD, namesFinds, namesTrack } from '@/lib/records/file-vocabulary';
import type { Sensor } from '@/lib/records/flight-vocabulary';
import { imageStem } from '@/lib/records/layer-vocabulary';
import type { Flight } from '@/lib/records/schemas/flight';
import type { Layer } from '@/lib/records/schemas/layer';
import { textLimits } from '@/lib/records/vocabulary';
import {
  isLog,
  isSettled,
  kinds,
  mosaicSensors,
  NO_FLIGHT,
  type DroppedFile,
  type RequestedFile,
} from './dropped-file';

/** `to` is as in `Dropped`, or '' while it is unclear. `by` tells how a pair was found. */
export interface Destination {
  to: string;
  by?: 'name' | 'sensor' | 'only';
}

/** A flight that results could belong to: one that is there, or one that a log will make. */
interface Candidate {
  to: string;
  name: string;
  sensor?: string;
  hasResults: boolean;
}

const namesOfSensors: [Sensor, RegExp][] = [
  ['magnetometer', /(?<![a-z])mag|магн/i],
  ['thermal', /therm|тепло|(?<![a-z])(lwir|tir)(?![a-z])/i],
  ['camera', /camera|камер|(?<![a-z])(cam|rgb)(?![a-z])/i],
];

/** Words that say what a file holds, and not which flight it is of. */
const ROLE = /^(track|log|трек|журнал)$/;

/** The name of the flight that a log makes. */
export function flightName(filename: string): string {
  return filename.replace(/(\.track)?\.\w{1,7}(\.gz)?$/i, '').slice(0, textLimits.name);
}

const nameOf = ({ sender }: DroppedFile): string => flightName(sender.file.name);

function sensorIn(name: string): Sensor | undefined {
  const mentioned = namesOfSensors.filter(([, pattern]) => pattern.test(name));
  return mentioned.length === 1 ? mentioned[0]?.[0] : undefined;
}

function wordsIn(name: string, pattern = /\p{L}+|\d+/gu): string {
  const words = name.toLowerCase().match(pattern) ?? [];
  return words
    .filter((word) => !ROLE.test(word) && !FINDS_WORD.test(word))
    .map((word) => word.replace(/^0+(?=\d)/, ''))
    .join(' ');
}

function isNamesake(name: string, other: string): boolean {
  return wordsIn(name) !== '' && wordsIn(name) === wordsIn(other);
}

/**
 * A row of mines reads as a bare log. So it is for the operator to say what one is, if its name says
 * finds, or if it would pair with another log.
 */
export function mayBeFinds(file: DroppedFile, dropped: DroppedFile[]): boolean {
  const isNamedFinds = ({ identity, sender }: DroppedFile): boolean =>
    Boolean(identity?.isBare) && namesFinds(sender.file.name);
  const isItsLog = (other: DroppedFile): boolean =>
    other.sender.file !== file.sender.file &&
    other.state !== 'left' &&
    isLog(other) &&
    !isNamedFinds(other) &&
    isNamesake(nameOf(file), nameOf(other));
  if (!isLog(file) || !file.identity?.isBare || file.isKindSaid || file.state !== 'open')
    return false;
  return isNamedFinds(file) || (!namesTrack(file.sender.file.name) && dropped.some(isItsLog));
}

/** `mag-2` is not of the flight `mag-1`, even if that is the only one. */
function numbersDiffer(name: string, other: string): boolean {
  const [own, others] = [wordsIn(name, /\d+/g), wordsIn(other, /\d+/g)];
  return own !== '' && others !== '' && own !== others;
}

/**
 * A flight of the log's name that waits for its track, or else the sensor that the name mentions.
 * A file that a flight already has may be a repeat or another day's log, so the operator must say.
 */
function ownerOf(log: DroppedFile, free: Flight[]): string {
  if (free.some(({ track }) => track?.filename === log.sender.file.name)) return '';
  const waiting = free.filter(({ name, track }) => !track && isNamesake(nameOf(log), name ?? ''));
  if (waiting.length > 1) return '';
  return waiting[0]?.id ?? sensorIn(nameOf(log)) ?? '';
}

function pair(name: string, otherNames: string[], candidates: Candidate[]): Destination {
  const waiting = candidates.filter(({ hasResults }) => !hasResults);
  const namesakes = candidates.filter((one) => isNamesake(name, one.name));
  const [namesake, ...more] = namesakes.filter(({ hasResults }) => !hasResults);
  if (namesake && more.length === 0) return { to: namesake.to, by: 'name' };
  if (namesakes.length > 0) return { to: '' };
  if (waiting.length === 0) return { to: NO_FLIGHT };

  const sensor = sensorIn(name);
  const [only, ...rivals] = waiting.filter((one) => !one.sensor || one.sensor === sensor);
  const isClear =
    only?.sensor &&
    rivals.length === 0 &&
    !numbersDiffer(name, only.name) &&
    !otherNames.some((other) => sensorIn(other) === sensor || isNamesake(other, only.name));
  return isClear ? { to: only.to, by: 'sensor' } : { to: '' };
}

/** A flight that waits for it, or else a new one of the sensor that its name mentions. */
function flightOfMosaic(name: string, otherNames: string[], candidates: Candidate[]): Destination {
  const sensor = sensorIn(name) ?? (/ortho|орто/i.test(name) ? 'camera' : undefined);
  const mayBeIts = candidates.filter(
    (one) =>
      !one.sensor || mosaicSensors.some((own) => own === one.sensor && own === (sensor ?? own)),
  );
  const paired = pair(name, otherNames, mayBeIts);
  if (paired.to !== NO_FLIGHT) return paired;
  return { to: mosaicSensors.find((known) => known === sensor) ?? '' };
}

/** The image that the boxes name, or the only one that there is. This drop's mosaics come first. */
function layerOfBoxes(
  { identity, sender }: DroppedFile,
  dropped: DroppedFile[],
  layers: Layer[],
): Destination {
  const mosaics = dropped.filter(({ kind }) => kind === 'mosaic');
  const ofDrop = mosaics.map(({ key, sender }) => ({ id: key, filename: sender.file.name }));
  const stems = [identity?.image ?? '', sender.file.name].map(imageStem);
  const named = (all: typeof ofDrop): typeof ofDrop =>
    all.filter(({ filename }) => stems.includes(imageStem(filename)));
  const groups = [named(ofDrop), named(layers), ofDrop, layers];
  const at = groups.findIndex((group) => group.length > 0);
  const [first, ...others] = groups[at] ?? [];
  // Boxes whose mosaic was left out must not slip onto another.
  const isLost = mosaics.some(({ key, state }) => key === first?.id && state === 'left');
  return !first || isLost || others.length > 0
    ? { to: '' }
    : { to: first.id, by: at < 2 ? 'name' : 'only' };
}

/** The destination of each file that has one, by its key. */
export function destinationsOf(
  dropped: DroppedFile[],
  flights: Flight[],
  meantFor?: RequestedFile,
  layers: Layer[] = [],
): Map<string, Destination> {
  const files = dropped.filter(({ state }) => state !== 'left');
  const found = new Map<string, Destination>();
  const [meant, ...others] = files.filter((one) => one.kind === meantFor?.kind && !isSettled(one));
  const saidFor = (file: DroppedFile): string | undefined =>
    file.to ?? (file === meant && others.length === 0 ? meantFor?.flightId : undefined);

  const logs = files.filter(isLog);
  const taken = new Set(logs.flatMap((log) => [saidFor(log), log.flown?.flightId]));
  const free = (): Flight[] => flights.filter(({ id }) => !taken.has(id));
  const ofLogs = logs.map((log): Candidate => {
    const to = saidFor(log) ?? ownerOf(log, free());
    found.set(log.key, { to });
    taken.add(to);
    const sensor = flights.find(({ id }) => id === to)?.sensor ?? to;
    return { to: log.key, name: nameOf(log), sensor, hasResults: false };
  });
  const candidates = [
    ...ofLogs,
    ...free().map(({ id, name, sensor, resultsAt }) => {
      return { to: id, name: name ?? '', sensor, hasResults: resultsAt !== null };
    }),
  ];

  const paired = files.filter(({ kind }) => kind && kinds[kind].isPaired);
  const known = [NO_FLIGHT, ...logs.map(({ key }) => key), ...flights.map(({ id }) => id)];
  for (const file of paired) {
    const said = saidFor(file);
    const otherNames = paired.filter((other) => other !== file).map(nameOf);
    // Results whose log was left out must not slip into another flight, or into none.
    const hasLostLog = dropped.some(
      (log) => log.state === 'left' && isLog(log) && isNamesake(nameOf(file), nameOf(log)),
    );
    if (said !== undefined) found.set(file.key, { to: known.includes(said) ? said : '' });
    else found.set(file.key, hasLostLog ? { to: '' } : pair(nameOf(file), otherNames, candidates));
  }

  const mosaics = files.filter(({ kind }) => kind === 'mosaic');
  for (const file of mosaics) {
    const otherNames = mosaics.filter((other) => other !== file).map(nameOf);
    // One that the mission already has must not make a second flight unasked.
    const isKnown = layers.some(({ filename }) => filename === file.sender.file.name);
    const to = file.to ?? (mosaics.length === 1 ? meantFor?.flightId : undefined);
    if (to !== undefined)
      found.set(file.key, { to: [...known, ...mosaicSensors].includes(to) ? to : '' });
    else
      found.set(
        file.key,
        isKnown ? { to: '' } : flightOfMosaic(nameOf(file), otherNames, candidates),
      );
  }
  const images = [...mosaics.map(({ key }) => key), ...layers.map(({ id }) => id)];
  for (const file of files.filter(({ kind }) => kind === 'boxes')) {
    const { key, to } = file;
    found.set(
      key,
      to ? { to: images.includes(to) ? to : '' } : layerOfBoxes(file, dropped, layers),
    );
  }
  return found;
}

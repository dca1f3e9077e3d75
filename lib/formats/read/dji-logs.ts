import { gpsTimeS } from '@/lib/formats/fields/dates';
import type { Cell, Row, Table } from '@/lib/formats/table/row';
import { startOf, tableReader, type InputFile } from './reader';
import { linesOf, type TextFeed } from './text-feed';

const NUMBER = '(-?\\d{1,9}(?:\\.\\d{1,20})?)';
const EXPOSURE = new RegExp(
  `^ *\\d{1,9}\\s+${NUMBER}\\s+\\[(-?\\d{1,4})\\].{0,80}?\\s${NUMBER},Lat\\s+${NUMBER},Lon(?:\\s+${NUMBER},Ellh)?(?:.{0,80}\\s(\\d{1,2}),Q)?`,
);
const CUE = /^(\d\d):(\d\d):(\d\d)[,.](\d{1,3}) --> /;
const LONGEST_CUE = 2000;
const labelled = (label: string): RegExp => new RegExp(`\\b(?:${label}) ?[:( ] ?${NUMBER}`, 'i');
// Several models spell it "longtitude".
const [LAT, LON] = [labelled('latitude'), labelled('longt?itude')];
const [RELATIVE, ABSOLUTE] = [labelled('rel_alt|barometer|H'), labelled('abs_alt|altitude')];
const PAIR = new RegExp(`\\b(?:GPS|RTK) ?\\(${NUMBER}, ?${NUMBER}(?:, ?-?[\\d.]{1,12}(M))?`);

function isMrk(text: string): boolean {
  return /\[-?\d{1,4}\].{0,100},Lat\s.{1,30},Lon\b/.test(startOf(text));
}

function* exposureRows(feed: TextFeed): Generator<Row> {
  yield { number: 0, cells: ['lat', 'lon', 'time', 'ellipsoid height'] };
  for (const [line, number] of linesOf(feed)) {
    const [, seconds, week, lat, lon, height, quality] = EXPOSURE.exec(line) ?? [];
    // An exposure that the receiver could not time has a negative week, and a quality of 0 is no fix.
    const time = new Date(gpsTimeS(Number(week), Number(seconds)) * 1000).toJSON() ?? undefined;
    const cells = lat && quality !== '0' ? [lat, lon, time, height] : [0, 0];
    yield { number, cells: line.trim() ? cells : [] };
  }
}

/** DJI's Timestamp.MRK: one line for each photo, with its GPS time and the antenna's position. */
function mrkTable({ name, feed, encoding }: InputFile): Table {
  return { name, format: 'dji-mrk', encoding, rows: exposureRows(feed), isLog: true };
}

function isSubtitles(text: string): boolean {
  return /^\d+\s+\d\d:\d\d:\d\d[,.]\d{1,3} --> /.test(startOf(text).trimStart());
}

function cueCells(seconds: number, body: string): Cell[] {
  const [, first, second, inMetres] = PAIR.exec(body) ?? [];
  // The Matrice, which gives a unit, puts the latitude first. The others put the longitude first.
  const [pairLat, pairLon] = inMetres ? [first, second] : [second, first];
  const [lat = pairLat, lon = pairLon, ...heights] = [LAT, LON, RELATIVE, ABSOLUTE].map(
    (pattern) => pattern.exec(body)?.[1],
  );
  return [lat ?? 0, lon ?? 0, seconds, ...heights];
}

function* cueRows(feed: TextFeed): Generator<Row> {
  yield { number: 0, cells: ['lat', 'lon', 'time (s)', 'height above take-off', 'altitude'] };
  let cue: { number: number; seconds: number; body: string } | undefined;
  for (const [line, number] of linesOf(feed)) {
    const [, hours, minutes, seconds, ms] = CUE.exec(line) ?? [];
    yield { number: cue?.number ?? 0, cells: cue && ms ? cueCells(cue.seconds, cue.body) : [] };
    if (ms) {
      const wholeS = Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds);
      cue = { number, seconds: wholeS + Number(ms) / 1000, body: '' };
    } else if (line && cue && cue.body.length < LONGEST_CUE) {
      cue.body += ` ${line.slice(0, LONGEST_CUE)}`;
    }
  }
  if (cue) yield { number: cue.number, cells: cueCells(cue.seconds, cue.body) };
}

/** The subtitles of a DJI video. Their date is on the pilot's own clock, with no zone, so it is not read. */
function subtitleTable({ name, feed, encoding }: InputFile): Table {
  return { name, format: 'dji-srt', encoding, rows: cueRows(feed), isLog: true };
}

export const mrkReader = tableReader(isMrk, mrkTable);

export const subtitleReader = tableReader(isSubtitles, subtitleTable);

import { createHash } from 'node:crypto';
import { joinFixes, type TrackLines } from '@/lib/analysis/coverage/join';
import { AppError } from '@/lib/errors/app-error';
import type { Box } from '@/lib/geo/position';
import { formatId } from '@/lib/records/ids';
import type { FlightSettings, TrackFigures } from '@/lib/records/schemas/flight';
import type { Fixes } from '@/lib/records/track';
import { measureAhead, type Scope } from '@/lib/survey/coverage/plan';
import type { Surveyor } from '@/lib/survey/coverage/surveyor';
import type { FlightRow } from '@/lib/survey/permissions';
import { packLines } from './stored-track';

type ReadFigures = Pick<
  TrackFigures,
  'fixes' | 'withoutFix' | 'outside' | 'height' | 'readings' | 'timed'
>;

export interface JoinedRow {
  lines: TrackLines;
  /** The columns of `tracks` that follow from the flight's settings. */
  row: Box & { lines: Buffer; fingerprint: string; figures: TrackFigures };
}

export function requireFlightVersion(flight: FlightRow, version: number | undefined): void {
  if (version === undefined || version === flight.version) return;
  const values = { id: formatId('flight', flight.id) };
  throw new AppError('conflict', {
    key: 'coverage.flightChanged',
    values,
    details: { outdated: true },
  });
}

/** A new track and an edited flight both go through here, so they give the same. */
export async function joinTrack(
  fixes: Fixes,
  read: ReadFigures,
  { sensor, maxHeightM, maxIntervalS }: FlightSettings,
): Promise<JoinedRow> {
  const rules = { sensor, maxIntervalS, maxHeightM: read.height === 'waived' ? null : maxHeightM };
  const { lines, bounds, figures } = await joinFixes(fixes, rules);
  const packed = await packLines(lines);
  const fingerprint = createHash('sha256').update(packed).digest('base64url');
  return {
    lines,
    row: { ...bounds, lines: packed, fingerprint, figures: { ...read, ...figures } },
  };
}

/** Measures the mission as it will be once the flight has these settings, and these lines if given. */
export function measureFlightAhead(
  scope: Scope,
  { id, sensor, swathM }: Pick<FlightRow, 'id' | 'sensor' | 'swathM'>,
  joined?: JoinedRow,
): Promise<Surveyor> {
  return measureAhead(scope, (survey, surveyor) => {
    const track = joined?.row ?? survey.flights.find((flight) => flight.id === id);
    if (!track) return;
    if (joined) surveyor.addLines(joined.row.fingerprint, joined.lines);
    const others = survey.flights.filter((flight) => flight.id !== id);
    survey.flights = [...others, { ...track, id, sensor, swathM }].sort((a, b) => a.id - b.id);
  });
}

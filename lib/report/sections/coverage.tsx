import type { ReactElement, ReactNode } from 'react';
import { formatPosition } from '@/lib/geo/format';
import { centreOf } from '@/lib/geo/shape';
import type { Messages } from '@/lib/i18n/catalogues';
import { hasDeclaredScans, withoutLimit } from '@/lib/records/flight-vocabulary';
import { COARSEST_PIXEL_M } from '@/lib/records/layer-vocabulary';
import type { Flight } from '@/lib/records/schemas/flight';
import { historySentence } from '@/lib/report/history-sentence';
import { DASH } from '@/lib/report/wording';
import { CutShort, Section, Table, type SectionProps } from './parts';

interface ListingProps extends Pick<SectionProps, 'words'> {
  name: 'flights' | 'sensors' | 'gaps' | 'exclusions' | 'shrunk' | 'skipped';
  headings: (keyof Messages['coverage']['report']['headings'])[];
  note: string;
  after?: ReactNode;
  children: ReactElement[];
}

/** A section that is one table. It is left out when it has no rows. */
function Listing({ words: { t }, name, headings, note, after, children }: ListingProps): ReactNode {
  if (children.length === 0) return null;
  return (
    <Section title={t(`coverage.report.${name}.title`)} note={note} within={name !== 'flights'}>
      <Table
        label={t(`coverage.report.${name}.table`)}
        headings={headings.map((heading) => t(`coverage.report.headings.${heading}`))}
      >
        {children}
      </Table>
      {after}
    </Section>
  );
}

const INSTRUMENT_FAULTS = [
  'heldPosition',
  'invalidReading',
  'blankReading',
  'frozenReading',
  'zeroReading',
] as const;

function FlightRow({
  flight,
  words,
}: { flight: Flight } & Pick<SectionProps, 'words'>): ReactElement {
  const { t, number, time } = words;
  const {
    id,
    name,
    sensor,
    track,
    swathM,
    maxHeightM,
    resultsAt,
    detections,
    layers = [],
  } = flight;
  const hasSwath = layers.length === 0 || layers.some(({ role }) => role === 'limit');
  const noLimit = withoutLimit(flight);
  const faults = INSTRUMENT_FAULTS.flatMap((cause) => {
    const count = track?.unjoined[cause];
    return count ? t(`flights.track.causes.${cause}`, { count }) : [];
  });
  return (
    <tr>
      <th scope="row">
        {id} <small>{name}</small>
      </th>
      <td>
        {t(`console.sensors.${sensor}`)}{' '}
        {flight.unchecked && <small>{t('coverage.report.readingsUnchecked')}</small>}
        {faults.length > 0 && <small>{`${t('flights.track.lost')}: ${faults.join('; ')}`}</small>}
        {layers.map(({ id: layerId, filename, pixelM, role, waiver }) => {
          const values = { filename, cm: pixelM * 100, most: COARSEST_PIXEL_M * 100 };
          return (
            <small key={layerId}>
              {t(`flights.layers.${role}`, values)}{' '}
              {waiver && t('flights.layers.waived', { ...values, ...waiver })}{' '}
            </small>
          );
        })}
      </td>
      <td>
        {track?.startedAt
          ? time(track.startedAt)
          : track?.timed === false
            ? t('coverage.report.untimed')
            : DASH}
      </td>
      <td className="whole">
        {track ? t('flights.list.km', { km: track.lengthM / 1000 }) : t('coverage.report.noTrack')}
      </td>
      <td>{hasSwath ? number(swathM) : DASH}</td>
      <td>
        {maxHeightM !== null
          ? number(maxHeightM)
          : noLimit === 'noLimit'
            ? DASH
            : t(`flights.settings.${noLimit}`)}{' '}
        {maxHeightM !== null && track?.height === 'waived' && t('coverage.report.unchecked')}
      </td>
      <td className={resultsAt ? 'whole' : 'strong'}>
        {resultsAt
          ? t('flights.list.detections', { count: detections })
          : t('coverage.report.awaited')}
      </td>
    </tr>
  );
}

export function Flights({ report: { flights }, words }: SectionProps): ReactElement {
  const { t } = words;
  return (
    <Listing
      words={words}
      name="flights"
      note={t('coverage.report.flights.note')}
      headings={['flight', 'sensor', 'flown', 'length', 'swath', 'height', 'results']}
    >
      {flights.map((flight) => (
        <FlightRow key={flight.id} flight={flight} words={words} />
      ))}
    </Listing>
  );
}

/** What the flights covered, and all that they did not. */
export function Coverage({ report, words }: SectionProps): ReactNode {
  const { t, number, percent, time } = words;
  const { zones, gapCount, exclusions, skippedRows, shrunk, toleranceM2 } = report.coverage;
  const m2 = (value: number): string => t('coverage.m2', { m2: value });
  const declared = report.zones.filter(hasDeclaredScans).length;
  const waiting = report.zones.filter(({ scannedShare }) => scannedShare === 0).length;
  if (report.zones.length === 0 && shrunk.length + skippedRows.length === 0) return null;
  return (
    <Section title={t('report.coverage.title')}>
      {declared > 0 && <p>{t('report.coverage.declared', { count: declared })}</p>}
      {waiting > 0 && <p>{t('report.coverage.notYet', { count: waiting })}</p>}
      <Listing
        words={words}
        name="sensors"
        note={`${t('coverage.report.sensors.note')} ${t('coverage.tolerance.text', { m2: toleranceM2 })}`}
        headings={['zone', 'sensor', 'covered', 'gaps', 'unlisted']}
      >
        {zones.flatMap(({ zoneId, sensors }) =>
          sensors.map(({ sensor, share, gapCount: count, gapM2, unlistedM2 }) => (
            <tr key={zoneId + sensor}>
              <th scope="row">{zoneId}</th>
              <td>{t(`console.sensors.${sensor}`)}</td>
              <td>{percent(share)}</td>
              <td>{t('coverage.share.gaps', { count, m2: gapM2 })}</td>
              <td>{m2(unlistedM2)}</td>
            </tr>
          )),
        )}
      </Listing>
      <Listing
        words={words}
        name="gaps"
        note={t('coverage.report.gaps.note')}
        headings={['zone', 'sensor', 'area', 'middle']}
        after={
          <CutShort words={words} count={report.gaps.length} total={gapCount} file="coverage.csv" />
        }
      >
        {report.gaps.map(({ zoneId, sensor, areaM2, geometry }, index) => (
          <tr key={index}>
            <th scope="row">{zoneId}</th>
            <td>{t(`console.sensors.${sensor}`)}</td>
            <td>{m2(areaM2)}</td>
            <td>{formatPosition(centreOf(geometry), 'mgrs')}</td>
          </tr>
        ))}
      </Listing>
      <Listing
        words={words}
        name="exclusions"
        note={t('coverage.exclusion.meaning')}
        headings={['exclusion', 'zone', 'area', 'middle', 'reason']}
      >
        {exclusions.map(({ id, zoneId, areaM2, geometry, reason, createdBy }) => (
          <tr key={id}>
            <th scope="row">{id}</th>
            <td className="whole">{zoneId}</td>
            <td className="whole">{m2(areaM2)}</td>
            <td className="whole">{formatPosition(centreOf(geometry), 'mgrs')}</td>
            <td className="wide">
              {reason} <small>{createdBy}</small>
            </td>
          </tr>
        ))}
      </Listing>
      <Listing
        words={words}
        name="skipped"
        note={t('coverage.report.skipped.note')}
        headings={['file', 'flight', 'rows', 'waiver']}
      >
        {skippedRows.map(({ importId, flightId, filename, missing, waiver }) => (
          <tr key={importId}>
            <th scope="row">
              {importId} <small>{filename}</small>
            </th>
            <td className="whole">{flightId ?? DASH}</td>
            <td>{number(missing)}</td>
            <td className={waiver ? 'wide' : 'wide strong'}>
              {waiver ? waiver.reason : t('coverage.report.skipped.notWaived')}{' '}
              {waiver && <small>{`${waiver.by}, ${time(waiver.at)}`}</small>}
            </td>
          </tr>
        ))}
      </Listing>
      <Listing
        words={words}
        name="shrunk"
        note={t('coverage.report.shrunk.note')}
        headings={['when', 'change', 'reason']}
      >
        {shrunk.map((entry, index) => (
          <tr key={index}>
            <td className="whole">{time(entry.at)}</td>
            <td className="wide">{historySentence(entry, t)}</td>
            <td className="wide">
              {entry.note} <small>{entry.by}</small>
            </td>
          </tr>
        ))}
      </Listing>
    </Section>
  );
}

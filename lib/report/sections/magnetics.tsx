import type { ReactElement, ReactNode } from 'react';
import { formatPosition } from '@/lib/geo/format';
import type { AcceptedRun } from '@/lib/report/snapshot';
import { Section, Table, type SectionProps } from './parts';

const MOST_PICKS = 200;
const MOST_PATCHES = 5;

type Props = Pick<SectionProps, 'words'> & { run: AcceptedRun };

function Reach({ run, words: { t } }: Props): ReactElement {
  const { reach, figures, acceptances } = run;
  const thresholdNt = acceptances.at(-1)?.thresholdNt ?? figures.defaultThresholdNt;
  if (reach.length === 0) return <p>{t('report.magnetics.noReach')}</p>;
  const key = figures.sensorHeightM === null ? 'belowSensor' : 'belowGround';
  const moments = [...new Set(reach.map(({ momentAm2 }) => momentAm2))];
  return (
    <>
      <p className="note">{t('report.magnetics.simulated', { thresholdNt })}</p>
      {moments.map((moment) => (
        <p key={moment}>
          {reach
            .filter(({ momentAm2 }) => momentAm2 === moment)
            .map(({ foundNt, ...trial }) => {
              const found = foundNt.filter((nT) => nT >= thresholdNt).length;
              return t(`report.magnetics.${key}`, { ...trial, found });
            })
            .join('; ')}
        </p>
      ))}
    </>
  );
}

function Unsearched({ run: { unsearched }, words: { t, area } }: Props): ReactElement {
  if (unsearched.length === 0) return <p>{t('report.magnetics.noneUnsearched')}</p>;
  const values = {
    area: area(unsearched.reduce((sum, { areaM2 }) => sum + areaM2, 0)),
    count: unsearched.length,
    places: unsearched
      .slice(0, MOST_PATCHES)
      .map((patch) => `${formatPosition(patch, 'mgrs')} (${area(patch.areaM2)})`)
      .join(', '),
  };
  return <p className="strong">{t('report.magnetics.unsearched', values)}</p>;
}

function Superseded({ run: { id, superseded }, words: { t } }: Props): ReactNode {
  if (superseded.length === 0) return null;
  const headings = (['pick', 'position', 'amplitude'] as const).map((name) =>
    t(`report.magnetics.headings.${name}`),
  );
  return (
    <>
      <Table label={t('report.magnetics.superseded', { run: id })} headings={headings}>
        {superseded.slice(0, MOST_PICKS).map((pick) => (
          <tr key={pick.number}>
            <th scope="row">{pick.number}</th>
            <td className="whole">{formatPosition(pick, 'mgrs')}</td>
            <td>{t('report.magnetics.nT', { value: pick.amplitudeNt })}</td>
          </tr>
        ))}
      </Table>
      {superseded.length > MOST_PICKS && (
        <p className="warning">
          {t('report.magnetics.cutShort', { count: MOST_PICKS, total: superseded.length })}
        </p>
      )}
    </>
  );
}

function Run({ run, words }: Props): ReactElement {
  const { t, time } = words;
  const { id, flightId, method, figures, acceptances, isCurrent } = run;
  const { sensorHeightM: heightM } = figures;
  const facts = { method, noiseNt: figures.noiseNt, defaultNt: figures.defaultThresholdNt };
  return (
    <Section
      within
      title={t('report.magnetics.run', { run: id, flight: flightId })}
      note={t('report.magnetics.facts', facts)}
    >
      {heightM !== null && (
        <p>{t('report.magnetics.height', { heightM, isTyped: `${!!run.isHeightTyped}` })}</p>
      )}
      {acceptances.map(({ by, at, reason, thresholdNt, added, kept, superseded }, index) => (
        <p key={index} className="typed">
          {t('report.magnetics.accepted', {
            by,
            at: time(at),
            thresholdNt,
            count: added + kept,
            superseded,
          })}{' '}
          {reason && <strong>{t('report.magnetics.reason', { reason })}</strong>}
        </p>
      ))}
      {isCurrent ? (
        <>
          <Unsearched run={run} words={words} />
          <Reach run={run} words={words} />
        </>
      ) : (
        <p>{t('report.magnetics.replaced')}</p>
      )}
      <Superseded run={run} words={words} />
    </Section>
  );
}

/** What each processed magnetometer flight could find, and what was left out of its results. */
export function Magnetics({ report: { magneticRuns = [] }, words }: SectionProps): ReactNode {
  if (magneticRuns.length === 0) return null;
  return (
    <Section title={words.t('report.magnetics.title')}>
      <p className="strong">{words.t('report.magnetics.plastic')}</p>
      {magneticRuns.map((run) => (
        <Run key={run.id} run={run} words={words} />
      ))}
    </Section>
  );
}

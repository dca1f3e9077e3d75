import type { ReactElement } from 'react';
import { formatPosition } from '@/lib/geo/format';
import { cornersOf } from '@/lib/geo/shape';
import type { Trial } from '@/lib/records/schemas/trial';
import { DigCurve, RateBar } from '@/lib/report/trial-charts';
import { fittedFrame, HALF_WIDTH } from '@/lib/report/map/frame';
import { Marks, UncoveredGround, Zones } from '@/lib/report/map/features';
import { MapKey } from '@/lib/report/map/marks';
import { MapSheet } from '@/lib/report/map/sheet';
import {
  missCause,
  rateGroups,
  rateWords,
  supportSentence,
  trialCaveats,
  trialFigures,
} from '@/lib/report/trial-words';
import { DASH } from '@/lib/report/wording';
import { FigureTable, Section, Table, type SectionProps } from './parts';

type Props = SectionProps & { trial: Trial };

function Rates({ trial, words: { t } }: Props): ReactElement {
  const headings = (['group', 'detected', 'interval', 'scale'] as const).map((name) =>
    t(`report.trial.headings.${name}`),
  );
  return (
    <Section within title={t('report.trial.rates')} note={t('trial.groups.key')}>
      <Table label={t('report.trial.rates')} headings={headings}>
        {rateGroups(trial, t).flatMap(({ title, rows }) =>
          rows.map(({ label, rate, detail }) => {
            const { percent, count, interval } = rateWords(rate, t);
            return (
              <tr key={title + label}>
                <th scope="row" className="typed">
                  <span className="note">{title}:</span> {label} <small>{detail}</small>
                </th>
                <td className="whole">
                  <strong>{percent}</strong> · {count}
                </td>
                <td className="whole">{interval}</td>
                <td className="chart">
                  <RateBar rate={rate} />
                </td>
              </tr>
            );
          }),
        )}
      </Table>
    </Section>
  );
}

function Pictures({ trial, report: { zones, map }, words: { t } }: Props): ReactElement {
  const marks = [
    ...trial.detected.map((seed) => ({ ...seed, id: '', kind: 'detected' as const })),
    ...trial.missed.map((seed) => ({ ...seed, id: seed.ref, kind: 'missed' as const })),
  ];
  const extent = [...marks, ...zones.flatMap(({ geometry }) => cornersOf(geometry))];
  const frame = fittedFrame(extent, HALF_WIDTH, 240);
  return (
    <div className="pairs">
      <figure>
        <figcaption>{t('report.trial.map')}</figcaption>
        <MapSheet frame={frame} t={t} label={t('report.trial.map')}>
          <UncoveredGround ground={map.ground} frame={frame} />
          <Zones zones={zones} frame={frame} />
          <Marks marks={marks} frame={frame} />
        </MapSheet>
        <MapKey
          marks={(['detected', 'missed'] as const).map((kind) => [
            kind,
            t(`report.map.marks.${kind}`),
          ])}
        />
      </figure>
      <figure>
        <figcaption>{t('trial.curve.title')}</figcaption>
        <DigCurve trial={trial} t={t} />
        <p className="key">{t('trial.curve.note')}</p>
      </figure>
    </div>
  );
}

function Misses({ trial, words: { t } }: Props): ReactElement {
  const headings = (['seed', 'model', 'position', 'cause'] as const).map((name) =>
    t(`report.trial.headings.${name}`),
  );
  return (
    <Section within title={t('report.trial.misses')}>
      <Table label={t('report.trial.misses')} headings={headings}>
        {trial.missed.map((seed) => {
          const { label, detail } = missCause(seed, t);
          return (
            <tr key={seed.ref}>
              <th scope="row" className="typed">
                {seed.ref}
              </th>
              <td className="typed">
                {seed.model ?? DASH}{' '}
                {seed.depthM !== null && (
                  <small>{t('report.hazards.depth', { value: seed.depthM })}</small>
                )}
              </td>
              <td className="whole">{formatPosition(seed, 'mgrs')}</td>
              <td className="wide">
                {label} <small>{detail}</small>
              </td>
            </tr>
          );
        })}
      </Table>
    </Section>
  );
}

function Failures({ trial, words: { t, date } }: Props): ReactElement {
  const headings = (['when', 'seeds', 'found', 'done'] as const).map((name) =>
    t(`report.trial.headings.${name}`),
  );
  return (
    <Section within title={t('report.trial.failures')} note={t('report.trial.failuresNote')}>
      <Table label={t('report.trial.failures')} headings={headings}>
        {trial.failures.map(({ number, at, zoneId, seeds, resolution }) => (
          <tr key={number}>
            <td className="whole">
              {date(at)} <small>{zoneId}</small>
            </td>
            <td className="typed">{seeds.map(({ ref }) => ref).join(', ')}</td>
            <td className="typed">{resolution?.cause ?? t('report.trial.unresolved')}</td>
            <td className="typed">
              {resolution?.action ?? DASH} <small>{resolution?.by}</small>
            </td>
          </tr>
        ))}
      </Table>
    </Section>
  );
}

/** A mission whose trial is still secret reads exactly as one that has none. */
export function TrialSection({ report, words }: SectionProps): ReactElement {
  const { t } = words;
  const { trial } = report;
  if (!trial?.detectionRate)
    return (
      <Section title={t('trial.name')}>
        <p>{t('report.trial.none')}</p>
      </Section>
    );
  const props = { report, words, trial };
  return (
    <Section title={t('trial.name')} note={t('trial.method', { haloM: trial.haloM })}>
      <p className="strong">{supportSentence(trial, t)}</p>
      {trialCaveats(trial, t).map((caveat) => (
        <p key={caveat} className="remark">
          {caveat}
        </p>
      ))}
      <FigureTable
        words={words}
        label={t('report.trial.table')}
        rows={trialFigures(trial, t).map(({ label, value, detail }) => [
          label,
          value ?? DASH,
          detail,
        ])}
      />
      <Pictures {...props} />
      {rateGroups(trial, t).length > 0 && <Rates {...props} />}
      {trial.missed.length > 0 && <Misses {...props} />}
      {trial.failures.length > 0 && <Failures {...props} />}
    </Section>
  );
}

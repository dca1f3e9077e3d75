import type { ReactElement } from 'react';
import { hasDeclaredScans } from '@/lib/records/flight-vocabulary';
import { clearTerms } from '@/lib/report/clear-terms';
import { historySentence } from '@/lib/report/history-sentence';
import { shownRest } from '@/lib/report/shown-share';
import { DASH } from '@/lib/report/wording';
import { FigureTable, Section, shortened, Table, type SectionProps } from './parts';

export function SignOffs({ report: { zones }, words }: SectionProps): ReactElement {
  const { t, area, percent, time } = words;
  const headings = [
    t('mission.fields.id'),
    t('mission.fields.name'),
    t('mission.fields.status'),
    t('mission.fields.areaM2'),
    t('coverage.report.headings.covered'),
    t('mission.zone.signed'),
  ];
  if (zones.length === 0)
    return (
      <Section title={t('report.zones.title')}>
        <p>{t('report.zones.none')}</p>
      </Section>
    );
  return (
    <Section
      title={t('report.zones.title')}
      note={`${t('report.zones.threat')} ${t('console.zones.clearMeaning')}`}
    >
      <Table label={t('report.zones.table')} headings={headings}>
        {zones.map((zone) => (
          <tr key={zone.id}>
            <th scope="row">{zone.id}</th>
            <td className="typed">{zone.name}</td>
            <td className={zone.status === 'THREAT' ? 'strong hazard' : undefined}>
              {t(`console.status.${zone.status}`)}{' '}
              {zone.status === 'CLEAR' && <small>{clearTerms(zone, t)}</small>}
            </td>
            <td className="whole">{area(zone.areaM2)}</td>
            <td>
              {percent(zone.scannedShare)}{' '}
              {hasDeclaredScans(zone) && <small>{t('console.basis.declared')}</small>}
              {zone.scannedShare === 0 && <small>{t('report.zones.notYet')}</small>}
            </td>
            <td>
              {zone.signedOffAt ? time(zone.signedOffAt) : t('report.zones.unsigned')}{' '}
              <small>{zone.signedOffBy}</small>
              {zone.signedOffAt && zone.workPending && <small>{t('report.zones.suspended')}</small>}
            </td>
          </tr>
        ))}
      </Table>
    </Section>
  );
}

/** The console's figures, each with how it is computed. */
export function Figures({ report, words }: SectionProps): ReactElement {
  const { t, number, percent } = words;
  const { threatLevel, coverageRateKm2PerHour: rate, targets } = report.summary;
  const { basis, threats } = report.mission;
  const { detectionAccuracy: accuracy } = targets;
  const figures = [
    [
      t('console.figures.threat'),
      t(`console.figures.levels.${threatLevel}`),
      t('console.figures.threatMethod'),
    ],
    [t('console.figures.active'), number(threats), t('console.figures.activeMethod')],
    [
      t('console.performance.coverage'),
      rate === null ? DASH : t('console.performance.rate', { rate }),
      t('console.performance.coverageMethod'),
      rate !== null && basis !== 'measured' && t(`console.basis.${basis}`),
    ],
    [
      t('console.performance.accuracy'),
      percent(accuracy?.value),
      t('report.figures.accuracyMethod'),
      accuracy &&
        t.markup('console.performance.interval', {
          count: accuracy.reviewed,
          low: () => percent(accuracy.low),
          high: () => percent(accuracy.high),
        }),
    ],
    [
      t('console.performance.falsePositives'),
      percent(shownRest(accuracy?.value, 1)),
      t('console.performance.falsePositivesMethod'),
    ],
  ] as const;
  return (
    <Section title={t('report.figures.title')}>
      <FigureTable words={words} label={t('report.figures.table')} rows={figures} />
    </Section>
  );
}

const terms = [
  ...(['zone', 'flight', 'covered', 'declared', 'gap', 'exclusion', 'detection'] as const),
  ...(['target', 'open', 'find', 'seed', 'signOff', 'mgrs', 'pack', 'shortened'] as const),
];

export function Definitions({ words: { t } }: SectionProps): ReactElement {
  return (
    <Section title={t('report.terms.title')}>
      <dl className="terms">
        {terms.map((term) => (
          <div key={term}>
            <dt>{t(`report.terms.${term}.name`)}</dt>
            <dd>{t(`report.terms.${term}.text`)}</dd>
          </div>
        ))}
      </dl>
    </Section>
  );
}

export function History({ report: { history }, words }: SectionProps): ReactElement | null {
  const { t, time } = words;
  const { items, hasMore } = history;
  if (items.length === 0) return null;
  const headings = (['when', 'who', 'what'] as const).map((name) => t(`report.history.${name}`));
  const order = t(hasMore ? 'report.history.cutShort' : 'report.history.note', {
    count: items.length,
  });
  return (
    <Section title={t('report.history.title')} note={order}>
      <Table label={t('report.history.table')} headings={headings}>
        {items.map((entry, index) => (
          <tr key={index}>
            <td className="whole">{time(entry.at)}</td>
            <td className="typed">{entry.by}</td>
            <td className="wide">
              {shortened(historySentence(entry, t))}{' '}
              {entry.note && <small>{shortened(entry.note)}</small>}
            </td>
          </tr>
        ))}
      </Table>
    </Section>
  );
}

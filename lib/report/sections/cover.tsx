import type { ReactElement } from 'react';
import { formatPosition } from '@/lib/geo/format';
import { hasDeclaredScans } from '@/lib/records/flight-vocabulary';
import { countOpen } from '@/lib/records/vocabulary';
import { areaLooks, inks, MapKey } from '@/lib/report/map/marks';
import { shownShare } from '@/lib/report/shown-share';
import { trialCaveats } from '@/lib/report/trial-words';
import { DASH } from '@/lib/report/wording';
import { company, markPath } from '@/lib/site/company';
import type { SectionProps } from './parts';
import { groundOf, paragraphsOf, questions } from './plain-words';

/** The trial on the first page: the figure, and under it all that qualifies it. */
function TrialResult({ report: { trial }, words: { t } }: SectionProps): ReactElement {
  const rate = trial?.firstRate;
  if (!trial || !rate) return <p>{t('report.cover.found.noTrial')}</p>;
  const unanswered = trial.failures.filter(({ resolution }) => !resolution).length;
  const caveats = [
    ...trialCaveats(trial, t),
    ...(unanswered > 0 ? [t('report.cover.found.unanswered', { count: unanswered })] : []),
    t('report.cover.found.support', { low: shownShare(rate.low, 0) }),
  ];
  const figure = t('report.cover.found.trial', {
    detected: rate.detected,
    seeds: rate.seeds,
    when: trial.foundLater.length + trial.withdrawn > 0 ? 'AT_FIRST' : 'IN_ALL',
    haloM: Math.min(trial.haloM, trial.earlierHaloM ?? Infinity),
  });
  return (
    <>
      <p>
        <strong>{figure}</strong>
      </p>
      <ul>
        {caveats.map((text) => (
          <li key={text}>{text}</li>
        ))}
      </ul>
    </>
  );
}

const BAR = { width: 690, height: 12 };

/** The zones' ground as one bar, in the maps' own patterns. */
function GroundBar({ report, words: { t, area } }: SectionProps): ReactElement {
  const { allM2, coveredM2, leftM2, excludedM2 } = groundOf(report.zones);
  const parts = (
    [
      ['covered', 0, coveredM2],
      ['gap', coveredM2, leftM2],
      ['notSurveyed', coveredM2 + leftM2, excludedM2],
    ] as const
  ).filter(([, , m2]) => m2 > 0.005);
  const scale = BAR.width / allM2;
  return (
    <figure>
      <svg aria-hidden viewBox={`0 0 ${BAR.width} ${BAR.height}`}>
        {parts.map(([look, before, m2]) => (
          <path
            key={look}
            d={`M${before * scale} 0h${m2 * scale}v${BAR.height}h${-m2 * scale}z`}
            {...areaLooks[look]}
          />
        ))}
        <rect {...BAR} fill="none" stroke={inks.edge} />
      </svg>
      <MapKey
        areas={parts.map(([look, , m2]) => [look, `${t(`report.cover.bar.${look}`)}: ${area(m2)}`])}
      />
    </figure>
  );
}

function KeyFigures({ report, words: { t, area, percent, number } }: SectionProps): ReactElement {
  const { zones, mission, hazardCounts, removedAtSeeds: count } = report;
  const { allM2, coveredM2 } = groundOf(zones);
  const open = countOpen(hazardCounts);
  const hasZones = zones.length > 0;
  const basis =
    zones.some(hasDeclaredScans) &&
    mission.basis !== 'measured' &&
    t(`console.basis.${mission.basis}`);
  const figures = [
    ['covered', percent(mission.progress), basis],
    [
      'removed',
      number(hazardCounts.removed - count),
      count > 0 && t('report.cover.figures.atSeeds', { count }),
    ],
    ['open', number(open)],
    ['notSurveyed', hasZones ? area(allM2 - coveredM2) : DASH, basis],
  ] as const;
  return (
    <dl className="key-figures">
      {figures.map(([name, value, remark]) => (
        <div key={name}>
          <dt>{t(`report.cover.figures.${name}`)}</dt>
          <dd className={name === 'open' && open > 0 ? 'hazard' : undefined}>
            {value} {remark && <small>{remark}</small>}
          </dd>
        </div>
      ))}
    </dl>
  );
}

/** The first page. It is all that many readers will read. */
export function Cover(props: SectionProps & { title: string; packNumber?: number }): ReactElement {
  const { report, words, title, packNumber } = props;
  const { t, time } = words;
  const { location, status, example } = report.mission;
  const { logo } = company.details;
  const facts = [
    [t('report.edition'), packNumber ? t('packs.name', { number: packNumber }) : t('report.live')],
    [t('report.madeAt'), time(report.madeAt)],
    [t('report.status'), t(`console.status.${status}`)],
    [t('report.centre'), formatPosition(report.mission, 'mgrs')],
  ];
  return (
    <div className="cover">
      <p className="brand">
        {logo ? (
          // eslint-disable-next-line @next/next/no-img-element -- a report is one file, read with no network
          <img src={logo.dataUri} alt="" />
        ) : (
          <svg aria-hidden viewBox="0 0 28 28">
            <path d={markPath} stroke={inks.ink} strokeWidth={3.5} />
            <circle cx={20.5} cy={14} r={4.5} fill={inks.accent} />
          </svg>
        )}
        {company.name}
        {example && <strong>{t('report.example')}</strong>}
      </p>
      <h1>
        <small>{title}</small> {location}
      </h1>
      <dl className="facts">
        {facts.map(([label, value]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      <KeyFigures {...props} />
      {report.zones.length > 0 && <GroundBar {...props} />}
      <p className="warning">
        <strong>{t('report.noCertificate')}</strong> {t('report.warning')}{' '}
        {status !== 'COMPLETE' && t('report.interimNote')}
      </p>
      {questions.map((name) => (
        <div key={name} className="answer">
          <h2>{t(`report.cover.${name}.title`)}</h2>
          <div>
            {paragraphsOf(name, props).map((text) => (
              <p key={text}>{text}</p>
            ))}
            {name === 'found' && <TrialResult {...props} />}
          </div>
        </div>
      ))}
    </div>
  );
}

import { useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { ActionBar } from '@/components/field/bottom-bar';
import { mainButton, Note, Part, Picture, Screen } from '@/components/field/controls';
import { FieldMap } from '@/components/field/map/field-map';
import { readPhoto } from '@/components/field/store/copies';
import { useStored } from '@/components/field/store/use-stored';
import type { Fix } from '@/components/field/use-fix';
import { formPlace } from '@/components/field/use-place';
import { formatPosition } from '@/lib/geo/format';
import { rangeAndBearing } from '@/lib/geo/geodesic';
import { mayBeSeveral } from '@/lib/records/finding-facts';
import { roundedSize } from '@/lib/records/measures';
import type { DigList, DigListEntry } from '@/lib/records/schemas/dig-list';
import { Answers } from './answers';
import { CopyAge } from './copy-age';
import type { Ground } from './ground';
import { GroundPicture } from './ground-picture';

interface TargetProps {
  list: DigList;
  entry: DigListEntry;
  ground: Ground;
  fix: Fix | null;
  copiedAt: number;
}

function SurveyPhoto({
  listId,
  id,
  number,
}: {
  listId: string;
  id: string;
  number: number;
}): ReactElement | null {
  const t = useTranslations('field.target');
  const bytes = useStored(['photo', listId, id], () => readPhoto(listId, id));
  if (bytes === null) return <p>{t('photoMissing', { number })}</p>;
  return bytes ? <Picture bytes={bytes} alt={t('photo', { number })} /> : null;
}

function Facts({ entry }: { entry: DigListEntry }): ReactElement {
  const t = useTranslations('field.target');
  const words = useTranslations();
  const { now, category, depthM, amplitudeNt, momentAm2 } = entry;
  const metres = (value: number): string => words('field.metres', { metres: value });
  const facts = {
    status: words(`console.status.${now.status}`),
    mgrs: formatPosition(entry, 'mgrs'),
    degrees: formatPosition(entry, 'decimal'),
    radius: metres(entry.searchRadiusM),
    now: entry.changes.some((change) => change === 'moved' || change === 'merged')
      ? `${formatPosition(now, 'mgrs')}, ${metres(now.searchRadiusM)}`
      : null,
    depth: depthM === null ? null : t('estimatedDepth', { metres: depthM }),
    amplitude: amplitudeNt == null ? null : t('nanoteslas', { value: roundedSize(amplitudeNt) }),
    moment: momentAm2 == null ? null : t('moment', { value: roundedSize(momentAm2) }),
    category: category && words(`console.categories.${category}`),
    model: entry.model,
    sensors: entry.sensors.map((sensor) => words(`console.sensors.${sensor}`)).join(', '),
  };
  return (
    <dl className="text-base">
      {(Object.keys(facts) as (keyof typeof facts)[])
        .filter((name) => facts[name])
        .map((name) => (
          <div
            key={name}
            className="flex flex-wrap justify-between gap-x-4 border-b border-ink py-1.5"
          >
            <dt>{t(`facts.${name}`)}</dt>
            <dd className="font-semibold tabular-nums">{facts[name]}</dd>
          </div>
        ))}
    </dl>
  );
}

export function TargetScreen({ list, entry, ground, fix, copiedAt }: TargetProps): ReactElement {
  const t = useTranslations('field.target');
  const words = useTranslations();
  const { targetId, changes, photoIds } = entry;
  const answers = ground.answers.get(targetId) ?? [];
  const way = fix && rangeAndBearing(fix, entry);
  return (
    <Screen title={targetId}>
      <p className="grid min-h-16 content-center">
        {way ? (
          <>
            <span className="text-4xl font-bold tabular-nums">
              {t('way', {
                metres: Math.round(way.rangeM),
                degrees: Math.round(way.bearingDeg) % 360,
              })}
            </span>{' '}
            <span className="text-base">{t('trueNorth')}</span>
          </>
        ) : (
          t('noWay')
        )}
      </p>
      {answers.some(({ stands }) => stands) && <Note tone="hazard">{t('stands')}</Note>}
      {mayBeSeveral(entry) && (
        <Note tone="hazard">
          {t('several')}. {t('searchAll')}
        </Note>
      )}
      {changes.length > 0 && (
        <Note tone="hazard">
          {t('changed', {
            changes: changes.map((change) => words(`digs.changes.${change}`)).join('; '),
          })}
        </Note>
      )}
      <Note tone="hazard">{words('field.caution')}</Note>
      <FieldMap {...{ list, ground, fix }} chosen={entry} />
      {answers.length > 0 && (
        <Part title={t('findings')}>
          <Answers answers={answers} />
        </Part>
      )}
      {entry.pictures?.map((picture) => (
        <GroundPicture key={picture.layerId} {...{ list, entry, picture }} />
      ))}
      <Facts entry={entry} />
      {photoIds.map((id, index) => (
        <SurveyPhoto key={id} listId={list.id} id={id} number={index + 1} />
      ))}
      <CopyAge listId={list.id} copiedAt={copiedAt} />
      <ActionBar>
        <a href={`#${formPlace({ listId: list.id, target: targetId })}`} className={mainButton}>
          {t(answers.length > 0 ? 'recordAnother' : 'record')}
        </a>
      </ActionBar>
    </Screen>
  );
}

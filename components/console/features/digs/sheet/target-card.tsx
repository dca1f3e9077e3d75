import type { ReactElement } from 'react';
import { PhotoImage } from '@/components/console/kit/photo-image';
import { apiAddress } from '@/lib/api/client';
import { briefly, type Surroundings } from '@/lib/formats/dig/surroundings';
import * as say from '@/lib/formats/dig/wording';
import { formatPosition } from '@/lib/geo/format';
import type { Translator } from '@/lib/i18n/catalogues';
import { NEIGHBOUR_REACH_M, outcomes, unlistedOutcomes } from '@/lib/records/dig-vocabulary';
import type { DigList } from '@/lib/records/schemas/dig-list';
import { isCircleCut, PictureMarks } from '@/lib/report/map/picture-marks';
import { CloseUp, type Plane } from './maps';
import { hazardLabel } from './spots';

/** How many of twelve columns each box takes. */
const BOXES = [
  ['type', 'col-span-3'],
  ['condition', 'col-span-2'],
  ['depth', 'col-span-2'],
  ['position', 'col-span-5'],
  ['by', 'col-span-3'],
  ['at', 'col-span-2'],
  ['note', 'col-span-7'],
] as const;

const TICK_BOX =
  'flex items-center gap-1 before:size-3.5 before:shrink-0 before:border before:border-ink';

/** What a team fills in with a pen, for a target or for an item that was on no list. */
export function Boxes({ unlisted, t }: { unlisted?: boolean; t: Translator }): ReactElement {
  return (
    <>
      <ul className="flex flex-wrap gap-x-3 gap-y-1 border-t border-edge px-2 py-1.5 font-medium">
        {(unlisted ? unlistedOutcomes : outcomes).map((outcome) => (
          <li key={outcome} className={TICK_BOX}>
            {t(`digs.outcomes.${outcome}`)}
          </li>
        ))}
        {!unlisted && (
          <li className={`${TICK_BOX} ml-auto`}>{t('digSheets.sheet.boxes.wholeRadius')}</li>
        )}
      </ul>
      <ul className="-ml-px grid grid-cols-12 text-[0.5625rem] leading-tight text-muted">
        {BOXES.map(([box, span]) => (
          <li
            key={box}
            className={`min-h-[10mm] border-t border-l border-edge px-1 py-0.5 wrap-anywhere ${span}`}
          >
            {t(`digSheets.sheet.boxes.${box}`)}
          </li>
        ))}
      </ul>
    </>
  );
}

interface TargetCardProps {
  list: DigList;
  around: Surroundings;
  plane: Plane;
  t: Translator;
}

function Nearby({ list, around, t }: TargetCardProps): ReactElement {
  const brief = briefly(around);
  const clear = [
    ...say.nearTexts(
      brief,
      t,
      (hazard) =>
        `${hazardLabel(hazard.number)}: ${say.wayText(hazard, t)}, ${say.neighbourText(hazard, t)}`,
    ),
    say.moreText([...brief.further, ...around.furtherListed], t),
  ].filter(Boolean);
  return (
    <div className="text-[0.625rem] leading-snug">
      {clear.length > 0 && (
        <>
          <b className="font-semibold text-hazard">{t('digSheets.clear.title')}</b>
          <ul className="mb-0.5 flex flex-wrap gap-x-4">
            {clear.map((text) => (
              <li key={text}>{text}</li>
            ))}
          </ul>
        </>
      )}
      {clear.length === 0 && !list.awaitsApproval && (
        <p>{t('digSheets.clear.none', { reach: NEIGHBOUR_REACH_M })}</p>
      )}
    </div>
  );
}

function GroundPictures({ list, around: { entry }, t }: TargetCardProps): ReactElement[] {
  const { targetId, searchRadiusM, changes, pictures = [], photoIds } = entry;
  const width = pictures.length + Math.min(1, photoIds.length) > 2 ? 'w-[27mm]' : 'w-[33mm]';
  return pictures.map(({ layerId, sensor, sideM }) => {
    const params = { id: list.id, targetId, layerId };
    const caption = [
      sensor ? t(`console.sensors.${sensor}`) : t('digs.picture.noSensor'),
      list.example && t('digs.picture.invented'),
      changes.includes('moved') && t('digs.picture.asIssued'),
      isCircleCut(sideM, searchRadiusM) && t('digs.picture.circleCut'),
    ];
    return (
      <figure key={layerId} className={`${width} shrink-0 text-[0.5625rem] leading-tight`}>
        <div className="relative aspect-square overflow-hidden border border-edge">
          {/* eslint-disable-next-line @next/next/no-img-element -- Next's optimiser would cache a private picture. */}
          <img
            src={apiAddress('GET /dig-lists/{id}/targets/{targetId}/pictures/{layerId}', {
              params,
            })}
            alt={t('digs.picture.alt', { id: targetId, side: sideM })}
            fetchPriority="low"
            className="size-full"
          />
          <PictureMarks
            {...{ sideM, searchRadiusM }}
            north={t('digs.picture.north')}
            metres={(value) => t('targets.metres', { value })}
          />
        </div>
        <figcaption className="pt-0.5 text-muted">{caption.filter(Boolean).join(' · ')}</figcaption>
      </figure>
    );
  });
}

export function TargetCard(props: TargetCardProps): ReactElement {
  const { list, around, plane, t } = props;
  const { entry } = around;
  const [photoId] = entry.photoIds;
  const hasPictures = entry.pictures !== undefined;
  const depth = say.depthOf(entry);
  const size = (name: 'amplitudeNt' | 'momentAm2'): string => {
    const value = say.sizeOf(entry, name);
    return value === undefined ? '' : t(`targets.measures.values.${name}`, { value });
  };
  const reported = entry.findings.filter(({ state }) => state !== 'corrected');
  const facts = [
    ['radius', t('digSheets.sheet.metres', { value: say.radiusOf(entry) })],
    ['depth', depth === undefined ? '' : t('digSheets.sheet.estimatedDepth', { value: depth })],
    ['amplitude', size('amplitudeNt')],
    ['moment', size('momentAm2')],
    ['sensors', say.sensorsOf(entry, t)],
    ['type', say.typeOf(entry, t)],
    ['answered', reported.map(({ outcome }) => t(`digs.outcomes.${outcome}`)).join(', ')],
  ] as const;

  return (
    <section className="mt-[3mm] break-inside-avoid border border-ink">
      <div className="flex flex-wrap gap-2 p-2">
        <div className="grid min-w-0 flex-1 basis-48 content-start gap-1">
          <div className="flex flex-wrap items-baseline gap-x-3 tabular-nums">
            <h2 className="text-lg leading-tight font-bold">{entry.targetId}</h2>
            <p className="text-sm font-semibold">{formatPosition(entry, 'mgrs')}</p>
            <p>{formatPosition(entry, 'decimal')}</p>
          </div>
          {say.warningsOf(entry, list, t).map((warning) => (
            <p
              key={warning}
              className="justify-self-start border-2 border-hazard px-1.5 font-semibold"
            >
              {warning}
            </p>
          ))}
          <dl className="flex flex-wrap gap-x-4">
            {facts
              .filter(([name, value]) => value || name === 'depth')
              .map(([name, value]) => (
                <div key={name} className="min-w-0">
                  <dt className="text-[0.5625rem] text-muted">{t(`digSheets.sheet.${name}`)}</dt>
                  <dd className="font-semibold wrap-anywhere">
                    {value || t('digSheets.sheet.unknown')}
                  </dd>
                </div>
              ))}
          </dl>
          {!hasPictures && <Nearby {...props} />}
        </div>
        <GroundPictures {...props} />
        {photoId && (
          <PhotoImage
            id={photoId}
            size="thumbnail"
            alt={t('digSheets.sheet.photo', { id: entry.targetId })}
            className={`${hasPictures ? 'size-[27mm]' : 'size-[37mm]'} shrink-0 border border-edge object-contain`}
          />
        )}
        <CloseUp {...{ around, plane, t }} />
        {/* Beside pictures, the text has too narrow a column for this. */}
        {hasPictures && (
          <div className="-my-1 basis-full">
            <Nearby {...props} />
          </div>
        )}
      </div>
      <Boxes t={t} />
    </section>
  );
}

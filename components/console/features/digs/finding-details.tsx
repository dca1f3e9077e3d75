import { useTranslations } from 'next-intl';
import { useState, type ReactElement } from 'react';
import { Coordinates, Time } from '@/components/console/kit/values';
import { Facts } from '@/components/console/workspace/inspector';
import { useSavePhoto } from '@/components/console/workspace/photos';
import { Dialog } from '@/components/ui/dialog';
import { Notice } from '@/components/ui/notice';
import { apiAddress } from '@/lib/api/client';
import { placeOf } from '@/lib/records/finding-facts';
import type { Finding } from '@/lib/records/schemas/finding';
import { OutcomeBadge } from './badges';

export function useAddPhotos(): (finding: Finding, files: File[]) => void {
  const savePhoto = useSavePhoto();
  return ({ id, missionId, targetId }, files) => {
    // A file field in which nothing was chosen gives one file with no name.
    for (const file of files.filter(({ name }) => name)) {
      savePhoto(file, { missionId, id: targetId }, (api, { body, upload }) =>
        api('POST /findings/{id}/photos', { params: { id }, query: { upload }, body }),
      );
    }
  };
}

/** A finding's photos as thumbnails, each of which enlarges when pressed. */
function FindingPhotos({
  finding: { id, targetId, photos },
}: {
  finding: Finding;
}): ReactElement | null {
  const t = useTranslations('digStage.finding');
  const [enlarged, setEnlarged] = useState<string>();
  if (photos.length === 0) return null;

  const name = (photo: string): string =>
    t('photo', { number: photos.indexOf(photo) + 1, id: targetId });
  const image = (photo: string, className: string, size?: 'thumbnail'): ReactElement => (
    // eslint-disable-next-line @next/next/no-img-element -- Next's optimiser would cache a private photo.
    <img
      src={apiAddress('GET /findings/{id}/photos/{photo}', {
        params: { id, photo },
        query: { size },
      })}
      alt={name(photo)}
      loading="lazy"
      className={className}
    />
  );
  return (
    <div className="flex flex-wrap gap-2">
      {photos.map((photo) => (
        <button
          key={photo}
          type="button"
          onClick={() => setEnlarged(photo)}
          className="size-18 cursor-zoom-in overflow-hidden rounded-sm border border-line bg-ground"
        >
          {image(photo, 'size-full object-cover', 'thumbnail')}
        </button>
      ))}
      {enlarged && (
        <Dialog wide title={name(enlarged)} onClose={() => setEnlarged(undefined)}>
          {image(enlarged, 'mx-auto max-h-[75dvh] object-contain')}
        </Dialog>
      )}
    </div>
  );
}

/** A finding's outcome and state, with who and when. */
export function FindingHeading({ finding }: { finding: Finding }): ReactElement {
  const t = useTranslations();
  const { stands, state, by, at, listId } = finding;
  return (
    <div className="grid gap-1">
      <p className="flex flex-wrap items-center justify-between gap-x-2">
        <OutcomeBadge finding={finding} />{' '}
        <span className={stands ? 'font-medium text-hazard' : 'text-muted'}>
          {t(stands ? 'digStage.finding.stands' : `digs.states.${state}`)}
        </span>
      </p>
      <p className="text-xs wrap-anywhere text-muted">
        <Time value={at} /> · {by} {listId && `· ${listId}`}
      </p>
    </div>
  );
}

/** All that a finding says, and why it waits if it does. */
export function FindingDetails({ finding }: { finding: Finding }): ReactElement {
  const t = useTranslations();
  const { category, condition, depthM, distanceM, holds, decision, reason, note } = finding;
  const place = placeOf(finding);
  const metres = (value: number | null): string | null =>
    value === null ? null : t('digStage.metres', { value });
  return (
    <>
      <FindingHeading finding={finding} />
      {finding.state === 'queued' && (
        <Notice tone="caution">{holds.map((hold) => t(`digs.holds.${hold}`)).join(' ')}</Notice>
      )}
      <FindingPhotos finding={finding} />
      <Facts
        facts={[
          [t('mission.fields.category'), category && t(`console.categories.${category}`)],
          [t('digStage.fields.model'), finding.model],
          [t('digStage.fields.condition'), condition && t(`digs.conditions.${condition}`)],
          [t('mission.fields.depthM'), metres(depthM)],
          [t('digStage.fields.position'), place ? <Coordinates position={place} /> : null],
          [t('digStage.finding.distance'), metres(distanceM)],
        ]}
      />
      {finding.sentBy !== finding.by && (
        <p className="text-xs wrap-anywhere text-muted">
          {t('digStage.finding.sentBy')}: {finding.sentBy}
        </p>
      )}
      {finding.wholeRadius && <p>{t('digStage.fields.wholeRadius')}</p>}
      {finding.removes && <p>{t('digStage.finding.removes')}</p>}
      {note && <p className="wrap-anywhere whitespace-pre-wrap italic">{note}</p>}
      {finding.unread && (
        <p className="wrap-anywhere whitespace-pre-wrap">
          {t('digStage.finding.unread', { members: finding.unread })}
        </p>
      )}
      {reason && <p className="wrap-anywhere">{t('digStage.finding.corrects', { reason })}</p>}
      {decision && (
        <p className="wrap-anywhere">
          {t(`digStage.finding.decided.${decision.decision}`, decision)}{' '}
          <span className="text-xs text-muted">
            <Time value={decision.at} />
          </span>
        </p>
      )}
    </>
  );
}

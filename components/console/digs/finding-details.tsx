import { useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { Facts } from '@/components/console/mission/frame/inspector';
import { Coordinates, Time } from '@/components/console/values';
import { Notice } from '@/components/ui/notice';
import { placeOf } from '@/lib/records/finding-facts';
import type { Finding } from '@/lib/records/schemas/finding';
import { OutcomeBadge } from './badges';
import { FindingPhotos } from './finding-photos';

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

'use client';

import { useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { useApiQuery } from '@/components/console/kit/data/use-api-query';
import { SecondStep } from '@/components/console/kit/forms/second-step';
import { Status } from '@/components/console/kit/status';
import { useWorkspace, type ShownTarget } from '@/components/console/workspace/context';
import { Facts, Section } from '@/components/console/workspace/inspector';
import { Dialog } from '@/components/ui/dialog';
import { Select } from '@/components/ui/field';
import { Notice } from '@/components/ui/notice';
import type { Position } from '@/lib/geo/position';
import type { FindingDecision } from '@/lib/records/dig-vocabulary';
import { homeOf, placeOf } from '@/lib/records/finding-facts';
import type { DigListSummary } from '@/lib/records/schemas/dig-list';
import type { Finding } from '@/lib/records/schemas/finding';
import { FindingDetails, FindingHeading } from './finding-details';
import { FindingForm } from './finding-form';

interface RecordDialogProps {
  target: ShownTarget;
  findings: Finding[];
  /** The lists that hold the target, newest first. */
  lists?: DigListSummary[];
  corrects?: Finding;
  onClose: () => void;
}

/** Records a finding at a target, or one that takes the place of a mistaken finding. */
export function RecordDialog({
  target,
  findings,
  lists = [],
  corrects,
  onClose,
}: RecordDialogProps): ReactElement {
  const t = useTranslations();
  const from = useWorkspace().address.get('list');
  const title = corrects
    ? t('digStage.record.correctTitle', {
        id: target.id,
        outcome: t(`digs.outcomes.${corrects.outcome}`),
      })
    : t('digStage.record.title', { id: target.id });
  return (
    <Dialog title={title} onClose={onClose}>
      <FindingForm
        title={title}
        submitLabel={t('digStage.record.submit')}
        target={target}
        earlier={findings.filter((each) => homeOf(each) === target.id)}
        corrects={corrects}
        position={corrects && placeOf(corrects)}
        onClose={onClose}
      >
        {/* The target that was made for a missed item is on no list. */}
        {corrects && corrects.itemTargetId !== target.id && (
          <input type="hidden" name="listId" value={corrects.listId ?? ''} />
        )}
        {lists.length > 1 && (
          <Select name="listId" label={t('digStage.fields.list')} defaultValue={from}>
            {lists.map(({ id, name }) => (
              <option key={id} value={id}>
                {id} {name}
              </option>
            ))}
          </Select>
        )}
      </FindingForm>
    </Dialog>
  );
}

/** Reports an item that was on no list, and then shows the target that was made for it. */
export function UnlistedDialog({
  position,
  onClose,
}: {
  position?: Position;
  onClose: () => void;
}): ReactElement {
  const t = useTranslations('digStage.record');
  const { choose } = useWorkspace();
  return (
    <Dialog title={t('unlistedTitle')} onClose={onClose}>
      <p className="mb-4 text-sm text-muted">{t('unlistedText')}</p>
      <FindingForm
        title={t('unlistedTitle')}
        submitLabel={t('submit')}
        position={position}
        onSaved={({ targetId }) => choose(targetId)}
        onClose={onClose}
      />
    </Dialog>
  );
}

/** Whether a seed was planted where a `seed` finding was made. Mount it for admins alone. */
function SeedMatch({ findingId }: { findingId: string }): ReactElement {
  const t = useTranslations('trial.match');
  const { data, error } = useApiQuery('GET /findings/{id}/seed', { params: { id: findingId } });
  if (!data) return <Notice tone={error ? 'fault' : 'accent'}>{error ?? t('loading')}</Notice>;
  const { seed, radiusM } = data;
  if (!seed) return <Notice tone="caution">{t('none', { radiusM })}</Notice>;
  const ref = seed.model ? `${seed.ref} (${seed.model})` : seed.ref;
  return (
    <Notice tone={seed.alsoClaimed ? 'caution' : 'accent'}>
      {t('planted', { ref, distanceM: seed.distanceM })} {seed.alsoClaimed && t('alsoClaimed')}
    </Notice>
  );
}

/** No decision closes live ordnance, so all that an operator can say is that it has been seen. */
export function stepOf({ outcome }: Finding, decision: FindingDecision): FindingDecision | 'seen' {
  return outcome === 'ordnance' || outcome === 'inaccessible' ? 'seen' : decision;
}

interface DecisionDialogProps {
  decision: FindingDecision;
  finding: Finding;
  target: ShownTarget;
  /** The target's other findings. */
  others: Finding[];
  onClose: () => void;
}

/** Decides on a finding that waits, with all that bears on the decision in view. */
export function DecisionDialog({
  decision,
  finding,
  target,
  others,
  onClose,
}: DecisionDialogProps): ReactElement {
  const t = useTranslations();
  const { id, outcome } = finding;
  const step = stepOf(finding, decision);
  const label = t(`digStage.decide.steps.${step}`);
  const closesHazard = step === 'accept' && target.status === 'CONFIRMED';
  return (
    <SecondStep
      title={`${label} · ${target.id} · ${t(`digs.outcomes.${outcome}`)}`}
      submitLabel={label}
      needsReason
      seen={target.version}
      onClose={onClose}
      onSubmit={(api, note, version) =>
        api('POST /findings/{id}/decision', { params: { id }, body: { decision, note, version } })
      }
    >
      <FindingDetails finding={finding} />
      {outcome === 'seed' && <SeedMatch findingId={id} />}
      <Facts
        facts={[
          [t('digStage.decide.targetNow'), <Status key="status" status={target.status} />],
          [t('targets.searchRadius'), t('targets.metres', { value: target.searchRadiusM })],
        ]}
      />
      {others.length > 0 && (
        <Section title={t('digStage.decide.others')}>
          {others.map((other) => (
            <FindingHeading key={other.id} finding={other} />
          ))}
        </Section>
      )}
      <p>{t(`digStage.decide.meanings.${step}`, { outcome })}</p>
      {closesHazard && <Notice tone="caution">{t('digStage.decide.closesHazard')}</Notice>}
    </SecondStep>
  );
}

import { useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { Facts, Part } from '@/components/console/mission/frame/inspector';
import type { ShownTarget } from '@/components/console/mission/listing/use-page';
import { SecondStep } from '@/components/console/review/second-step';
import { Status } from '@/components/console/status';
import { SeedMatch } from '@/components/console/trial/seed-match';
import { Notice } from '@/components/ui/notice';
import type { FindingDecision } from '@/lib/records/dig-vocabulary';
import type { Finding } from '@/lib/records/schemas/finding';
import { FindingDetails, FindingHeading } from './finding-details';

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
        <Part title={t('digStage.decide.others')}>
          {others.map((other) => (
            <FindingHeading key={other.id} finding={other} />
          ))}
        </Part>
      )}
      <p>{t(`digStage.decide.meanings.${step}`, { outcome })}</p>
      {closesHazard && <Notice tone="caution">{t('digStage.decide.closesHazard')}</Notice>}
    </SecondStep>
  );
}

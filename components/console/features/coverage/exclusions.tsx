import { Ban } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useState, type ReactElement } from 'react';
import { FormDialog } from '@/components/console/kit/forms/dialogs';
import { CornersInput, useReadCorners } from '@/components/console/kit/forms/fields';
import { SecondStepButton } from '@/components/console/kit/forms/second-step';
import { Time } from '@/components/console/kit/values';
import { useCoverage, useWorkspace } from '@/components/console/workspace/context';
import { Facts, Inspector, MissingRecord, Section } from '@/components/console/workspace/inspector';
import { ChoiceRow, RecordLink } from '@/components/console/workspace/navigation';
import { Badge } from '@/components/ui/badge';
import { Input } from '@/components/ui/field';
import { Notice } from '@/components/ui/notice';
import type { Position } from '@/lib/geo/position';
import type { Shape } from '@/lib/geo/shape';
import type { Exclusion } from '@/lib/records/schemas/coverage';
import { textLimits } from '@/lib/records/vocabulary';

export function ExclusionRows({ exclusions }: { exclusions: Exclusion[] }): ReactElement {
  const t = useTranslations('coverage');
  return (
    <ul aria-label={t('exclusion.list')} className="border-t border-line">
      {exclusions.map(({ id, reason, areaM2 }) => (
        <ChoiceRow key={id} id={id}>
          <span className="truncate">
            <span className="font-medium text-accent">{id}</span> {reason}
          </span>{' '}
          <span className="font-medium">{t('m2', { m2: areaM2 })}</span>
        </ChoiceRow>
      ))}
    </ul>
  );
}

interface ExclusionDialogProps {
  zoneId: string;
  /** The gap to exclude as it is. Without it, the form asks for corners. */
  gap?: { geometry: Shape; areaM2: number };
  /** Those clicked on the map. */
  corners?: Position[];
  onClose: () => void;
}

export function ExclusionDialog({
  zoneId,
  gap: current,
  corners = [],
  onClose,
}: ExclusionDialogProps): ReactElement {
  const t = useTranslations('coverage.exclusion');
  const { choose } = useWorkspace();
  const readCorners = useReadCorners();
  // A new track may give the rank to another gap, and what is excluded must be what was seen.
  const [gap] = useState(current);
  return (
    <FormDialog
      title={`${gap ? t('ofGap', { m2: gap.areaM2 }) : t('add')} · ${zoneId}`}
      submitLabel={t('submit')}
      onClose={onClose}
      notFromDraft={corners.length > 0 ? ['corners'] : []}
      onSubmit={async (api, value) => {
        const geometry = gap?.geometry ?? readCorners(value('corners'));
        const { id } = await api('POST /zones/{id}/exclusions', {
          params: { id: zoneId },
          body: { geometry, reason: value('reason') },
        });
        choose(id, { replace: gap !== undefined });
      }}
    >
      <p>{t('meaning')}</p>
      <Input
        name="reason"
        label={t('reason')}
        hint={t('reasonHint')}
        required
        maxLength={textLimits.notes}
      />
      {!gap && <CornersInput initial={corners} />}
    </FormDialog>
  );
}

export function ExclusionInspector({ id }: { id: string }): ReactElement {
  const t = useTranslations('coverage');
  const gone = useTranslations('console.saves')('gone');
  const { canChange, choose } = useWorkspace();
  const { data, error } = useCoverage();
  const exclusion = data?.exclusions.find((other) => other.id === id);
  if (!exclusion) return <MissingRecord id={id} error={data ? gone : error} />;

  const { zoneId, areaM2, reason, createdAt, createdBy } = exclusion;
  const withdraw = (
    <SecondStepButton
      className="col-span-full"
      label={t('exclusion.withdraw')}
      subject={id}
      needsReason
      seen={id}
      onSubmit={async (api, note) => {
        const params = { id: zoneId, exclusionId: id };
        await api('DELETE /zones/{id}/exclusions/{exclusionId}', { params, body: { note } });
        choose(undefined, { replace: true });
      }}
    >
      <p>{t('exclusion.withdrawText')}</p>
    </SecondStepButton>
  );
  return (
    <Inspector
      title={id}
      status={<Badge icon={<Ban aria-hidden />}>{t('map.notSurveyed')}</Badge>}
      actions={canChange && withdraw}
    >
      <Section title={t('exclusion.reason')}>
        <p className="wrap-anywhere whitespace-pre-wrap">{reason}</p>
      </Section>
      <Facts
        facts={[
          [t('exclusion.area'), t('m2', { m2: areaM2 })],
          [t('gap.zone'), <RecordLink key="zone" id={zoneId} />],
          [t('exclusion.by'), createdBy],
          [t('exclusion.at'), <Time key="at" value={createdAt} />],
        ]}
      />
      <Notice>{t('exclusion.meaning')}</Notice>
    </Inspector>
  );
}

import { useTranslations } from 'next-intl';
import { useState, type ReactElement } from 'react';
import { useApiQuery } from '@/components/console/kit/data/use-api-query';
import { FormDialog } from '@/components/console/kit/forms/dialogs';
import type { ShownTarget } from '@/components/console/workspace/context';
import { Choice, Choices, Input } from '@/components/ui/field';
import { eastNorthM, widened } from '@/lib/geo/offset';
import { boxAround } from '@/lib/geo/position';
import { MERGE_REACH_M, textLimits } from '@/lib/records/vocabulary';
import { DetectionSummary } from './evidence';

const NEAREST = 8;

interface DialogProps {
  target: ShownTarget;
  onClose: () => void;
}

function NoteField(): ReactElement {
  const t = useTranslations('mission.review');
  return <Input name="note" label={t('note')} maxLength={textLimits.notes} />;
}

export function MergeDialog({ target, onClose }: DialogProps): ReactElement {
  const t = useTranslations('targets.merge');
  const statusName = useTranslations('console.status');
  const { id, missionId, version } = target;
  const reachM = Math.max(MERGE_REACH_M, target.searchRadiusM);
  const [box] = useState(widened(boxAround([target]), reachM));
  const { data, error } = useApiQuery('GET /missions/{id}/target-map', {
    params: { id: missionId },
    query: box,
  });
  const near = (data?.points ?? [])
    .map((point) => ({ ...point, awayM: Math.hypot(...Object.values(eastNorthM(target, point))) }))
    .filter((point) => point.id !== id && point.awayM <= reachM)
    .sort((a, b) => a.awayM - b.awayM)
    .slice(0, NEAREST);

  return (
    <FormDialog
      title={t('title', { id })}
      submitLabel={t('submit')}
      onClose={onClose}
      onSubmit={(api, value, form) => {
        const targets = near
          .filter((point) => form.has(point.id))
          .map((point) => ({ id: point.id, version: point.version }));
        if (targets.length === 0) throw new Error(t('tickOne'));
        const body = { targets, version, note: value('note') };
        return api('POST /targets/{id}/merge', { params: { id }, body });
      }}
    >
      <p>{t('meaning', { id })}</p>
      {near.length === 0 ? (
        <p className="text-muted">{error ?? t(data ? 'none' : 'loading', { reachM })}</p>
      ) : (
        <Choices legend={t('which')}>
          {near.map(({ id: other, awayM, status, sensors }) => (
            <Choice key={other} name={other}>
              {t('option', { id: other, awayM, status: statusName(status), sensors })}
            </Choice>
          ))}
        </Choices>
      )}
      <NoteField />
    </FormDialog>
  );
}

export function SplitDialog({ target, onClose }: DialogProps): ReactElement {
  const t = useTranslations('targets.split');
  const { id, version } = target;
  return (
    <FormDialog
      title={t('title', { id })}
      submitLabel={t('submit')}
      onClose={onClose}
      onSubmit={(api, value, form) => {
        const detections = target.detections
          .map((each) => each.id)
          .filter((each) => form.has(each));
        if (detections.length === 0) throw new Error(t('tickOne'));
        const body = { detections, version, note: value('note') };
        return api('POST /targets/{id}/split', { params: { id }, body });
      }}
    >
      <p>{t('meaning')}</p>
      <Choices legend={t('which')}>
        {target.detections.map((detection, index) => (
          <Choice key={detection.id} name={detection.id}>
            {index + 1}. {detection.id} · <DetectionSummary detection={detection} />
          </Choice>
        ))}
      </Choices>
      <NoteField />
    </FormDialog>
  );
}

import { useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { SecondStepButton } from '@/components/console/kit/forms/second-step';
import { useWorkspace } from '@/components/console/workspace/context';
import { Notice } from '@/components/ui/notice';
import { COARSEST_PIXEL_M } from '@/lib/records/layer-vocabulary';
import type { FlightLayer } from '@/lib/records/schemas/flight';

/** What a layer means for the ground that its flight covered, and the way to accept coarse pixels. */
export function FlightLayerNotice({ layer }: { layer: FlightLayer }): ReactElement {
  const t = useTranslations('flights.layers');
  const { canChange } = useWorkspace();
  const { id, filename, role, waiver } = layer;
  const values = { filename, cm: layer.pixelM * 100, most: COARSEST_PIXEL_M * 100 };
  return (
    <Notice tone={role === 'coarse' ? 'caution' : undefined}>
      <p className="wrap-anywhere">{t(role, values)}</p>
      {waiver && <p className="wrap-anywhere">{t('waived', { ...values, ...waiver })}</p>}
      {canChange && role === 'coarse' && (
        <SecondStepButton
          className="mt-2"
          label={t('waive')}
          subject={id}
          needsReason
          seen={id}
          onSubmit={(api, reason) =>
            api('POST /layers/{id}/waiver', { params: { id }, body: { reason } })
          }
        >
          <p className="wrap-anywhere">{t('waiveText', values)}</p>
        </SecondStepButton>
      )}
    </Notice>
  );
}

import { useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { KeptFileList, useKeptFiles } from '@/components/console/kit/files/kept-files';
import { SecondStepButton } from '@/components/console/kit/forms/second-step';
import { ScaleKey } from '@/components/console/kit/layer-names';
import { Time } from '@/components/console/kit/values';
import { useLayers, useWorkspace } from '@/components/console/workspace/context';
import { Facts, Inspector, MissingRecord, Section } from '@/components/console/workspace/inspector';
import { RecordLink } from '@/components/console/workspace/navigation';
import { Input } from '@/components/ui/field';
import { FaultNotice } from '@/components/ui/notice';
import { MAX_TILE_ZOOM } from '@/lib/records/layer-vocabulary';
import type { Layer } from '@/lib/records/schemas/layer';
import { LayerControls } from './layer-controls';
import { useLayerStack } from './provider';
import { tileAddress } from './tile-address';

function Original({ layer }: { layer: Layer }): ReactElement {
  const t = useTranslations('layers');
  const { files, error } = useKeptFiles(layer.missionId);
  const own = files.filter(
    ({ kind, filename, flightId }) =>
      kind === 'layer' && filename === layer.filename && flightId === layer.flightId,
  );
  return (
    <Section title={t('original')}>
      <FaultNotice error={error} />
      <KeptFileList files={own} />
    </Section>
  );
}

export function LayerInspector({ id }: { id: string }): ReactElement {
  const t = useTranslations('layers');
  const gone = useTranslations('console.saves')('gone');
  const { canChange, choose } = useWorkspace();
  const { data, error } = useLayers();
  const layer = useLayerStack().stack.find((one) => one.id === id);
  if (!layer) return <MissingRecord id={id} error={data ? gone : error} />;
  const { state, flightId, width, height, scale } = layer;

  return (
    <Inspector
      title={id}
      status={<span className="text-xs text-muted">{t(`states.${state}`)}</span>}
    >
      <p className="font-medium wrap-anywhere">{layer.filename}</p>
      <LayerControls layer={layer} />
      {scale && <ScaleKey scale={scale} />}
      <Facts
        facts={[
          [t('facts.flight'), flightId ? <RecordLink id={flightId} /> : t('noFlight')],
          [t('facts.kind'), t(`kinds.${layer.isAnomalyMap ? 'anomaly' : layer.kind}`)],
          [t('facts.pixel'), t('pixel', { cm: layer.pixelM * 100 })],
          [t('facts.size'), t('size', { width, height })],
          [t('facts.crs'), layer.crs],
          [t('facts.added'), <Time key="added" value={layer.createdAt} />],
        ]}
      />
      {state === 'READY' && canChange && <Original layer={layer} />}
      {state === 'READY' && (
        <Input
          readOnly
          label={t('qgis')}
          hint={t('qgisHint', { zoom: MAX_TILE_ZOOM })}
          value={window.location.origin + tileAddress(id)}
          onFocus={({ target }) => target.select()}
        />
      )}
      {canChange && (
        <SecondStepButton
          label={t('delete')}
          subject={id}
          seen={id}
          onSubmit={async (api, note) => {
            await api('DELETE /layers/{id}', { params: { id }, body: { note } });
            choose(undefined);
          }}
        >
          <p className="wrap-anywhere">{t('deleteMeaning', { filename: layer.filename })}</p>
        </SecondStepButton>
      )}
    </Inspector>
  );
}

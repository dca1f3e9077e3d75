import { ScanSearch } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { ScaleKey, useLayerName } from '@/components/console/kit/layer-names';
import { useWorkspace, type Sketch } from '@/components/console/workspace/context';
import type { Feature } from '@/components/console/workspace/feature';
import { MapTool } from '@/components/console/workspace/map-panel';
import { MarkDialog } from '@/components/console/workspace/mark-dialog';
import { boxHolds } from '@/lib/geo/position';
import { LayersMenu } from './layer-controls';
import { LayerInspector } from './layer-inspector';
import { LayersProvider, useLayerStack } from './provider';

function MarkTool(): ReactElement | null {
  const t = useTranslations('layers.mark');
  const { draw, choose } = useWorkspace();
  const { drawn } = useLayerStack();
  if (drawn.length === 0) return null;

  const dialog: Sketch['dialog'] = ([position], close) => {
    const under = drawn.filter(({ bounds }) => position && boxHolds(bounds, position));
    return (
      <MarkDialog
        layers={under.length > 0 ? under : drawn}
        position={position}
        onMarked={({ targetId }) => choose(targetId)}
        onClose={close}
      />
    );
  };
  return (
    <MapTool icon={ScanSearch} onClick={() => draw({ shape: 'point', dialog })}>
      {t('start')}
    </MapTool>
  );
}

function BandKeys(): ReactElement {
  const nameOf = useLayerName();
  return (
    <>
      {useLayerStack().drawn.map(
        (layer) =>
          layer.scale && (
            <p key={layer.id} className="mt-1 flex flex-wrap gap-x-3 text-[0.6875rem] text-muted">
              {nameOf(layer)} <ScaleKey scale={layer.scale} />
            </p>
          ),
      )}
    </>
  );
}

export const layersFeature: Feature = {
  Provider: LayersProvider,
  layers: [{ load: async () => (await import('./mosaics')).Mosaics }],
  inspectors: { LY: LayerInspector },
  slots: { tools: MarkTool, layerSwitches: LayersMenu, layerKeys: BandKeys },
};

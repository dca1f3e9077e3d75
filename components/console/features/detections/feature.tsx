import { Crosshair } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { useWorkspace, type Sketch } from '@/components/console/workspace/context';
import type { Feature } from '@/components/console/workspace/feature';
import { MapTool } from '@/components/console/workspace/map-panel';
import { DetectionDialog } from './detection-dialog';
import { DetectionInspector, DetectionsList, DetectionsProvider } from './detections';

function AddDetectionTool(): ReactElement {
  const t = useTranslations('mission.map');
  const { draw } = useWorkspace();
  const dialog: Sketch['dialog'] = ([position], close) => (
    <DetectionDialog position={position} onClose={close} />
  );
  return (
    <MapTool icon={Crosshair} onClick={() => draw({ shape: 'point', dialog })}>
      {t('addDetection')}
    </MapTool>
  );
}

/** Detections are evidence. They take no verdict, and lead to the target that does. */
export const detectionsFeature: Feature = {
  Provider: DetectionsProvider,
  lists: { detections: { List: DetectionsList, hasFilters: true } },
  layers: [{ load: async () => (await import('./detection-layer')).DetectionLayer }],
  inspectors: { D: DetectionInspector },
  slots: { tools: AddDetectionTool },
};

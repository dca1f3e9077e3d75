'use client';

import { Crosshair, Maximize, Pentagon } from 'lucide-react';
import { useTranslations } from 'next-intl';
import dynamic from 'next/dynamic';
import { useRef, useState, type ReactElement } from 'react';
import { MapLegend } from '@/components/console/map/map-legend';
import { MapLoading } from '@/components/console/map/map-loading';
import { Button } from '@/components/ui/button';
import { Panel } from '@/components/ui/panel';
import { DetectionDialog } from './detections/detection-dialog';
import type { MissionMapProps } from './mission-map';
import type { Sketch } from './selection';
import { ZoneDialog } from './zones/zone-dialog';

const MissionMap = dynamic(() => import('./mission-map'), {
  ssr: false,
  loading: () => <MapLoading />,
});

const FEWEST_CORNERS = 3;

function SketchBar({
  sketch,
  onSketch,
  onCancel,
}: {
  sketch: Sketch;
  onSketch: (sketch: Sketch) => void;
  onCancel: () => void;
}): ReactElement {
  const t = useTranslations('mission.map');
  const { kind, corners } = sketch;
  return (
    <div className="flex flex-wrap items-center gap-2 border-t border-line bg-accent/10 px-4 py-2 text-[0.8125rem]">
      <p role="status" className="min-w-40 flex-1">
        {kind === 'zone' ? t('drawing', { count: corners.length }) : t('placing')}
      </p>
      {corners.length > 0 && (
        <Button size="sm" onClick={() => onSketch({ ...sketch, corners: corners.slice(0, -1) })}>
          {t('undoCorner')}
        </Button>
      )}
      {corners.length === 0 && (
        <Button size="sm" autoFocus onClick={() => onSketch({ ...sketch, done: true })}>
          {t('type')}
        </Button>
      )}
      {corners.length >= FEWEST_CORNERS && (
        <Button size="sm" variant="primary" onClick={() => onSketch({ ...sketch, done: true })}>
          {t('finish')}
        </Button>
      )}
      <Button size="sm" variant="quiet" onClick={onCancel}>
        {t('cancel')}
      </Button>
    </div>
  );
}

export function MapPanel(props: Omit<MissionMapProps, 'refit'>): ReactElement {
  const t = useTranslations('mission.map');
  const [refit, setRefit] = useState(0);
  const { view, sketch, onSketch, onSelect } = props;
  const opener = useRef<HTMLElement>(null);

  function startSketch(kind: Sketch['kind'], button: HTMLElement): void {
    opener.current = button;
    onSketch({ kind, corners: [] });
  }

  // The sketch's own buttons go with it, so the focus returns to the one that began it.
  function endSketch(): void {
    onSketch(null);
    requestAnimationFrame(() => opener.current?.focus({ preventScroll: true }));
  }

  const tools = (
    <div className="flex flex-wrap gap-2">
      {view.canChange && (
        <>
          <Button size="sm" onClick={(event) => startSketch('zone', event.currentTarget)}>
            <Pentagon aria-hidden />
            {t('addZone')}
          </Button>
          <Button size="sm" onClick={(event) => startSketch('detection', event.currentTarget)}>
            <Crosshair aria-hidden />
            {t('addDetection')}
          </Button>
        </>
      )}
      <Button size="sm" onClick={() => setRefit(refit + 1)}>
        <Maximize aria-hidden />
        {t('fit')}
      </Button>
    </div>
  );

  return (
    <Panel title={t('title')} aside={tools}>
      <div
        data-picking={sketch !== null}
        className="h-[27rem] lg:h-[max(26rem,100dvh-29rem)]"
        onKeyDown={(event) => event.key === 'Escape' && endSketch()}
      >
        <MissionMap {...props} refit={refit} />
      </div>
      {sketch ? (
        <SketchBar sketch={sketch} onSketch={onSketch} onCancel={endSketch} />
      ) : (
        <div className="border-t border-line px-4 py-2">
          <MapLegend />
        </div>
      )}
      {sketch?.done && sketch.kind === 'detection' && (
        <DetectionDialog
          missionId={view.mission.id}
          detection={sketch.detection}
          position={sketch.corners[0]}
          onAdded={(id) => onSelect({ kind: 'detection', id })}
          onClose={endSketch}
        />
      )}
      {sketch?.done && sketch.kind === 'zone' && (
        <ZoneDialog
          missionId={view.mission.id}
          zone={sketch.zone}
          corners={sketch.corners}
          onAdded={(id) => onSelect({ kind: 'zone', id })}
          onClose={endSketch}
        />
      )}
    </Panel>
  );
}

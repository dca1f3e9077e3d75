import { clsx } from 'clsx';
import { ScanSearch } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useState, type CSSProperties, type ReactElement } from 'react';
import { useApiQuery } from '@/components/console/kit/data/use-api-query';
import { ScaleKey, useLayerName } from '@/components/console/kit/layer-names';
import { moved, WHOLE, zoomFactorOf, type Spot } from '@/components/console/kit/zoom/view';
import { ZoomButtons, ZoomFrame } from '@/components/console/kit/zoom/zoom-frame';
import { useWorkspace, type ShownTarget } from '@/components/console/workspace/context';
import { MarkDialog } from '@/components/console/workspace/mark-dialog';
import { Button } from '@/components/ui/button';
import { movedBy, widened } from '@/lib/geo/offset';
import { boxAround, type Position } from '@/lib/geo/position';
import { pictureSideM } from '@/lib/records/layer-vocabulary';
import type { Layer } from '@/lib/records/schemas/layer';
import { useTargets } from '@/components/console/features/targets/provider';
import { GroundImage, GroundMarks, GroundScale } from './ground-marks';
import { MarksSwitch, usePageKey } from './marks-switch';
import type { Picture } from './use-pictures';

interface TargetPicturesProps {
  target: ShownTarget;
  /** The target's own, and at least one. */
  pictures: Picture[];
  /** Fills its parent, with the pictures as large as fit. */
  large?: boolean;
}

const tag = 'absolute rounded-sm bg-ground/85 px-1.5 text-[0.6875rem] leading-5 text-ink';

/** The same few metres of each layer, side by side. They zoom and move together. */
export function TargetPictures({ target, pictures, large }: TargetPicturesProps): ReactElement {
  const t = useTranslations('layers');
  const nameOf = useLayerName();
  const { canChange } = useWorkspace();
  const { showsMarks } = useTargets();
  const zoom = useState(WHOLE);
  const [view, setView] = zoom;
  const [isMarking, setMarking] = useState(false);
  const [marked, setMarked] = useState<{ layer: Layer; position: Position }>();
  usePageKey(({ key, target: focused }) => {
    const factor = zoomFactorOf(key);
    if (factor !== undefined && !(focused as Element).closest('.console-map'))
      setView((now) => moved(now, factor));
  });

  const sideM = pictureSideM(target.searchRadiusM);
  // Its neighbours are named, so that nobody marks what is a target already.
  const near = useApiQuery('GET /missions/{id}/target-map', {
    params: { id: target.missionId },
    query: widened(boxAround([target]), sideM / 2),
  });
  const others = near.data?.points.filter(({ id }) => id !== target.id);
  function pick(layer: Layer, { x, y }: Spot): void {
    const { lat, lon } = movedBy(target, x * sideM, -y * sideM);
    setMarking(false);
    setMarked({ layer, position: { lat: Number(lat.toFixed(8)), lon: Number(lon.toFixed(8)) } });
  }

  const count = pictures.length;
  const columns = large && count > 2 && count !== 4 ? 3 : Math.min(2, count);
  const rows = Math.ceil(count / columns);
  const fit = (length: string, parts: number): string =>
    `(${length} - ${parts - 1} * 0.5rem) / ${parts}`;
  const sizes = {
    '--columns': columns,
    '--side': `min(${fit('100cqw', columns)}, ${fit('100cqh - 2.5rem', rows)})`,
  } as CSSProperties;
  const failed = pictures.filter(({ hasFailed }) => hasFailed);

  return (
    <div
      role="group"
      aria-label={t('pictures.of', { id: target.id })}
      onKeyDown={(event) => {
        if (!isMarking || event.key !== 'Escape') return;
        event.stopPropagation();
        setMarking(false);
      }}
      className={clsx(
        'flex min-w-0 flex-col gap-1',
        large && 'justify-center md:[container-type:size]',
      )}
    >
      <div
        style={sizes}
        className={clsx(
          'grid grid-cols-[repeat(var(--columns),minmax(0,1fr))] gap-2',
          large && 'md:grid-cols-[repeat(var(--columns),var(--side))] md:justify-center',
        )}
      >
        {pictures.map((picture) => {
          const { layer, src } = picture;
          return (
            <ZoomFrame
              key={layer.id}
              label={t('pictures.frame', { id: target.id, layer: nameOf(layer) })}
              zoom={zoom}
              takesWheel={large}
              onPick={isMarking && src ? (spot) => pick(layer, spot) : undefined}
              className={clsx(
                '@container aspect-square ring-1',
                isMarking ? 'ring-accent' : 'ring-line',
              )}
              over={
                <>
                  {src && showsMarks && (
                    <GroundMarks target={target} view={view} others={others} numbered={large} />
                  )}
                  <span className={`${tag} top-1.5 left-1.5 max-w-[calc(100%-0.75rem)] truncate`}>
                    {nameOf(layer)}
                  </span>
                  {src && <GroundScale acrossM={sideM / view.scale} />}
                  {src && layer.scale && (
                    <span className={`${tag} right-1.5 bottom-1.5 flex @max-[15rem]:hidden`}>
                      <ScaleKey scale={layer.scale} />
                    </span>
                  )}
                </>
              }
            >
              <GroundImage picture={picture} />
            </ZoomFrame>
          );
        })}
      </div>
      <div className="flex shrink-0 flex-wrap items-center">
        <ZoomButtons zoom={zoom} />
        <MarksSwitch compact={!large} />
        {failed.length > 0 && (
          <Button size="sm" onClick={() => failed.forEach(({ retry }) => retry())}>
            {t('pictures.retry')}
          </Button>
        )}
        {canChange && (
          <Button
            size="sm"
            variant="quiet"
            aria-pressed={isMarking}
            className="ml-auto aria-pressed:bg-raised aria-pressed:text-accent"
            onClick={({ currentTarget, detail }) => {
              setMarking(!isMarking);
              const frame = currentTarget
                .closest('[role=group]')
                ?.querySelector('[role=application]');
              if (detail === 0 && !isMarking && frame instanceof HTMLElement) frame.focus();
            }}
          >
            <ScanSearch aria-hidden />
            {t(isMarking ? 'mark.armed' : 'mark.start')}
          </Button>
        )}
      </div>
      {marked && (
        <MarkDialog
          layers={[marked.layer]}
          position={marked.position}
          onClose={() => setMarked(undefined)}
        />
      )}
    </div>
  );
}

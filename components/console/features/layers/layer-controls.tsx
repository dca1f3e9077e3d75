import { CircleAlert, Images, Scan } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useEffect, useRef, useState, type ReactElement } from 'react';
import { useLayerName } from '@/components/console/kit/layer-names';
import { ProgressBar } from '@/components/console/kit/values';
import { MapTool } from '@/components/console/workspace/map-panel';
import { AddressLink } from '@/components/console/workspace/navigation';
import { Button } from '@/components/ui/button';
import { FaultNotice } from '@/components/ui/notice';
import { useLayerStack, type StackedLayer } from './provider';

/** A ready layer's switch and opacity, or else how its job stands. */
export function LayerControls({ layer }: { layer: StackedLayer }): ReactElement {
  const t = useTranslations('layers');
  const { setLook, zoomTo } = useLayerStack();
  const { id, state, isOn, opacity } = layer;

  if (state === 'FAILED')
    return (
      <p className="flex gap-1.5 wrap-anywhere text-fault">
        <CircleAlert aria-hidden className="mt-0.5 size-4 shrink-0" />
        {t('states.FAILED')}. {layer.error?.message}
      </p>
    );
  if (state !== 'READY')
    return (
      <div>
        <p className="text-muted">{t(`states.${state}`)}</p>
        <ProgressBar label={t('preparing', { id })} value={layer.progress} />
      </div>
    );
  return (
    <div className="flex items-center gap-3">
      <label className="flex min-h-8 cursor-pointer items-center gap-2">
        <input
          type="checkbox"
          role="switch"
          checked={isOn}
          onChange={() => setLook(layer, { isOn: !isOn })}
          className="size-4 accent-accent"
        />
        {t('show')} <span className="sr-only">{id}</span>
      </label>
      <input
        type="range"
        aria-label={t('opacity', { id })}
        min={10}
        max={100}
        step={5}
        value={Math.round(opacity * 100)}
        onChange={({ target }) =>
          setLook(layer, { isOn: true, opacity: target.valueAsNumber / 100 })
        }
        className={`h-8 min-w-0 flex-1 ${isOn ? 'accent-accent' : 'accent-edge'}`}
      />
      <span aria-hidden className="w-9 text-right text-xs text-muted tabular-nums">
        {Math.round(opacity * 100)}%
      </span>
      <Button
        size="sm"
        variant="quiet"
        aria-label={t('zoomTo', { id })}
        title={t('zoomTo', { id })}
        onClick={() => zoomTo(layer)}
      >
        <Scan aria-hidden />
      </Button>
    </div>
  );
}

/** The list of layers, which opens over the map in every stage and mode. */
export function LayersMenu(): ReactElement | null {
  const t = useTranslations('layers');
  const nameOf = useLayerName();
  const { stack, drawn, error } = useLayerStack();
  const [isOpen, setOpen] = useState(false);
  const menu = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const closeIfOutside = ({ target }: Event): void => {
      if (!menu.current?.contains(target as Node)) setOpen(false);
    };
    document.addEventListener('pointerdown', closeIfOutside);
    return () => document.removeEventListener('pointerdown', closeIfOutside);
  }, []);
  if (stack.length === 0) return null;

  return (
    <div
      ref={menu}
      onKeyDown={(event) => {
        // No key that is pressed among the layers gives a verdict.
        if (isOpen) event.stopPropagation();
        if (event.key !== 'Escape') return;
        setOpen(false);
        menu.current?.querySelector('button')?.focus();
      }}
    >
      <MapTool icon={Images} aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        {t('title')}{' '}
        <span className="text-muted tabular-nums">
          {drawn.length}/{stack.length}
        </span>
        {stack.some(({ state }) => state === 'FAILED') && (
          <CircleAlert role="img" aria-label={t('states.FAILED')} className="text-fault" />
        )}
      </MapTool>
      {isOpen && (
        <div className="absolute top-full right-1.5 z-10 mt-1.5 max-h-[min(22rem,45dvh)] w-76 max-w-[calc(100%-0.75rem)] overflow-y-auto rounded-sm border border-edge bg-surface text-[0.8125rem] shadow-[0_8px_24px_#000a]">
          <FaultNotice error={error} />
          <ul aria-label={t('title')} className="divide-y divide-line">
            {stack.map((layer) => (
              <li key={layer.id} className="grid grid-cols-1 px-3 py-2">
                <AddressLink
                  to={{ chosen: layer.id, mode: undefined }}
                  className="justify-self-start py-0.5 text-link font-medium"
                >
                  {nameOf(layer)}
                </AddressLink>
                <p className="truncate text-xs text-muted">
                  {layer.flightId ?? t('noFlight')} · {t('pixel', { cm: layer.pixelM * 100 })} ·{' '}
                  {layer.filename}
                </p>
                <LayerControls layer={layer} />
              </li>
            ))}
          </ul>
        </div>
      )}
    </div>
  );
}

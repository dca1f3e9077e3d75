import { Maximize, type LucideIcon } from 'lucide-react';
import { useTranslations } from 'next-intl';
import {
  use,
  useEffect,
  useRef,
  useState,
  type ComponentProps,
  type CSSProperties,
  type KeyboardEvent,
  type ReactElement,
  type ReactNode,
} from 'react';
import { isShortcut } from '@/components/console/kit/keys';
import { Button } from '@/components/ui/button';
import type { Position } from '@/lib/geo/position';
import { useWorkspace, type Sketch } from './context';
import { MapKeysContext, Slot, useFeatures } from './feature';

const FEWEST_CORNERS = 3;

interface SketchBarProps {
  drawn: Drawn;
  onChange: (drawn: Drawn) => void;
}

/** Guides the placing of a point or the drawing of an area, and offers typing instead. */
function SketchBar({ drawn, onChange }: SketchBarProps): ReactElement {
  const t = useTranslations('mission.map');
  const { sketch, draw } = useWorkspace();
  const count = drawn.corners.length;
  const undo = (): void => onChange({ of: sketch, corners: drawn.corners.slice(0, -1) });
  const finish = (): void => onChange({ ...drawn, done: true });
  return (
    <>
      <p role="status" className="min-w-40 flex-1">
        {sketch?.shape === 'area' ? t('drawing', { count }) : t('placing')}
      </p>
      <Button size="sm" autoFocus onClick={finish}>
        {t('type')}
      </Button>
      {sketch?.shape === 'area' && (
        <>
          <Button size="sm" aria-disabled={count === 0} onClick={undo}>
            {t('undoCorner')}
          </Button>
          <Button
            size="sm"
            variant="primary"
            aria-disabled={count < FEWEST_CORNERS}
            onClick={finish}
          >
            {t('finish')}
          </Button>
        </>
      )}
      <Button size="sm" variant="quiet" onClick={() => draw(null)}>
        {t('cancel')}
      </Button>
    </>
  );
}

interface MapToolProps extends ComponentProps<typeof Button> {
  icon: LucideIcon;
}

/** A button for the `tools` and `layerSwitches` slots. */
export function MapTool({ icon: Icon, children, ...button }: MapToolProps): ReactElement {
  return (
    <Button
      size="sm"
      variant="quiet"
      className="aria-expanded:bg-raised aria-pressed:bg-raised aria-pressed:text-accent"
      {...button}
    >
      <Icon aria-hidden />
      {children}
    </Button>
  );
}

/** For the `pickBar` slot. The children act on the targets that were picked. */
export function PickBar({ hint, children }: { hint: string; children: ReactNode }): ReactElement {
  const t = useTranslations('mission.map');
  const { setPicking } = useWorkspace();
  return (
    <>
      <p role="status" className="min-w-40 flex-1">
        {hint}
      </p>
      <Button size="sm" autoFocus onClick={() => setPicking(false)}>
        {t('done')}
      </Button>
      {children}
    </>
  );
}

interface Drawn {
  of: Sketch | null;
  corners: Position[];
  done?: boolean;
}

/** The map with its tools. The bar for drawing or picking lies over the tools, so the map never moves. */
export function MapPanel(): ReactElement {
  const t = useTranslations('mission.map');
  const { sketch, draw, canChange, mode, picking, setPicking } = useWorkspace();
  const { MissionMap } = useFeatures();
  const onFeatureKey = use(MapKeysContext);
  const [refit, setRefit] = useState(0);
  const [drawn, setDrawn] = useState<Drawn>({ of: null, corners: [] });
  if (drawn.of !== sketch) setDrawn({ of: sketch, corners: [] });
  const { corners } = drawn;
  const panel = useRef<HTMLElement>(null);
  const tools = useRef<HTMLDivElement>(null);
  const bar = useRef<HTMLDivElement>(null);
  const opener = useRef<HTMLElement | null>(null);

  const barOpen = sketch !== null || picking;
  const closeBar = (): void => (sketch ? draw(null) : setPicking(false));
  // The bar's own buttons go with it, so the focus returns to the tool that opened it.
  useEffect(() => {
    if (barOpen) return void panel.current?.scrollIntoView({ block: 'nearest' });
    opener.current?.focus({ preventScroll: true });
    opener.current = null;
  }, [barOpen]);

  // A bar that is taller than the tools hangs over the map, whose zoom buttons move down by as much.
  const [overhangPx, setOverhangPx] = useState(0);
  useEffect(() => {
    const [over, under] = [bar.current, tools.current];
    if (!over || !under) return;
    const observer = new ResizeObserver(() =>
      setOverhangPx(Math.max(0, over.offsetHeight - under.offsetHeight)),
    );
    observer.observe(over);
    observer.observe(under);
    return () => observer.disconnect();
  }, [barOpen]);

  function onKeyDown(event: KeyboardEvent): void {
    if (barOpen && event.key === 'Escape' && isShortcut(event)) closeBar();
    else if (!sketch) onFeatureKey(event);
  }

  return (
    <section
      ref={panel}
      aria-label={t('title')}
      onKeyDown={onKeyDown}
      className="relative isolate flex min-h-0 min-w-0 scroll-mt-16 flex-col bg-surface max-md:-order-1"
    >
      <div
        ref={tools}
        inert={barOpen}
        onClick={({ target }) => (opener.current = (target as Element).closest('button'))}
        className="relative box-content flex min-h-11 shrink-0 flex-wrap items-center border-b border-line px-1.5 inert:*:opacity-0"
      >
        {canChange && !mode && <Slot name="tools" />}
        <Slot name="layerSwitches" />
        <MapTool icon={Maximize} onClick={() => setRefit(refit + 1)}>
          {t('fit')}
        </MapTool>
      </div>
      {barOpen && (
        <div
          ref={bar}
          className="absolute inset-x-0 top-0 z-10 flex min-h-11 flex-wrap items-center gap-2 border-b border-accent bg-raised px-4 py-1.5 text-[0.8125rem] max-sm:min-h-17"
        >
          {sketch ? <SketchBar drawn={drawn} onChange={setDrawn} /> : <Slot name="pickBar" />}
        </div>
      )}
      <div
        data-picking={sketch !== null}
        style={{ '--bar-overhang': `${barOpen ? overhangPx : 0}px` } as CSSProperties}
        className="min-h-0 max-md:h-[max(20rem,48dvh)] md:flex-1"
      >
        <MissionMap
          refit={refit}
          corners={corners}
          onCorner={(corner) =>
            setDrawn({ of: sketch, corners: [...corners, corner], done: sketch?.shape === 'point' })
          }
        />
      </div>
      <div className="shrink-0 border-t border-line px-4 py-1.5">
        <Slot name="mapKey" />
        <Slot name="layerKeys" />
      </div>
      {drawn.done && sketch?.dialog(corners, closeBar)}
    </section>
  );
}

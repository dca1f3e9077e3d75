import { clsx } from 'clsx';
import { Minus, Plus } from 'lucide-react';
import { useTranslations } from 'next-intl';
import {
  useEffect,
  useEffectEvent,
  useRef,
  useState,
  type Dispatch,
  type KeyboardEvent,
  type PointerEvent,
  type ReactElement,
  type ReactNode,
  type SetStateAction,
} from 'react';
import { Button } from '@/components/ui/button';
import {
  MAX_SCALE,
  moved,
  spotUnder,
  stepped,
  WHOLE,
  ZOOM_STEP,
  zoomFactorOf,
  type Spot,
  type View,
} from './view';

/** Frames that are given the same one move together. */
export type Zoom = [View, Dispatch<SetStateAction<View>>];

const arrows: Record<string, Spot> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** A press that travels further than this is a drag. */
const TAP_PX = 6;

function spotIn(frame: Element, { clientX, clientY }: Record<'clientX' | 'clientY', number>): Spot {
  const { left, top, width, height } = frame.getBoundingClientRect();
  return { x: (clientX - left) / width - 0.5, y: (clientY - top) / height - 0.5 };
}

interface ZoomFrameProps {
  label: string;
  zoom: Zoom;
  /** Nothing round it scrolls, so the wheel zooms even before the frame has the focus. */
  takesWheel?: boolean;
  /** While it is given, a tap or Enter names a spot of the picture. */
  onPick?: (spot: Spot) => void;
  /** What lies over the picture, and is not enlarged with it. */
  over?: ReactNode;
  className?: string;
  children: ReactNode;
}

/** A picture that the wheel, two fingers or + and − enlarge, and that a drag or the arrows move. */
export function ZoomFrame({
  label,
  zoom: [view, setView],
  takesWheel,
  onPick,
  over,
  className,
  children,
}: ZoomFrameProps): ReactElement {
  const frame = useRef<HTMLDivElement>(null);
  const pointers = useRef(new Map<number, Spot>());
  const tap = useRef<Spot | null>(null);
  const [sight, setSight] = useState<Spot>(WHOLE);

  const onWheel = useEffectEvent((event: WheelEvent) => {
    const box = frame.current;
    if (!box || !(takesWheel || event.ctrlKey || document.activeElement === box)) return;
    event.preventDefault();
    const pixels = Math.max(-100, Math.min(100, event.deltaY * (event.deltaMode ? 33 : 1)));
    const at = spotIn(box, event);
    setView((now) => moved(now, ZOOM_STEP ** (-pixels / 100), at));
  });
  // React's own wheel listener is passive, and could not keep the page still.
  useEffect(() => {
    const box = frame.current;
    const listener = (event: WheelEvent): void => onWheel(event);
    box?.addEventListener('wheel', listener, { passive: false });
    return () => box?.removeEventListener('wheel', listener);
  }, []);

  function onPointerDown(event: PointerEvent): void {
    if (event.button !== 0) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    pointers.current.set(event.pointerId, spotIn(event.currentTarget, event));
    tap.current = pointers.current.size === 1 ? { x: event.clientX, y: event.clientY } : null;
  }

  function onPointerMove(event: PointerEvent): void {
    const from = pointers.current.get(event.pointerId);
    if (!from) return;
    const start = tap.current;
    if (start && Math.hypot(event.clientX - start.x, event.clientY - start.y) < TAP_PX) return;
    tap.current = null;
    const to = spotIn(event.currentTarget, event);
    const other = [...pointers.current].find(([id]) => id !== event.pointerId)?.[1];
    pointers.current.set(event.pointerId, to);
    const apart = (at: Spot): number => (other && Math.hypot(at.x - other.x, at.y - other.y)) || 1;
    setView((now) => moved(now, apart(to) / apart(from), from, to));
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const [arrow, factor] = [arrows[event.key], zoomFactorOf(event.key)];
    if (factor !== undefined) setView((now) => moved(now, factor));
    else if (onPick && arrow) setSight(stepped(sight, arrow, event.shiftKey ? 0.1 : 0.02));
    else if (onPick && event.key === 'Enter') onPick(spotUnder(view, sight));
    // A whole picture cannot move, so the arrows keep the meaning that they have round it.
    else if (arrow && view.scale > 1)
      setView((now) => moved(now, 1, stepped(WHOLE, arrow, 0.15), WHOLE));
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  const { scale, x, y } = view;
  const forget = ({ pointerId }: PointerEvent): void => void pointers.current.delete(pointerId);
  return (
    <div
      ref={frame}
      role="application"
      aria-label={label}
      tabIndex={0}
      {...{ onPointerDown, onPointerMove, onKeyDown }}
      onPointerUp={forget}
      onPointerCancel={forget}
      onClick={(event) => {
        if (tap.current) onPick?.(spotUnder(view, spotIn(event.currentTarget, event)));
      }}
      onDoubleClick={(event) => {
        const at = spotIn(event.currentTarget, event);
        if (!onPick) setView((now) => moved(now, now.scale > 1 ? 0 : 3, at));
      }}
      className={clsx(
        'group/frame relative overflow-hidden rounded-sm bg-ground outline-offset-1 select-none *:pointer-events-none',
        scale > 1 ? 'touch-none' : 'touch-pan-y',
        onPick ? 'cursor-crosshair' : scale > 1 ? 'cursor-grab' : 'cursor-zoom-in',
        className,
      )}
    >
      <div
        className="absolute inset-0"
        style={{ transform: `scale(${scale}) translate(${-100 * x}%, ${-100 * y}%)` }}
      >
        {children}
      </div>
      {over}
      {onPick && (
        <Plus
          aria-hidden
          style={{ left: `${50 + 100 * sight.x}%`, top: `${50 + 100 * sight.y}%` }}
          className="absolute hidden size-8 -translate-1/2 text-white drop-shadow-[0_0_2px_#000] group-focus-visible/frame:block"
        />
      )}
    </div>
  );
}

export function ZoomButtons({ zoom: [{ scale }, setView] }: { zoom: Zoom }): ReactElement {
  const t = useTranslations('layers.pictures');
  const look = { size: 'sm', variant: 'quiet', className: 'touch-manipulation' } as const;
  const by = (factor: number) => (): void => setView((now) => moved(now, factor));
  return (
    <div className="flex">
      <Button
        {...look}
        aria-label={t('out')}
        aria-disabled={scale === 1}
        onClick={by(1 / ZOOM_STEP)}
      >
        <Minus aria-hidden />
      </Button>
      <Button
        {...look}
        aria-label={t('in')}
        aria-disabled={scale === MAX_SCALE}
        onClick={by(ZOOM_STEP)}
      >
        <Plus aria-hidden />
      </Button>
    </div>
  );
}

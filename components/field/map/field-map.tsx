import { LocateFixed, Minus, Navigation2, Plus, Scan } from 'lucide-react';
import { useTranslations } from 'next-intl';
import {
  useEffect,
  useMemo,
  useRef,
  useState,
  type ComponentProps,
  type PointerEvent,
  type ReactElement,
} from 'react';
import { Button } from '@/components/field/controls';
import { goTo } from '@/components/field/use-place';
import { distanceM } from '@/lib/geo/geodesic';
import { NEIGHBOUR_REACH_M } from '@/lib/records/dig-vocabulary';
import { colours, drawMap, liveSign, SIZE, type Scene } from './draw';
import { dragged, pointOf, scaleLengthM, viewAround, zoomed, type View } from './view';

/** A gloved finger wanders this far during a tap. */
const TAP_PX = 12;
const KEY_STEP = 0.2;
const arrows: Record<string, [right: number, down: number]> = {
  ArrowLeft: [KEY_STEP, 0],
  ArrowRight: [-KEY_STEP, 0],
  ArrowUp: [0, KEY_STEP],
  ArrowDown: [0, -KEY_STEP],
};

/** Dragging, pinching and the arrow keys. A tap is reported in shares of the map's width. */
function useGestures(
  oneFingerDrags: boolean,
  move: (change: (view: View) => View) => void,
  tap: (right: number, down: number) => void,
): ComponentProps<'canvas'> {
  const fingers = useRef(new Map<number, { x: number; y: number }>());
  const travelledPx = useRef(0);
  const lift = ({ pointerId }: PointerEvent): void => void fingers.current.delete(pointerId);

  return {
    onPointerDown({ pointerId, clientX: x, clientY: y, currentTarget }) {
      currentTarget.setPointerCapture(pointerId);
      travelledPx.current = fingers.current.size > 0 ? Infinity : 0;
      fingers.current.set(pointerId, { x, y });
    },
    onPointerMove({ pointerId, pointerType, clientX: x, clientY: y, currentTarget }) {
      const last = fingers.current.get(pointerId);
      if (!last) return;
      const other = [...fingers.current.values()].find((finger) => finger !== last);
      const width = currentTarget.clientWidth * fingers.current.size;
      const spread = other
        ? (Math.hypot(x - other.x, y - other.y) + 1) /
          (Math.hypot(last.x - other.x, last.y - other.y) + 1)
        : 1;
      fingers.current.set(pointerId, { x, y });
      travelledPx.current += Math.hypot(x - last.x, y - last.y);
      if (!other && pointerType === 'touch' && !oneFingerDrags) return;
      move((view) => zoomed(dragged(view, (x - last.x) / width, (y - last.y) / width), spread));
    },
    onPointerUp: lift,
    onPointerCancel: lift,
    onClick({ clientX, clientY, currentTarget }) {
      const { left, top, width } = currentTarget.getBoundingClientRect();
      if (travelledPx.current < TAP_PX) tap((clientX - left) / width, (clientY - top) / width);
    },
    onKeyDown(event) {
      const step = arrows[event.key];
      if (!step) return;
      event.preventDefault();
      move((view) => dragged(view, ...step));
    },
  };
}

const DOT = 'M5 10a5 5 0 1 0 10 0a5 5 0 1 0-10 0';
const HATCHED = 'M1 1h18v18H1zM1 10l9-9M1 19L19 1M10 19l9-9';

const signs = [
  ['target', DOT, { fill: colours.target }],
  ['neighbour', 'M10 3l8 14H2z', { fill: colours.neighbour }],
  ['closed', DOT, { stroke: colours.closed, strokeWidth: 2 }],
  ['phone', DOT, { fill: colours.phone, stroke: `${colours.phone}44`, strokeWidth: 8 }],
  ['gap', HATCHED, { stroke: colours.gap }],
  ['exclusion', `${HATCHED}M1 10l9 9M1 1l18 18M10 1l9 9`, { stroke: colours.ink }],
] as const;

function MapKey(): ReactElement {
  const t = useTranslations('field.map');
  return (
    <div className="text-sm leading-tight font-medium">
      <ul className="grid grid-cols-2 gap-x-2 gap-y-1">
        <li className="col-span-2 flex items-center gap-1.5">
          <svg aria-hidden viewBox="-11 -11 22 22" className="size-5 shrink-0">
            <path d={liveSign.body} fill={colours.target} stroke={colours.ink} strokeWidth={1.5} />
            <path d={liveSign.mark} fill="#ffffff" />
          </svg>
          {t('key.live')}
        </li>
        {signs.map(([name, path, look]) => (
          <li key={name} className="flex items-center gap-1.5">
            <svg aria-hidden viewBox="0 0 20 20" className="size-5 shrink-0">
              <path d={path} fill="none" {...look} />
            </svg>
            {t(`key.${name}`)}
          </li>
        ))}
      </ul>
      <p className="mt-2">{t('blank', { metres: NEIGHBOUR_REACH_M })}</p>
    </div>
  );
}

const MARGIN_M = 20;
/** A target's map takes in the phone from this far away. */
const APPROACH_M = 150;
/** A tap opens the nearest target within this share of the map's width. */
const TAP_REACH = 0.08;

/**
 * A list's ground on a plain canvas. It is not Leaflet, which is fetched on demand: the phone keeps
 * only the scripts that the page itself names.
 */
export function FieldMap({ list, ground, fix, chosen }: Scene): ReactElement {
  const t = useTranslations('field');
  const canvas = useRef<HTMLCanvasElement>(null);
  const near = chosen && fix && distanceM(fix, chosen) < APPROACH_M ? fix : null;
  const first = useMemo(
    () =>
      chosen
        ? viewAround(near ? [chosen, near] : [chosen], MARGIN_M + chosen.searchRadiusM)
        : viewAround(list.entries, MARGIN_M),
    [list, chosen, near],
  );
  // In its first view the map shows all it has to, so a finger on it scrolls the page.
  const [moved, setView] = useState<View | null>(null);
  const view = moved ?? first;
  const move = (change: (view: View) => View): void => setView((last) => change(last ?? first));

  useEffect(() => {
    const pen = canvas.current?.getContext('2d');
    if (!pen) return;
    const side = Math.round(pen.canvas.clientWidth * devicePixelRatio);
    Object.assign(pen.canvas, { width: side, height: side });
    pen.scale(side / SIZE, side / SIZE);
    drawMap(pen, view, { list, ground, fix, chosen });
  }, [view, list, ground, fix, chosen]);

  const gestures = useGestures(moved !== null, move, (right, down) => {
    const [nearest] = list.entries
      .map((entry) => {
        const [x, y] = pointOf(view, 1, entry);
        return { id: entry.targetId, away: Math.hypot(x - right, y - down) };
      })
      .sort((a, b) => a.away - b.away);
    if (nearest && nearest.away < TAP_REACH) goTo(`${list.id}/${nearest.id}`);
  });

  const buttons = [
    ['zoomIn', Plus, () => setView(zoomed(view, 2))],
    ['zoomOut', Minus, () => setView(zoomed(view, 0.5))],
    ['toPhone', LocateFixed, fix && (() => setView({ ...view, centre: fix }))],
    ['reset', Scan, () => setView(null)],
  ] as const;
  const scaleM = scaleLengthM(view);
  return (
    <div className="grid grid-cols-1 gap-2">
      <div className="relative overflow-hidden rounded-md border-2 border-ink">
        <canvas
          ref={canvas}
          role="application"
          aria-label={t('map.label')}
          tabIndex={0}
          className={`block aspect-square w-full -outline-offset-4 ${moved ? 'touch-none' : 'touch-pan-y'}`}
          {...gestures}
        />
        <p
          aria-hidden
          className="pointer-events-none absolute top-1 right-1 grid justify-items-center bg-surface p-1 text-sm font-bold"
        >
          <Navigation2 className="size-5 fill-current" />
          {t('map.north')}
        </p>
        <p
          style={{ width: `${(100 * scaleM) / view.widthM}%` }}
          className="pointer-events-none absolute bottom-2 left-2 border-b-4 border-ink bg-surface/80 text-sm font-bold whitespace-nowrap"
        >
          {t('metres', { metres: scaleM })}
        </p>
      </div>
      <div className="grid grid-cols-4 gap-2">
        {buttons.map(([name, Icon, press]) => (
          <Button
            key={name}
            aria-label={t(`map.${name}`)}
            aria-disabled={!press}
            onClick={press ?? undefined}
          >
            <Icon aria-hidden />
          </Button>
        ))}
      </div>
      <MapKey />
    </div>
  );
}

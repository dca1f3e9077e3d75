import { LocateFixed, Minus, Navigation2, Plus, Scan } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useEffect, useMemo, useRef, useState, type ReactElement } from 'react';
import { Button } from '@/components/field/controls';
import { goTo } from '@/components/field/use-place';
import { distanceM } from '@/lib/geo/geodesic';
import { drawMap, SIZE, type Scene } from './draw';
import { MapKey } from './map-key';
import { useGestures } from './use-gestures';
import { pointOf, scaleLengthM, viewAround, zoomed, type View } from './view';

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

import { useFormatter, useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { WHOLE, type View } from '@/components/console/kit/zoom/view';
import type { ShownTarget } from '@/components/console/workspace/context';
import { eastNorthM } from '@/lib/geo/offset';
import type { Position } from '@/lib/geo/position';
import { pictureSideM } from '@/lib/records/layer-vocabulary';
import type { Picture } from './use-pictures';

/** A picture that fills its square, or why it is not there yet. */
export function GroundImage({ picture: { src, hasFailed } }: { picture: Picture }): ReactElement {
  const t = useTranslations('layers.pictures');
  // eslint-disable-next-line @next/next/no-img-element -- It is held in memory, and has no address to optimise.
  if (src) return <img src={src} alt="" draggable={false} className="size-full" />;
  return (
    <span
      className={`grid size-full place-items-center bg-raised p-3 text-center text-xs ${hasFailed ? 'text-fault' : 'text-muted'}`}
    >
      {t(hasFailed ? 'failed' : 'loading')}
    </span>
  );
}

interface MarksProps {
  target: ShownTarget;
  view?: View;
  /** The other targets on this ground. */
  others?: (Position & { id: string })[];
  /** Each detection gets the number that it has in the list beside the picture. */
  numbered?: boolean;
}

/**
 * The search circle, each box, a diamond for a person's mark, and a cross for any other detection.
 * All are open in the middle, so that none hides what it points at.
 */
export function GroundMarks({ target, view = WHOLE, others, numbered }: MarksProps): ReactElement {
  const unitsPerM = (100 * view.scale) / pictureSideM(target.searchRadiusM);
  function place(position: Position): [number, number] {
    const { eastM, northM } = eastNorthM(target, position);
    const shift = 100 * view.scale;
    return [eastM * unitsPerM - view.x * shift, -northM * unitsPerM - view.y * shift];
  }
  const [cx, cy] = place(target);

  return (
    <svg
      aria-hidden
      viewBox="-50 -50 100 100"
      fill="none"
      strokeWidth={1.5}
      className="absolute inset-0 size-full [filter:drop-shadow(0_0_1px_#000)_drop-shadow(0_0_1px_#000)] **:[vector-effect:non-scaling-stroke]"
    >
      <circle
        {...{ cx, cy }}
        r={target.searchRadiusM * unitsPerM}
        strokeDasharray="6 5"
        stroke="#fff"
      />
      {others?.map((other) => {
        const [x, y] = place(other);
        return (
          <g key={other.id}>
            <circle cx={x} cy={y} r={4} stroke="#fff" strokeWidth={1} />
            <text x={x} y={y - 5.5} fontSize={numbered ? 3.2 : 6} textAnchor="middle" fill="#fff">
              {other.id}
            </text>
          </g>
        );
      })}
      {target.detections.map(({ id, mark, ...position }, index) => {
        const [x, y] = place(position);
        const corners = mark?.outline.map(place) ?? [];
        const sign = mark?.byPerson ? 'm0-6l6 6l-6 6l-6-6z' : 'm-5 0h2.5m5 0h2.5m-5-5v2.5m0 5v2.5';
        const [right, top] =
          corners.length > 0
            ? corners.reduce((best, one) => (one[0] - one[1] > best[0] - best[1] ? one : best))
            : [x + 3, y - 3];
        return (
          <g key={id}>
            <path
              d={corners.length > 0 ? `M${corners.join('L')}z` : `M${x},${y}${sign}`}
              className="stroke-accent"
            />
            {numbered && (
              <text x={right + 1} y={top - 1} fontSize={3.6} className="fill-white font-semibold">
                {index + 1}
              </text>
            )}
          </g>
        );
      })}
    </svg>
  );
}

const BAR_LENGTHS_M = [5, 2, 1, 0.5, 0.2, 0.1, 0.05];

/** For a picture that is `acrossM` wide. */
export function GroundScale({ acrossM }: { acrossM: number }): ReactElement {
  const format = useFormatter();
  const lengthM = BAR_LENGTHS_M.find((length) => length <= acrossM * 0.35) ?? 0.02;
  const [value, unit] = lengthM < 1 ? [lengthM * 100, 'centimeter'] : [lengthM, 'meter'];
  return (
    <span
      style={{ width: `${(100 * lengthM) / acrossM}%` }}
      className="absolute bottom-1.5 left-1.5 flex justify-center border-x border-b-2 border-white bg-ground/85 text-[0.6875rem] leading-4 whitespace-nowrap text-ink"
    >
      {format.number(value, { style: 'unit', unit })}
    </span>
  );
}

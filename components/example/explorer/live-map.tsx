import type { MouseEvent, ReactElement, ReactNode } from 'react';
import { colours } from '@/components/console/kit/map/palette';
import { Field, Gaps, Outlines, Patterns, Track } from '@/components/example/drawing/layers';
import { DetectionMark, SeedMark, TargetMark } from '@/components/example/drawing/marks';
import { FRAME, MapLabels, placed, VIEW_BOX, type Point } from '@/components/example/drawing/plan';
import type { ExplorerData, FlightKey, ShownChoice, ShownTarget, View } from './data';

/** A finger is wider than a mark, so a press this near to a target opens it. */
const REACH_M = 7;

interface Moving {
  point: Point;
  opacity: number;
  scale?: number;
  children: ReactNode;
}

/** Every mark stays on the map and moves or fades, so the eye can follow a change. */
function Mark({ point: [x, y], opacity, scale = 1, children }: Moving): ReactElement {
  return (
    <g
      style={{ opacity, transform: `translate(${x}px, ${y}px) scale(${scale})` }}
      className="duration-700 motion-safe:transition-[opacity,transform] motion-reduce:duration-0"
    >
      {children}
    </g>
  );
}

interface Props {
  data: ExplorerData;
  choice: ShownChoice;
  view: View;
  flown: FlightKey[];
  chosen?: ShownTarget;
  onPick(id: string): void;
}

export function LiveMap({ data, choice, view, flown, chosen, onPick }: Props): ReactElement {
  const { ground, flights, detections, seeds, choices } = data;
  const everyTarget = choices[flights.map(({ key }) => key).join()]?.targets ?? [];
  const missed = seeds.filter(({ ref }) => choice.missed.some((seed) => seed.ref === ref));
  const targetOpacity = { coverage: 0, detections: 0, targets: 1, trial: 0.22 }[view];
  const picks = view === 'detections' || view === 'targets';

  function pick({ clientX, clientY, currentTarget }: MouseEvent<SVGSVGElement>): void {
    const { left, top, width } = currentTarget.getBoundingClientRect();
    const metres = FRAME.width / width;
    const [x, y] = [FRAME.x + (clientX - left) * metres, FRAME.y + (clientY - top) * metres];
    const awayM = ({ point }: ShownTarget): number => Math.hypot(point[0] - x, point[1] - y);
    const [nearest] = choice.targets.toSorted((a, b) => awayM(a) - awayM(b));
    if (nearest && awayM(nearest) <= REACH_M) onPick(nearest.id);
  }

  return (
    <div className="relative">
      {/* The list of targets beside it does the same by keyboard. */}
      <svg
        role="img"
        aria-label={choice.summary}
        viewBox={VIEW_BOX}
        fill="none"
        strokeLinecap="round"
        strokeLinejoin="round"
        className={picks ? 'w-full cursor-pointer' : 'w-full'}
        onClick={picks ? pick : undefined}
      >
        <Patterns />
        <Field ground={ground} />
        {flights.map((lines) => (
          <Mark
            key={lines.key}
            point={[0, 0]}
            opacity={Number(view === 'coverage' && flown.includes(lines.key))}
          >
            <Track lines={lines} strong={lines.key === 'reflight'} />
          </Mark>
        ))}
        <Outlines ground={ground} />
        <g opacity={view === 'coverage' ? 1 : 0.45}>
          <Gaps path={choice.gaps} />
        </g>
        {detections.map(({ ref, sensor, point }) => {
          const target = choice.targets.find(({ refs }) => refs.includes(ref));
          const isFused = targetOpacity > 0;
          return (
            <Mark
              key={ref}
              point={(isFused && target?.point) || point}
              scale={isFused ? 0.3 : 1}
              opacity={Number(view === 'detections' && target !== undefined)}
            >
              <DetectionMark sensor={sensor} />
            </Mark>
          );
        })}
        {everyTarget.map((whole) => {
          const target = choice.targets.find(({ id }) => id === whole.id);
          const { point, sensors, priority } = target ?? whole;
          const opacity = target ? targetOpacity : 0;
          return (
            <Mark key={whole.id} point={point} opacity={opacity} scale={opacity > 0 ? 1 : 1.8}>
              <TargetMark sensors={sensors} priority={priority} />
              {whole.id === chosen?.id && <circle r="3.2" stroke={colours.ink} strokeWidth=".3" />}
            </Mark>
          );
        })}
        {seeds.map((seed) => (
          <Mark key={seed.ref} point={seed.point} opacity={Number(view === 'trial')}>
            <SeedMark detected={!missed.includes(seed)} />
          </Mark>
        ))}
      </svg>
      <MapLabels ground={ground} scale={data.text.scale} />
      {[
        ...(view === 'trial' ? missed : []),
        ...(chosen ? [{ ...chosen, ref: chosen.id }] : []),
      ].map(({ ref, point: [x, y] }) => (
        <span
          key={ref}
          aria-hidden="true"
          style={placed([x, y + (chosen ? 3.8 : 2.6)])}
          className="pointer-events-none absolute -translate-x-1/2 rounded-sm bg-ground/85 px-1 text-[0.625rem] font-medium whitespace-nowrap sm:text-xs"
        >
          {ref}
        </span>
      ))}
    </div>
  );
}

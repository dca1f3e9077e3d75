// Each mark is drawn around the origin, in metres. Its shape tells it apart, as well as its colour.
import type { ReactElement, ReactNode } from 'react';
import { colours, sensorColours, urgencyOf } from '@/components/console/kit/map/palette';
import type { ExampleSensor, FieldObject } from '@/lib/example/objects';
import type { Point } from './plan';

export const SENSORS = ['camera', 'thermal', 'magnetometer'] as const;

export function At({ point, children }: { point: Point; children: ReactNode }): ReactElement {
  return <g transform={`translate(${point.join(' ')})`}>{children}</g>;
}

/** The three fit inside each other, so none hides another at the same spot. */
export function DetectionMark({ sensor }: { sensor: ExampleSensor }): ReactElement {
  const colour = sensorColours[sensor];
  if (sensor === 'magnetometer') return <circle r=".62" fill={colour} />;
  if (sensor === 'thermal') return <circle r="1.15" stroke={colour} strokeWidth=".3" />;
  return <path d="M-1.7-1.7h3.4v3.4h-3.4z" stroke={colour} strokeWidth=".26" />;
}

interface Ranked {
  sensors: readonly string[];
  priority: number;
}

export function TargetMark({ sensors, priority }: Ranked): ReactElement {
  return (
    <>
      <circle r="1.9" fill={colours.ground} />
      {SENSORS.map((sensor, place) => (
        <path
          key={sensor}
          d="M.33-1.87A1.9 1.9 0 0 1 1.79.65"
          transform={`rotate(${place * 120 - 120})`}
          stroke={sensors.includes(sensor) ? sensorColours[sensor] : '#2c4047'}
          strokeWidth=".4"
        />
      ))}
      <circle r={(0.25 + urgencyOf(priority)).toFixed(2)} fill={colours.caution} />
    </>
  );
}

const DIAMOND = 'M0-2.1L2.1 0 0 2.1-2.1 0z';

export function SeedMark({ detected }: { detected: boolean }): ReactElement {
  return detected ? (
    <g stroke={colours.accent} strokeWidth=".28">
      <path d={DIAMOND} fill={colours.ground} />
      <path d="M-.8 0l.6.6L.85-.55" />
    </g>
  ) : (
    <g strokeWidth=".36">
      <path d={DIAMOND} fill={colours.ink} stroke={colours.ink} />
      <path d="M-.65-.65l1.3 1.3m0-1.3l-1.3 1.3" stroke={colours.ground} />
    </g>
  );
}

export type DigResult = NonNullable<FieldObject['outcome']> | 'waiting';

const digMarks: Record<DigResult, ReactElement> = {
  removed: <path d="M-1.6 0a1.6 1.6 0 1 0 0-.01M-.7 0l.5.55.95-1.05" stroke={colours.accent} />,
  ordnance: <path d="M0-1.9l2 3.5h-4z" fill={colours.hazard} stroke={colours.hazard} />,
  scrap: <path d="M-1-1l2 2m0-2l-2 2" stroke={colours.muted} />,
  seed: <path d="M0-1.7L1.7 0 0 1.7-1.7 0z" stroke={colours.accent} />,
  nothing: <circle r="1.5" stroke={colours.caution} strokeDasharray=".45 .73" />,
  waiting: <circle r="1.1" fill={colours.caution} />,
};

export function DigMark({ result }: { result: DigResult }): ReactElement {
  return <g strokeWidth=".3">{digMarks[result]}</g>;
}

/** A mark beside words, in a key or a list. */
export function Swatch({ children }: { children: ReactNode }): ReactElement {
  return (
    <svg
      viewBox="-2.4 -2.4 4.8 4.8"
      aria-hidden="true"
      fill="none"
      className="size-6 shrink-0 [stroke-linecap:round] [stroke-linejoin:round]"
    >
      {children}
    </svg>
  );
}

import type { ReactElement } from 'react';
import { colours, sensorColours, urgencyOf } from '@/components/console/kit/map/palette';
import { exampleSensors } from '@/lib/example/objects';
import type { Survey } from '@/lib/example/survey';
import { shades } from './layers';
import type { Ground } from './plan';
import { linesOf, pointOf } from './project';

export const STACK = { width: 744, height: 600 };
/** The top of each sensor's sheet, and of the fused one. */
export const SHEET_TOPS = { camera: 14, thermal: 144, magnetometer: 274, fused: 452 };
type Sheet = keyof typeof SHEET_TOPS;

const [ACROSS, TILT, SHEAR, DEPTH, LEFT] = [4.7, 0.42, -3.2, 1.55, 222];

/** The field seen at a slant, once for each sensor, above the targets that they make together. */
export function Stack({ survey, ground }: { survey: Survey; ground: Ground }): ReactElement {
  const slanted = (sheet: Sheet): string =>
    `matrix(${ACROSS} ${TILT} ${SHEAR} ${DEPTH} ${LEFT} ${SHEET_TOPS[sheet]})`;
  const on = (sheet: Sheet, position: { lat: number; lon: number }): { cx: number; cy: number } => {
    const [x, y] = pointOf(position);
    const [cx, cy] = [LEFT + x * ACROSS + y * SHEAR, SHEET_TOPS[sheet] + x * TILT + y * DEPTH];
    return { cx: Math.round(cx * 10) / 10, cy: Math.round(cy * 10) / 10 };
  };
  const field = ground.zones.map(({ path }) => path).join('');
  const threads = survey.targets.flatMap((target) =>
    target.detections.slice(0, 1).map(({ sensor }) => {
      const { cx, cy } = on('fused', target);
      return `M${cx} ${cy}V${on(sensor, target).cy}`;
    }),
  );

  return (
    <>
      <g transform={slanted('fused')} stroke={colours.muted} strokeWidth=".3">
        <path d={field} fill="#16272d" />
        <path d={ground.exclusion} fill="url(#trees)" />
      </g>
      <path d={threads.join('')} stroke={colours.muted} strokeWidth=".7" opacity=".42" />
      {survey.targets.map((target) => {
        const size = 2 + 3.4 * urgencyOf(target.priority);
        return (
          <g key={target.id} stroke={colours.caution}>
            <ellipse {...on('fused', target)} rx={size * 2.3} ry={size * 1.1} opacity=".45" />
            <ellipse {...on('fused', target)} rx={size} ry={size / 2} fill={colours.caution} />
          </g>
        );
      })}
      {exampleSensors.map((sensor) => {
        const flights = survey.flights.filter(({ settings }) => settings.sensor === sensor);
        const colour = sensorColours[sensor];
        return (
          <g key={sensor} fill={colour}>
            <g transform={slanted(sensor)} stroke={colour}>
              <path d={field} fill={shades.field} fillOpacity=".72" strokeWidth=".26" />
              <path
                d={flights.map((flight) => linesOf(flight).joined).join('')}
                fill="none"
                strokeWidth=".28"
                opacity=".3"
              />
            </g>
            {flights
              .flatMap(({ detections }) => detections)
              .map((seen) => (
                <circle
                  key={seen.ref}
                  {...on(sensor, seen)}
                  r={1.4 + (seen.confidence ?? seen.pick?.fit ?? 0) * 3}
                />
              ))}
          </g>
        );
      })}
    </>
  );
}

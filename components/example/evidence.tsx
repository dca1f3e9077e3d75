// A target's evidence, for the story and for the explorer.
import type { ReactElement } from 'react';
import { colours, sensorColours } from '@/components/console/kit/map/palette';
import type { ShownDetection, ShownTarget } from './explorer/data';

export function EvidencePictures({ seen }: { seen: ShownDetection[] }): ReactElement {
  return (
    <ul className="grid grid-cols-3 gap-2 text-xs">
      {seen.map(({ ref, sensor, name, picture }) => (
        <li key={ref}>
          {/* eslint-disable-next-line @next/next/no-img-element -- next/image adds script, and these are 10 kB */}
          <img
            src={picture.src}
            alt={picture.alt}
            width={320}
            height={240}
            loading="lazy"
            style={{ borderColor: sensorColours[sensor] }}
            className="w-full border-b-2 bg-raised"
          />
          <p className="mt-1.5">{name}</p>
        </li>
      ))}
    </ul>
  );
}

interface CloseUpProps {
  target: ShownTarget;
  seen: ShownDetection[];
  label: string;
  className: string;
}

export function CloseUp({ target, seen, label, className }: CloseUpProps): ReactElement {
  const [x, y] = target.point;
  const reachM = target.radiusM * 1.04;
  return (
    <svg
      role="img"
      aria-label={label}
      viewBox={`${x - reachM} ${y - reachM} ${2 * reachM} ${2 * reachM}`}
      className={`shrink-0 **:[vector-effect:non-scaling-stroke] ${className}`}
    >
      <circle
        {...{ cx: x, cy: y, r: target.radiusM }}
        fill={colours.ground}
        stroke={colours.muted}
        strokeDasharray="4 3"
      />
      {seen.map(({ ref, sensor, point: [cx, cy], accuracyM }) => (
        <g key={ref} fill={sensorColours[sensor]} stroke={sensorColours[sensor]}>
          <circle {...{ cx, cy }} r={accuracyM} fillOpacity=".14" />
          <circle {...{ cx, cy }} r={reachM / 50} />
        </g>
      ))}
      <circle cx={x} cy={y} r={reachM / 18} fill={colours.caution} />
    </svg>
  );
}

/** A priority as the sum that it is. */
export function Reasons({ target, title }: { target: ShownTarget; title: string }): ReactElement {
  return (
    <dl className="mt-4 grid grid-cols-[1fr_auto] gap-y-1 text-sm text-muted *:even:pl-4 *:even:text-right *:even:tabular-nums">
      <dt className="border-b border-line pb-1.5 font-medium text-ink">{title}</dt>
      <dd className="border-b border-line pb-1.5 font-medium text-ink">{target.priority}</dd>
      {target.reasons.flatMap(({ text, points }) => [
        <dt key={text}>{text}</dt>,
        <dd key={`${text} points`}>{points}</dd>,
      ])}
    </dl>
  );
}

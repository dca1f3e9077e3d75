import type { ReactElement } from 'react';
import { colours, sensorColours } from '@/components/console/kit/map/palette';
import { shades } from '@/components/example/drawing/layers';
import {
  DetectionMark,
  SeedMark,
  SENSORS,
  Swatch,
  TargetMark,
} from '@/components/example/drawing/marks';
import { Icon } from '@/components/site/icon';
import { Badge } from '@/components/ui/badge';
import type { ExplorerData, ShownChoice, View } from './data';

/** The explorer and its still stand-in share one layout, so the page hardly moves when it arrives. */
export const frame = {
  whole:
    'grid grid-cols-1 border-y border-line bg-ground max-sm:-mx-5 sm:rounded-md sm:border-x lg:grid-cols-[minmax(0,1fr)_21rem] xl:grid-cols-[minmax(0,1fr)_25rem]',
  bar: 'flex min-h-17 flex-wrap items-center justify-between gap-x-8 gap-y-3 border-b border-line p-3 lg:col-span-2',
  map: 'sm:px-3 sm:pt-2',
  figures:
    'flex flex-wrap items-end justify-between gap-4 border-t border-line px-5 py-4 lg:row-start-3',
  side: 'flex flex-col border-line bg-surface max-lg:border-t sm:rounded-br-md lg:col-start-2 lg:row-span-2 lg:row-start-2 lg:border-l',
  panel: 'relative grow p-5 lg:basis-0 lg:overflow-y-auto lg:p-6',
  next: 'flex min-h-13 cursor-pointer items-center justify-between gap-3 bg-accent px-5 text-left font-medium text-on-accent hover:brightness-110 sm:max-lg:rounded-b-md lg:rounded-br-md lg:px-6',
};

interface FiguresProps {
  labels: ExplorerData['text']['figures'];
  values: ShownChoice['figures'];
}

export function Figures({ labels, values }: FiguresProps): ReactElement {
  return (
    <dl className="grid grow grid-cols-2 gap-x-6 gap-y-3 sm:grid-cols-[1fr_1fr_1fr_auto] xl:max-w-2xl">
      {(['covered', 'detections', 'targets', 'seeds'] as const).map((name) => (
        <div key={name} className="flex flex-col justify-between">
          <dt className="text-xs text-muted">{labels[name]}</dt>
          <dd className="text-3xl font-light tracking-tight tabular-nums">{values[name]}</dd>
        </div>
      ))}
    </dl>
  );
}

export function PanelHeading({ title, text }: { title: string; text: string }): ReactElement {
  return (
    <>
      <h3 className="type-heading">{title}</h3>
      <p className="mt-2 text-[0.9375rem] type-body">{text}</p>
    </>
  );
}

/** Stands beside every figure of the example. */
export function Invented({ text }: { text: string }): ReactElement {
  return (
    <Badge tone="accent" icon={<Icon name="notice" />}>
      {text}
    </Badge>
  );
}

const SQUARE = 'M-1.7-1.7h3.4v3.4h-3.4z';
const HATCHING = 'M-1.7 0L0-1.7M-1.7 1.7l3.4-3.4M0 1.7L1.7 0';

type Text = Pick<ExplorerData['text'], 'marks' | 'sensors'>;

function entries({ marks, sensors }: Text, view: View): [string, ReactElement][] {
  const track = (
    <g stroke={sensorColours.magnetometer} strokeLinecap="butt">
      <path d="M-2 0h4" strokeWidth="2.4" opacity=".2" />
      <path d="M-2 0h4" strokeWidth=".25" />
    </g>
  );
  const gap = <path d={SQUARE + HATCHING} stroke={colours.ink} strokeWidth=".2" />;
  const trees = (
    <g stroke={shades.edge} strokeWidth=".2">
      <path d={SQUARE + HATCHING} />
      <path d={HATCHING} transform="rotate(90)" />
    </g>
  );
  const detected = <SeedMark detected />;
  const missed = <SeedMark detected={false} />;
  const target = <TargetMark sensors={SENSORS} priority={110} />;
  const own: Record<View, [string, ReactElement][]> = {
    coverage: [
      [marks.track, track],
      [marks.gap, gap],
    ],
    detections: SENSORS.map((one) => [sensors[one], <DetectionMark key={one} sensor={one} />]),
    targets: [[marks.target, target]],
    trial: [
      [marks.detected, detected],
      [marks.missed, missed],
    ],
  };
  return [...own[view], [marks.exclusion, trees]];
}

export function MapKey({ text, view }: { text: Text; view: View }): ReactElement {
  return (
    <ul className="flex min-h-17 flex-wrap content-start gap-x-5 gap-y-1 px-5 pb-3 text-xs text-muted sm:min-h-10 sm:px-2">
      {entries(text, view).map(([words, mark]) => (
        <li key={words} className="flex items-center gap-1.5">
          <Swatch>{mark}</Swatch>
          {words}
        </li>
      ))}
    </ul>
  );
}

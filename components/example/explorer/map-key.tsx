import type { ReactElement } from 'react';
import { colours, sensorColours } from '@/components/console/kit/map/palette';
import { shades } from '@/components/example/drawing/layers';
import {
  DetectionMark,
  SeedMark,
  Swatch,
  SENSORS,
  TargetMark,
} from '@/components/example/drawing/marks';
import type { ExplorerData, View } from './data';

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

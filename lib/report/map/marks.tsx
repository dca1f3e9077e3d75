import type { ReactElement } from 'react';
import type { MapFrame } from './frame';

/** The colours of a printed map. They are attributes of the drawing, so it needs no style sheet. */
export const inks = {
  paper: '#ffffff',
  line: '#d5dad7',
  edge: '#76837f',
  ink: '#101c1f',
  muted: '#4b5b5e',
  accent: '#0a6470',
  swath: '#cbe3e5',
  hazard: '#b91c1c',
  caution: '#8a5300',
};

/** Gives text a white edge, so that it can be read over anything. */
export const halo = { stroke: inks.paper, strokeWidth: 3, paintOrder: 'stroke' };

// Every mark, outline and pattern differs in shape too, for a printer without colour.

const marks = {
  CONFIRMED: { d: 'm0-6l5.5 9.5h-11z', fill: inks.hazard, stroke: inks.paper, strokeWidth: 0.75 },
  UNREVIEWED: {
    d: 'm-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0',
    fill: inks.paper,
    stroke: inks.caution,
    strokeWidth: 1.5,
  },
  REMOVED: { d: 'm-3-3h6v6h-6z', fill: inks.ink, stroke: inks.paper, strokeWidth: 0.75 },
  detected: { d: 'm0-3l3 3l-3 3l-3-3z', fill: inks.accent },
  missed: { d: 'm0-6l6 6l-6 6l-6-6z', fill: inks.paper, stroke: inks.ink, strokeWidth: 2 },
};
export type MarkKind = keyof typeof marks;

export function Mark({ kind, at = [0, 0] }: { kind: MarkKind; at?: number[] }): ReactElement {
  const { d, ...look } = marks[kind];
  return <path d={`M${at.join(' ')}${d}`} {...look} />;
}

/** Attributes for a `<path>`. A page that draws gaps or exclusions also includes `<MapPatterns />`. */
export const areaLooks = {
  THREAT: { fill: 'none', stroke: inks.hazard, strokeWidth: 1.5 },
  SCANNING: { fill: 'none', stroke: inks.accent, strokeWidth: 1.25, strokeDasharray: '6 4' },
  CLEAR: { fill: 'none', stroke: inks.ink, strokeWidth: 1.25, strokeDasharray: '1.5 2.5' },
  covered: { fill: inks.swath },
  gap: { fill: 'url(#gap)', stroke: inks.ink, strokeWidth: 0.75 },
  notSurveyed: { fill: 'url(#not-surveyed)', stroke: inks.muted, strokeWidth: 0.75 },
};

/** The hatching of gaps and exclusions. It takes no room, and one serves every map on a page. */
export function MapPatterns(): ReactElement {
  const slanted = { patternUnits: 'userSpaceOnUse', patternTransform: 'rotate(45)' };
  return (
    <svg aria-hidden width={0} height={0} display="block">
      <pattern id="gap" width={3} height={3} {...slanted}>
        <path d="M1.5 0V3" stroke={inks.ink} strokeWidth={0.8} />
      </pattern>
      <pattern id="not-surveyed" width={5} height={5} {...slanted}>
        <path d="M2.5 0V5M0 2.5H5" stroke={inks.muted} strokeWidth={0.5} />
      </pattern>
    </svg>
  );
}

/** Lines or closed rings of longitudes and latitudes, as the `d` of a path. */
export function pathOf(lines: number[][][], frame: MapFrame): string {
  const point = ([lon = 0, lat = 0]: number[]): string => frame.project({ lat, lon }).join(' ');
  const withoutRepeats = (points: string[]): string[] =>
    points.filter((each, index) => index < 2 || each !== points[index - 1]);
  return lines.map((line) => `M${withoutRepeats(line.map(point)).join('L')}`).join('');
}

interface KeyProps {
  marks?: (readonly [kind: MarkKind, label: string])[];
  areas?: (readonly [look: keyof typeof areaLooks, label: string])[];
  remark?: string;
}

export function MapKey({ marks = [], areas = [], remark }: KeyProps): ReactElement {
  return (
    <p className="key">
      {marks.map(([kind, label]) => (
        <span key={kind}>
          <svg aria-hidden viewBox="-10 -8 20 16">
            <Mark kind={kind} />
          </svg>
          {label}
        </span>
      ))}
      {areas.map(([look, label]) => (
        <span key={look}>
          <svg aria-hidden viewBox="0 0 20 16">
            <path d="M1 3h18v10H1z" {...areaLooks[look]} />
          </svg>
          {label}
        </span>
      ))}
      {remark && <span>{remark}</span>}
    </p>
  );
}

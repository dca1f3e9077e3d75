import type { ReactElement } from 'react';

// The example's maps are drawn in metres, with north up. This file is also sent to the browser.

export type Point = readonly [x: number, y: number];

export const FRAME = { x: -7, y: -7, width: 122, height: 75 };
export const VIEW_BOX = `${FRAME.x} ${FRAME.y} ${FRAME.width} ${FRAME.height}`;

/** Where a point of the map lies, for text that is laid over it. */
export function placed([x, y]: Point): { left: string; top: string } {
  const percent = (share: number): string => `${(share * 100).toFixed(1)}%`;
  return { left: percent((x - FRAME.x) / FRAME.width), top: percent((y - FRAME.y) / FRAME.height) };
}

/** The outlines that every map shows, as SVG paths. */
export interface Ground {
  zones: { name: string; path: string; label: Point }[];
  exclusion: string;
}

export interface Lines {
  key: string;
  swathM: number;
  colour: string;
  joined: string;
  passed: string;
}

/** A map's words, laid over it as text so that they stay readable on a phone. */
export function MapLabels({ ground, scale }: { ground: Ground; scale: string }): ReactElement {
  return (
    <div aria-hidden="true" className="text-[0.6875rem] whitespace-nowrap text-muted sm:text-xs">
      {ground.zones.map(({ name, label }) => (
        <span key={name} style={placed(label)} className="absolute -translate-1/2">
          {name}
        </span>
      ))}
      <span style={placed([11.5, 64.4])} className="absolute -translate-y-1/2">
        {scale}
      </span>
    </div>
  );
}

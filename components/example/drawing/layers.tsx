// These are drawn into SVG files at build as well as in the browser, so they use no hook and no class.
import type { ReactElement } from 'react';
import { colours } from '@/components/console/kit/map/palette';
import type { Ground, Lines } from './plan';

export const shades = { field: '#101d22', line: '#24363c', edge: '#5f777e' };

export function Patterns(): ReactElement {
  const tile = { patternUnits: 'userSpaceOnUse', patternTransform: 'rotate(45)' };
  return (
    <defs>
      <pattern id="metres" width="10" height="10" patternUnits="userSpaceOnUse">
        <path d="M0 0h10v10H0z" fill={shades.field} stroke={shades.line} strokeWidth=".12" />
      </pattern>
      <pattern id="gap" width="1.1" height="1.1" {...tile}>
        <path d="M.5 0v1.1" stroke={colours.ink} strokeWidth=".22" />
      </pattern>
      <pattern id="trees" width="1.3" height="1.3" {...tile}>
        <path d="M0 0h1.3v1.3H0z" fill={colours.ground} stroke={shades.edge} strokeWidth=".22" />
      </pattern>
    </defs>
  );
}

/** The field with a 10 m grid. */
export function Field({ ground }: { ground: Ground }): ReactElement {
  return <path d={ground.zones.map(({ path }) => path).join('')} fill="url(#metres)" />;
}

export function Outlines({ ground }: { ground: Ground }): ReactElement {
  return (
    <g stroke={colours.muted} strokeWidth=".16">
      <path d={ground.zones.map(({ path }) => path).join('')} />
      <path d={ground.exclusion} fill="url(#trees)" />
      <path d="M0 64v.9h10V64" />
    </g>
  );
}

/** `strong` picks one flight out from the others. */
export function Track({ lines, strong }: { lines: Lines; strong?: boolean }): ReactElement {
  const { colour, joined, passed, swathM } = lines;
  return (
    <g stroke={colour}>
      <path d={joined} strokeWidth={swathM} opacity={strong ? 0.2 : 0.07} />
      <path d={joined} strokeWidth={strong ? 0.28 : 0.14} opacity={strong ? 1 : 0.6} />
      <path d={passed} strokeWidth=".12" strokeDasharray=".1 .5" opacity=".6" />
    </g>
  );
}

export function Gaps({ path }: { path: string }): ReactElement {
  return (
    <path d={path} fill="url(#gap)" fillRule="evenodd" stroke={colours.ink} strokeWidth=".2" />
  );
}

import type { ReactElement } from 'react';

const SIDE = 100;

interface MarksProps {
  sideM: number;
  searchRadiusM: number | null;
  /** The letter for north. */
  north: string;
  metres: (value: number) => string;
}

/** Whether the search circle runs off the picture, which its caption must then say. */
export function isCircleCut(sideM: number, searchRadiusM: number | null): boolean {
  return (searchRadiusM ?? 0) > sideM / 2;
}

/**
 * North, a scale bar and the search circle, to lie over a square picture in a positioned box. They
 * are black and white, to show on any ground and in any printer, and leave the middle bare.
 */
export function PictureMarks({ sideM, searchRadiusM, north, metres }: MarksProps): ReactElement {
  const unitsPerM = SIDE / sideM;
  const barM = sideM > 8 ? 2 : 1;
  const lines = (
    <>
      {searchRadiusM !== null && (
        <circle cx={SIDE / 2} cy={SIDE / 2} r={(searchRadiusM * unitsPerM).toFixed(1)} />
      )}
      <path d={`M4 94v2h${(barM * unitsPerM).toFixed(1)}v-2M95 13V4m-2 3l2-3 2 3`} />
    </>
  );
  return (
    <svg
      aria-hidden
      viewBox={`0 0 ${SIDE} ${SIDE}`}
      fill="none"
      style={{ position: 'absolute', inset: 0, width: '100%', height: '100%' }}
    >
      <g stroke="#000" strokeWidth={2.4}>
        {lines}
      </g>
      <g stroke="#fff" strokeWidth={1.5}>
        {lines}
      </g>
      <g
        fill="#000"
        stroke="#fff"
        strokeWidth={2.5}
        strokeLinejoin="round"
        paintOrder="stroke"
        fontSize={9}
      >
        <text x={4} y={92}>
          {metres(barM)}
        </text>
        <text x={91} y={11} textAnchor="end">
          {north}
        </text>
      </g>
    </svg>
  );
}

import type { ReactElement } from 'react';
import type { Shape } from '@/lib/geo/shape';

// The survey request's form loads this file in the browser, so it imports only types.

/** A small drawing of shapes with north up, by which someone knows their own field. */
export function OutlinePicture({
  shapes,
  className,
}: {
  shapes: Shape[];
  className: string;
}): ReactElement {
  const rings = shapes.flatMap((shape) =>
    shape.type === 'Polygon' ? shape.coordinates : shape.coordinates.flat(),
  );
  const [lon0 = 0, lat0 = 0] = rings[0]?.[0] ?? [];
  const across = Math.cos((lat0 * Math.PI) / 180);
  // In metres, roughly.
  const drawn = rings.map((ring) =>
    ring.map(([lon = 0, lat = 0]) =>
      [(lon - lon0) * across, lat0 - lat].map((n) => Math.round(n * 1e6) / 10),
    ),
  );
  const [[x, width], [y, height]] = [0, 1].map((axis) => {
    const values = drawn.flat().map((point) => point[axis] ?? 0);
    const least = Math.min(...values);
    return [least, Math.max(...values) - least || 1];
  }) as [number[], number[]];
  return (
    <svg
      aria-hidden
      viewBox={`${x} ${y} ${width} ${height}`}
      className={`shrink-0 overflow-visible ${className}`}
    >
      <path
        d={drawn.map((ring) => `M${ring.join(' ')}z`).join('')}
        fillRule="evenodd"
        vectorEffect="non-scaling-stroke"
        strokeLinejoin="round"
        className="fill-accent/15 stroke-accent stroke-[1.5]"
      />
    </svg>
  );
}

import { clsx } from 'clsx';
import type { ReactElement } from 'react';
import pictures from '@/lib/site/pictures.json' with { type: 'json' };

export type PictureName = keyof typeof pictures;

/** The number that ties a place in a picture to its note. The notes' own order says the same. */
export function Mark({ number }: { number: number }): ReactElement {
  return (
    <span
      aria-hidden="true"
      className="grid size-6 shrink-0 place-items-center rounded-full bg-ink text-xs font-semibold text-ground"
    >
      {number}
    </span>
  );
}

interface Props {
  name: PictureName;
  alt: string;
  /** Whether to show the numbers that notes refer to. */
  marked?: boolean;
  /** Whether it is on the first screen. */
  eager?: boolean;
  className?: string;
}

/** One of the drawings that scripts/draw-pictures.ts makes. */
export function Picture({ name, alt, marked, eager, className }: Props): ReactElement {
  const { width, height, marks } = pictures[name];
  return (
    <div className={clsx('relative', className)}>
      {/* eslint-disable-next-line @next/next/no-img-element -- next/image adds script and cannot shrink an SVG */}
      <img
        src={`/pictures/${name}.svg`}
        alt={alt}
        width={width}
        height={height}
        loading={eager ? undefined : 'lazy'}
        fetchPriority={eager ? 'high' : undefined}
        className="w-full"
      />
      {marked &&
        marks.map(({ left, top }, index) => (
          <span
            key={index}
            style={{ left: `${left}%`, top: `${top}%` }}
            className="absolute -translate-1/2 max-sm:scale-75"
          >
            <Mark number={index + 1} />
          </span>
        ))}
    </div>
  );
}

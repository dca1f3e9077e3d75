import { clsx } from 'clsx';
import type { ReactElement } from 'react';
import pictures from '@/lib/site/pictures.json' with { type: 'json' };

type PictureName = keyof typeof pictures;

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

export interface Passage {
  title: string;
  text: string;
}

/** The key to a picture's numbers, a sentence or two for each. */
export function Notes({ notes }: { notes: Passage[] }): ReactElement {
  return (
    <ol className="grid gap-8 md:grid-cols-3">
      {notes.map(({ title, text }, index) => (
        <li key={title} className="flex gap-4">
          <Mark number={index + 1} />
          <div className="max-w-sm">
            <p className="font-medium">{title}</p>
            <p className="mt-1.5 text-[0.9375rem] type-body">{text}</p>
          </div>
        </li>
      ))}
    </ol>
  );
}

/** The key to a picture's numbers, a few words for each. */
export function ShortNotes({ notes }: { notes: string[] }): ReactElement {
  return (
    <ol className="flex flex-wrap gap-x-7 gap-y-3 text-sm">
      {notes.map((note, index) => (
        <li key={note} className="flex items-center gap-2.5">
          <Mark number={index + 1} />
          {note}
        </li>
      ))}
    </ol>
  );
}

/** Four pictures that are read in order, each with its paragraph. */
export function PictureRow<Name extends PictureName>({
  items,
}: {
  items: Record<Name, Passage & { picture?: string }>;
}): ReactElement {
  return (
    <ol className="grid gap-x-8 gap-y-12 sm:grid-cols-2 lg:grid-cols-4">
      {(Object.keys(items) as Name[]).map((name, index) => (
        <li key={name}>
          <Picture name={name} alt={items[name].picture ?? ''} />
          <h3 className="mt-6 flex items-baseline gap-3 type-heading">
            <span aria-hidden="true" className="text-sm text-accent tabular-nums">
              0{index + 1}
            </span>
            {items[name].title}
          </h3>
          <p className="mt-2 type-body">{items[name].text}</p>
        </li>
      ))}
    </ol>
  );
}

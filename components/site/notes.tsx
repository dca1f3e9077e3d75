import type { ReactElement } from 'react';
import { Mark } from './picture';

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

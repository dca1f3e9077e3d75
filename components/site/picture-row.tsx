import type { ReactElement } from 'react';
import type { Passage } from './notes';
import { Picture, type PictureName } from './picture';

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

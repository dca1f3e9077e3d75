import type { ReactElement } from 'react';
import { levelNames, levels, type Level } from '@/lib/site/zones';
import type { MapView } from './map-view';

export function Swatch({ level }: { level: Level }): ReactElement {
  return (
    <span
      style={{ background: levels[level].colour }}
      className="size-3.5 shrink-0 rounded-full border border-black/25"
    />
  );
}

interface Props {
  view: MapView;
  hidden: Level[];
  onToggle: (level: Level) => void;
}

/** The key to the colours, which is also the filter. */
export function Legend({ view, hidden, onToggle }: Props): ReactElement {
  return (
    <fieldset>
      <legend className="type-heading">{view.text.legend}</legend>
      <p className="mt-1 text-sm text-muted noscript:hidden">{view.text.filterHint}</p>
      <div className="mt-3 grid gap-x-7 sm:max-lg:flex sm:max-lg:flex-wrap">
        {levelNames.map((level) => (
          <label key={level} className="flex min-h-10 cursor-pointer items-center gap-3">
            <input
              type="checkbox"
              checked={!hidden.includes(level)}
              onChange={() => onToggle(level)}
              className="size-4 accent-accent noscript:hidden"
            />
            <Swatch level={level} />
            {view.levelNames[level]}
          </label>
        ))}
      </div>
    </fieldset>
  );
}

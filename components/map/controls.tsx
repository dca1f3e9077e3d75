import { clsx } from 'clsx';
import { useEffect, useEffectEvent, useRef, type ReactElement } from 'react';
import { levelNames, levels, type Level } from '@/lib/site/zones';
import { hatching } from './hatching';
import type { MapView, NamedZone } from './map-view';

interface TickBoxProps {
  checked: boolean;
  onChange: (checked: boolean) => void;
}

/** A checkbox that always agrees with the map, which is drawn from React's state alone. */
export function TickBox({ checked, onChange }: TickBoxProps): ReactElement {
  const box = useRef<HTMLInputElement>(null);
  // It may have been pressed while the scripts were loading.
  const adopt = useEffectEvent(() => {
    if (box.current?.checked === !checked) onChange(!checked);
  });
  useEffect(() => adopt(), []);
  return (
    <input
      ref={box}
      type="checkbox"
      // Or the browser would put back old ticks after Back, without telling React.
      autoComplete="off"
      checked={checked}
      onChange={({ target }) => onChange(target.checked)}
      className="size-4 accent-accent noscript:hidden"
    />
  );
}

function Swatch({ level }: { level: Level }): ReactElement {
  const { colour } = levels[level];
  return (
    <svg aria-hidden className="size-6 shrink-0">
      <circle
        cx={12}
        cy={12}
        r={11}
        fill={colour}
        fillOpacity={0.6}
        stroke={colour}
        strokeWidth={2}
      />
      <circle cx={12} cy={12} r={10} fill={hatching(level)} />
    </svg>
  );
}

interface LegendProps {
  view: MapView;
  hidden: Level[];
  onShow: (level: Level, shown: boolean) => void;
}

/** The key to the colours and hatching, which is also the filter. */
export function Legend({ view, hidden, onShow }: LegendProps): ReactElement {
  return (
    <fieldset>
      <legend className="type-heading">{view.text.legend}</legend>
      <p className="mt-1 text-sm text-muted noscript:hidden">{view.text.filterHint}</p>
      <div className="mt-3 grid gap-x-7 sm:max-lg:flex sm:max-lg:flex-wrap">
        {levelNames.map((level) => (
          <label key={level} className="flex min-h-10 cursor-pointer items-center gap-3">
            <TickBox checked={!hidden.includes(level)} onChange={(shown) => onShow(level, shown)} />
            <Swatch level={level} />
            {view.levelNames[level]}
          </label>
        ))}
      </div>
    </fieldset>
  );
}

interface ZoneTableProps {
  view: MapView;
  chosen: NamedZone | null;
  onChoose: (zone: NamedZone) => void;
}

export function ZoneTable({
  view: { zones, text, levelNames },
  chosen,
  onChoose,
}: ZoneTableProps): ReactElement {
  return (
    <table className="w-full text-left text-sm tabular-nums sm:text-[0.9375rem]">
      <caption className="pb-5 text-left">
        <span className="block type-heading">{text.caption}</span>{' '}
        <span className="mt-1 block text-sm text-muted noscript:hidden">{text.tableHint}</span>
      </caption>
      <thead>
        <tr className="border-b border-ink text-sm *:pb-3 *:font-medium">
          <th scope="col">{text.zone}</th>
          <th scope="col">{text.level}</th>
          <th scope="col" className="text-right">
            {text.radius}
          </th>
          <th scope="col" className="text-right max-sm:hidden">
            {text.centre}
          </th>
        </tr>
      </thead>
      <tbody>
        {zones.map((zone) => (
          // The whole row takes a click. The button's own click, by key or pointer, rises to it.
          <tr
            key={zone.id}
            onClick={() => onChoose(zone)}
            className={clsx(
              'cursor-pointer border-b border-line hover:bg-ground',
              chosen?.id === zone.id && 'bg-raised',
            )}
          >
            <th scope="row" className="pr-2">
              <button
                type="button"
                aria-current={chosen?.id === zone.id}
                className="min-h-11 cursor-pointer text-left text-link decoration-line"
              >
                {zone.name}
              </button>
            </th>
            <td>
              <span className="flex items-center gap-2">
                <Swatch level={zone.level} />
                {levelNames[zone.level]}
              </span>
            </td>
            <td className="text-right whitespace-nowrap">{zone.radius}</td>
            <td className="text-right text-muted max-sm:hidden">{zone.centre}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

import { clsx } from 'clsx';
import type { ReactElement } from 'react';
import { Swatch } from './legend';
import type { MapView, NamedZone } from './map-view';

interface Props {
  view: MapView;
  chosen: NamedZone | null;
  onChoose: (zone: NamedZone) => void;
}

export function ZoneTable({
  view: { zones, text, levelNames },
  chosen,
  onChoose,
}: Props): ReactElement {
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

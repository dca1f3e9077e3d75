import { useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { NEIGHBOUR_REACH_M } from '@/lib/records/dig-vocabulary';
import { colours, liveSign } from './draw';

const DOT = 'M5 10a5 5 0 1 0 10 0a5 5 0 1 0-10 0';
const HATCHED = 'M1 1h18v18H1zM1 10l9-9M1 19L19 1M10 19l9-9';

const signs = [
  ['target', DOT, { fill: colours.target }],
  ['neighbour', 'M10 3l8 14H2z', { fill: colours.neighbour }],
  ['closed', DOT, { stroke: colours.closed, strokeWidth: 2 }],
  ['phone', DOT, { fill: colours.phone, stroke: `${colours.phone}44`, strokeWidth: 8 }],
  ['gap', HATCHED, { stroke: colours.gap }],
  ['exclusion', `${HATCHED}M1 10l9 9M1 1l18 18M10 1l9 9`, { stroke: colours.ink }],
] as const;

export function MapKey(): ReactElement {
  const t = useTranslations('field.map');
  return (
    <div className="text-sm leading-tight font-medium">
      <ul className="grid grid-cols-2 gap-x-2 gap-y-1">
        <li className="col-span-2 flex items-center gap-1.5">
          <svg aria-hidden viewBox="-11 -11 22 22" className="size-5 shrink-0">
            <path d={liveSign.body} fill={colours.target} stroke={colours.ink} strokeWidth={1.5} />
            <path d={liveSign.mark} fill="#ffffff" />
          </svg>
          {t('key.live')}
        </li>
        {signs.map(([name, path, look]) => (
          <li key={name} className="flex items-center gap-1.5">
            <svg aria-hidden viewBox="0 0 20 20" className="size-5 shrink-0">
              <path d={path} fill="none" {...look} />
            </svg>
            {t(`key.${name}`)}
          </li>
        ))}
      </ul>
      <p className="mt-2">{t('blank', { metres: NEIGHBOUR_REACH_M })}</p>
    </div>
  );
}

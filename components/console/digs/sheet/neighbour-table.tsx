import type { ReactElement } from 'react';
import { radiusOf, statusText } from '@/lib/formats/dig/wording';
import { formatPosition } from '@/lib/geo/format';
import type { Translator } from '@/lib/i18n/catalogues';
import type { PaperSheet } from '@/lib/survey/features/digs/sheets/export';
import { hazardLabel } from './marks';

/** Every neighbour of the printed targets, with its position. */
export function NeighbourTable({
  sheet,
  t,
}: {
  sheet: PaperSheet;
  t: Translator;
}): ReactElement | null {
  const all = sheet.targets.flatMap(({ named, further }) => [...named, ...further]);
  const hazards = [...new Map(all.map((hazard) => [hazard.number, hazard])).values()];
  if (hazards.length === 0) return null;
  const headings = ['mark', 'mgrs', 'degrees', 'radius', 'status'] as const;
  return (
    <table className="mt-[5mm] w-full text-left tabular-nums [&_:is(td,th)]:py-0.5 [&_:is(td,th)]:pr-2 [&_tr]:border-b [&_tr]:border-line">
      <thead>
        <tr>
          <th colSpan={headings.length} className="text-sm font-semibold text-hazard">
            {t('digSheets.sheet.neighbours')}
          </th>
        </tr>
        <tr className="text-muted">
          {headings.map((heading) => (
            <th key={heading} scope="col" className="font-medium">
              {t(`digSheets.sheet.${heading}`)}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {hazards
          .sort(
            (a, b) => Number(b.isLive ?? false) - Number(a.isLive ?? false) || a.number - b.number,
          )
          .map((hazard) => (
            <tr key={hazard.number} className={hazard.isLive ? 'font-bold text-hazard' : undefined}>
              <th scope="row">{hazardLabel(hazard.number)}</th>
              <td>{formatPosition(hazard, 'mgrs')}</td>
              <td>{formatPosition(hazard, 'decimal')}</td>
              <td>{t('digSheets.sheet.metres', { value: radiusOf(hazard) })}</td>
              <td>{statusText(hazard, t)}</td>
            </tr>
          ))}
      </tbody>
    </table>
  );
}

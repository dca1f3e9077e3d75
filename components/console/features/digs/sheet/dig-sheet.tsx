import './sheet.css';
import type { ReactElement } from 'react';

import { Logo } from '@/components/site/logo';
import { caution, momentText, radiusOf, statusText } from '@/lib/formats/dig/wording';
import { formatPosition } from '@/lib/geo/format';
import type { Translator } from '@/lib/i18n/catalogues';
import { outcomes } from '@/lib/records/dig-vocabulary';
import { MapPatterns } from '@/lib/report/map/marks';
import type { PaperSheet } from '@/lib/survey/features/digs/sheets/export';
import { CloseUpGround, closeUpPlane, SheetMap } from './maps';
import { hazardLabel } from './spots';
import { Boxes, TargetCard } from './target-card';

/** Every neighbour of the printed targets, with its position. */
function NeighbourTable({ sheet, t }: { sheet: PaperSheet; t: Translator }): ReactElement | null {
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

function marksOf({ example, status, awaitsApproval }: PaperSheet['list'], t: Translator): string[] {
  return [
    awaitsApproval === true && t('staffing.stop.short'),
    example && t('console.invented.example'),
    status === 'withdrawn' && t('digSheets.target.withdrawn'),
  ].filter((mark) => mark !== false);
}

/** The line at the foot of every printed page. */
export function sheetFooter(list: PaperSheet['list'], t: Translator): string {
  const [issued, printed] = [momentText(list.issuedAt), momentText(list.readAt)];
  const line = t('digSheets.sheet.footer', { id: list.id, issued, printed });
  return [line, ...marksOf(list, t)].join(' · ');
}

const SPARE_BOXES = [1, 2];

/** A dig list on A4: a map, a card for each target, and the hazards to keep clear of. */
export function DigSheet({ sheet, t }: { sheet: PaperSheet; t: Translator }): ReactElement {
  const { list, targets, part } = sheet;
  const [issued, printed] = [momentText(list.issuedAt), momentText(list.readAt)];
  const marks = marksOf(list, t);
  const facts = [
    ['targets', t('digSheets.sheet.part', { ...part, total: list.entries.length })],
    ['issued', issued],
    ['printed', printed],
  ] as const;
  const plane = closeUpPlane(sheet);

  return (
    <article className="dig-sheet bg-surface p-3 text-[0.6875rem] text-ink sm:p-[12mm] print:p-0">
      <MapPatterns />
      <CloseUpGround sheet={sheet} plane={plane} />
      <header>
        <div className="flex flex-wrap items-start justify-between gap-x-6 gap-y-2">
          <h1 className="min-w-0 flex-1 basis-56 text-2xl leading-tight font-semibold tracking-tight wrap-anywhere">
            {t('digSheets.title', { id: list.id })}{' '}
            <span className="block text-sm font-medium tracking-normal">
              {[list.name, `${list.missionId} ${list.location}`].filter(Boolean).join(' · ')}
            </span>
          </h1>
          <Logo embedded />
        </div>
        <dl className="mt-3 flex flex-wrap gap-x-6 gap-y-2">
          {facts.map(([name, value]) => (
            <div key={name}>
              <dt className="text-muted">{t(`digSheets.sheet.${name}`)}</dt>
              <dd className="font-medium tabular-nums">{value}</dd>
            </div>
          ))}
          <div className="flex-1 basis-40">
            <dt className="text-muted">{t('digSheets.sheet.team')}</dt>
            <dd className="h-6 border-b border-ink" />
          </div>
        </dl>
        {marks.map((mark) => (
          <p key={mark} className="mt-3 border-2 border-ink px-3 py-1.5 text-sm font-semibold">
            {mark}
          </p>
        ))}
        <p className="my-3 border-l-4 border-hazard pl-3 text-xs">{caution(list, t)}</p>
      </header>
      <SheetMap sheet={sheet} t={t} />
      <dl className="mt-3 grid break-after-page gap-x-6 gap-y-0.5 border-t border-line pt-2 sm:grid-cols-2">
        {outcomes.map((outcome) => (
          <div key={outcome} className="flex gap-1.5">
            <dt className="shrink-0 font-semibold">{t(`digs.outcomes.${outcome}`)}</dt>
            <dd>{t(`digs.meanings.${outcome}`)}</dd>
          </div>
        ))}
      </dl>
      {targets.map((around) => (
        <TargetCard key={around.entry.targetId} {...{ list, around, plane, t }} />
      ))}
      {SPARE_BOXES.map((number) => (
        <section key={number} className="mt-[3mm] break-inside-avoid border border-ink">
          <h2 className="px-2 py-1.5 text-sm font-semibold">{t('digSheets.sheet.unlisted')}</h2>
          <Boxes unlisted t={t} />
        </section>
      ))}
      <NeighbourTable sheet={sheet} t={t} />
    </article>
  );
}

import { clsx } from 'clsx';
import { ChevronLeft, ChevronRight, Ungroup, X } from 'lucide-react';
import { useFormatter, useTranslations } from 'next-intl';
import { useEffect, useRef, useState, type KeyboardEvent, type ReactElement } from 'react';
import { useApiQuery } from '@/components/console/kit/data/use-api-query';
import { Coordinates, Dash, Percent } from '@/components/console/kit/values';
import { useFlights } from '@/components/console/workspace/context';
import { Button } from '@/components/ui/button';
import { FaultNotice } from '@/components/ui/notice';
import { Empty } from '@/components/ui/panel';
import { Table, TableHead } from '@/components/ui/table';
import { RADIUS_IN_ACCURACIES } from '@/lib/analysis/fusion/estimate';
import type { MagneticPick, MagneticRun } from '@/lib/records/schemas/magnetic-run';
import { AnomalyCharts } from './anomaly-charts';
import { useOpenRun } from './provider';

const PAGE = 50;

function PickRow({ pick }: { pick: MagneticPick }): ReactElement {
  const t = useTranslations('magnetic.picks');
  const format = useFormatter();
  const { fateOf, chosen, choose, canAccept, toggleDropped } = useOpenRun();
  const { number, amplitudeNt, depthM, momentAm2, fit, mayBeSeveral } = pick;
  const fate = fateOf(pick);
  const isChosen = number === chosen?.number;
  const decimals = (value: number | null, digits: number): ReactElement | string =>
    value === null ? (
      <Dash />
    ) : (
      format.number(value, { minimumFractionDigits: digits, maximumFractionDigits: digits })
    );

  return (
    <tr
      onClick={() => choose(pick)}
      className={clsx(
        'cursor-pointer text-right hover:bg-raised',
        isChosen && 'bg-raised',
        fate !== 'taken' && 'text-muted',
      )}
    >
      <th scope="row" className="text-left font-medium">
        <button
          type="button"
          aria-current={isChosen || undefined}
          aria-label={`${t('name', { number })}${mayBeSeveral ? `. ${t('several')}` : ''}`}
          title={mayBeSeveral ? t('several') : undefined}
          className={clsx(
            '-my-1 flex min-h-6 min-w-6 cursor-pointer items-center gap-1 text-accent',
            fate === 'dropped' && 'line-through',
          )}
        >
          {number}
          {mayBeSeveral && <Ungroup aria-hidden className="size-3.5 text-ink" />}
        </button>
      </th>
      <td>{decimals(amplitudeNt, amplitudeNt < 100 ? 1 : 0)}</td>
      <td>{decimals(depthM, 1)}</td>
      <td>{decimals(momentAm2, 2)}</td>
      <td>
        <Percent value={fit} />
      </td>
      <td>
        {fate === 'under' ? (
          <span role="img" aria-label={t('fates.under')} title={t('fates.under')}>
            —
          </span>
        ) : (
          <input
            type="checkbox"
            aria-label={t('take', { number })}
            checked={fate === 'taken'}
            disabled={!canAccept}
            onChange={() => toggleDropped(pick)}
            className="size-4 cursor-pointer align-middle accent-accent"
          />
        )}
      </td>
    </tr>
  );
}

/** Every pick, strongest first, a page at a time. The page follows the chosen pick. */
export function PickList({ picks }: { picks: MagneticPick[] }): ReactElement {
  const t = useTranslations('magnetic.picks');
  const { chosen, choose } = useOpenRun();
  const index = chosen ? picks.indexOf(chosen) : -1;
  const [shown, setShown] = useState({ index: -1, page: 0 });
  if (shown.index !== index)
    setShown({ index, page: index < 0 ? shown.page : Math.floor(index / PAGE) });
  const first = shown.page * PAGE;
  const rows = picks.slice(first, first + PAGE);

  const body = useRef<HTMLTableSectionElement>(null);
  const isStepping = useRef(false);
  useEffect(() => {
    const current = body.current?.querySelector<HTMLElement>('[aria-current]');
    if (isStepping.current) current?.focus();
    // On a phone this would scroll the map, which was just tapped, out of the window.
    else if (document.body.scrollHeight <= window.innerHeight)
      current?.scrollIntoView({ block: 'nearest' });
    isStepping.current = false;
  }, [index]);

  function step(event: KeyboardEvent): void {
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const row = (event.target as Element).closest('tr');
    const next = by && row && picks[first + row.sectionRowIndex + by];
    if (!next) return;
    event.preventDefault();
    isStepping.current = true;
    choose(next);
  }

  if (picks.length === 0) return <Empty title={t('none')} text={t('noneMeans')} />;
  return (
    <div className="flex min-h-0 min-w-0 flex-col max-md:max-h-80">
      <Table
        label={t('label')}
        className="min-h-0 flex-1 [&_:is(td,th):not(:first-child,:last-child)]:px-1!"
      >
        <TableHead
          columns={[
            t('number'),
            ...(['amplitude', 'depth', 'moment', 'fit', 'taken'] as const).map((name) => ({
              right: t(name),
            })),
          ]}
        />
        <tbody ref={body} onKeyDown={step}>
          {rows.map((pick) => (
            <PickRow key={pick.number} pick={pick} />
          ))}
        </tbody>
      </Table>
      {picks.length > PAGE && (
        <div className="flex shrink-0 items-center gap-1 border-t border-line py-1 pr-1.5 pl-4">
          <p className="flex-1 text-xs text-muted">
            {t('page', { from: first + 1, to: first + rows.length, total: picks.length })}
          </p>
          <Button
            size="sm"
            variant="quiet"
            aria-label={t('stronger')}
            aria-disabled={first === 0}
            onClick={() => setShown({ index, page: shown.page - 1 })}
          >
            <ChevronLeft aria-hidden />
          </Button>
          <Button
            size="sm"
            variant="quiet"
            aria-label={t('weaker')}
            aria-disabled={first + PAGE >= picks.length}
            onClick={() => setShown({ index, page: shown.page + 1 })}
          >
            <ChevronRight aria-hidden />
          </Button>
        </div>
      )}
    </div>
  );
}

export function ChosenPick({ run, pick }: { run: MagneticRun; pick: MagneticPick }): ReactElement {
  const t = useTranslations('magnetic.picks');
  const { fateOf, choose } = useOpenRun();
  const { number } = pick;
  const { data, error } = useApiQuery('GET /magnetic-runs/{id}/picks/{number}', {
    params: { id: run.id, number: String(number) },
  });
  const flight = useFlights().data?.items.find(({ id }) => id === run.flightId);
  const fate = fateOf(pick);
  return (
    <div className="grid grid-cols-1 gap-2 border-b border-line pb-4">
      <div className="flex items-start gap-2">
        <div className="min-w-0 flex-1">
          <h3 className="font-semibold">
            {t('name', { number })}
            {fate !== 'taken' && ` · ${t(`fates.${fate}`)}`}
          </h3>
          <p className="text-xs text-muted">
            <Coordinates position={pick} />
          </p>
        </div>
        <Button size="sm" variant="quiet" aria-label={t('close')} onClick={() => choose(undefined)}>
          <X aria-hidden />
        </Button>
      </div>
      {pick.mayBeSeveral && <p>{t('several')}</p>}
      <FaultNotice error={error} />
      {data && flight ? (
        <AnomalyCharts
          view={data}
          pick={pick}
          circle={{
            ...pick,
            searchRadiusM: RADIUS_IN_ACCURACIES * Math.hypot(flight.accuracyM, pick.accuracyM),
          }}
        />
      ) : (
        !error && <p className="h-64 text-muted">{t('loading')}</p>
      )}
    </div>
  );
}

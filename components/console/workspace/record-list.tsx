import { clsx } from 'clsx';
import { useTranslations } from 'next-intl';
import { Fragment, type KeyboardEvent, type ReactElement, type ReactNode } from 'react';
import { moveFor } from '@/components/console/kit/keys';
import { Button, buttonClass } from '@/components/ui/button';
import { Empty } from '@/components/ui/panel';
import { Table } from '@/components/ui/table';
import type { Translator } from '@/lib/i18n/catalogues';
import { limitNames } from '@/lib/records/measures';
import type { Detection } from '@/lib/records/schemas/detection';
import type { Target } from '@/lib/records/schemas/target';
import { useWorkspace } from './context';
import { filterNames, Filters } from './filters';
import { AddressLink } from './navigation';
import { SizeFilters } from './size-filters';
import type { Records } from './use-records';

const noFilters = Object.fromEntries(
  [...filterNames, ...limitNames, 'cursor'].map((name) => [name, undefined]),
);
const link = buttonClass({ size: 'sm' });

interface ListProps<Item> {
  records: Records<Item>;
  children?: ReactNode;
}

/** The filters, and under them the table that is given, or why there is none. */
export function FilteredList<Item>({ records, children }: ListProps<Item>): ReactElement {
  const t = useTranslations('mission.table');
  const { filters } = useWorkspace();
  const { cursor, page, rows, rowsKey } = records;
  const narrowed = Object.keys(filters).length > 0 || cursor !== undefined;
  const waiting = page.previous || !page.data;

  return (
    <>
      <Filters />
      <SizeFilters />
      {rows.length > 0 && (page.data || !page.error) ? (
        <Fragment key={rowsKey}>{children}</Fragment>
      ) : (
        <Empty
          title={page.error ?? t(waiting ? 'loading' : narrowed ? 'noMatch' : 'none')}
          text={narrowed || waiting ? undefined : t('noneText')}
        >
          {narrowed && (
            <AddressLink to={noFilters} className={link}>
              {t('clear')}
            </AddressLink>
          )}
        </Empty>
      )}
    </>
  );
}

export function ListFooter({ children }: { children: ReactNode }): ReactElement {
  return (
    <div className="grid shrink-0 gap-2 border-t border-line px-4 py-2 text-[0.8125rem]">
      {children}
    </div>
  );
}

/** How many rows are shown, unless there is a `note`, then the children and the links to other pages. */
export function ListPager<Item>({
  records: { cursor, page, rows, tidy },
  note,
  children,
}: ListProps<Item> & { note?: string }): ReactElement {
  const t = useTranslations('mission.table');
  const left = rows.filter((row) => row.left).length;
  const count = { count: rows.length - left, total: page.data?.total ?? 0 };
  const showing = page.data?.totalIsExact === false ? 'showingSome' : 'showing';

  return (
    <div className="flex min-h-8 flex-wrap items-center justify-end gap-2">
      <p className="mr-auto text-muted">
        {note ?? (page.previous || !page.data ? t('loading') : t(showing, count))}
      </p>
      {children}
      {left > 0 && (
        <Button size="sm" onClick={tidy}>
          {t('tidy', { count: left })}
        </Button>
      )}
      {cursor && (
        <AddressLink to={{ cursor: undefined }} className={link}>
          {t('first')}
        </AddressLink>
      )}
      {page.data?.next && (
        <AddressLink to={{ cursor: page.data.next }} aria-disabled={page.previous} className={link}>
          {t('next')}
        </AddressLink>
      )}
    </div>
  );
}

export interface RowParts {
  tickBox?: ReactNode;
  status: ReactNode;
  /** Why a row that has left the filter is still there. */
  leftNote?: string;
  /** What tells this record from its neighbours. */
  summary: ReactNode;
  /** Hears the keys that move nowhere. `moveTo` chooses and focuses the row of that index. */
  onKey?: (event: KeyboardEvent, moveTo: (index: number) => void) => void;
}

interface RecordTableProps<Item> {
  records: Records<Item>;
  label: string;
  summaryHeading: string;
  /** With it, the table has a column of tick boxes. */
  tickAll?: ReactNode;
  partsOf: (
    row: Records<Item>['rows'][number],
    place: { at: number; isChosen: boolean; isTabStop: boolean },
  ) => RowParts;
}

export function RecordTable<Item extends { id: string }>({
  records: { rows, chosen },
  label,
  summaryHeading,
  tickAll,
  partsOf,
}: RecordTableProps<Item>): ReactElement {
  const t = useTranslations('mission');
  const { choose } = useWorkspace();
  const chosenId = chosen.data?.id;
  // One row is in the tab order; the arrow keys reach the rest.
  const tabStop = (rows.find(({ item }) => item.id === chosenId) ?? rows[0])?.item.id;

  function onKeyDown(event: KeyboardEvent<HTMLElement>, at: number, { onKey }: RowParts): void {
    const moveTo = (index: number): void => {
      const row = rows[index];
      if (!row) return;
      event.currentTarget.parentElement?.children[index]?.querySelector('button')?.focus();
      choose(row.item.id, { replace: true });
    };
    const move = moveFor(event);
    if (!move) return onKey?.(event, moveTo);
    event.preventDefault();
    moveTo(at + move);
  }

  return (
    <Table label={label} className="min-h-0 flex-1 border-t border-line [&>table]:table-fixed">
      <thead>
        <tr>
          {tickAll && (
            <th scope="col" className="w-9">
              {tickAll}
            </th>
          )}
          <th scope="col" className={tickAll ? 'w-20' : 'w-22'}>
            {t('fields.id')}
          </th>
          <th scope="col" className="w-37">
            {t('fields.status')}
          </th>
          <th scope="col" className="truncate">
            {summaryHeading}
          </th>
        </tr>
      </thead>
      <tbody className="whitespace-nowrap">
        {rows.map((row, at) => {
          const { id } = row.item;
          const [isChosen, isTabStop] = [id === chosenId, id === tabStop];
          const parts = partsOf(row, { at, isChosen, isTabStop });
          return (
            <tr
              key={id}
              onKeyDown={(event) => onKeyDown(event, at, parts)}
              onClick={({ target, currentTarget, detail }) => {
                if ((target as Element).closest('label')) return;
                // A click leaves the focus here, ready for the keys. Enter goes to the details.
                currentTarget.querySelector('button')?.focus();
                choose(id, { focus: detail === 0 });
              }}
              className={clsx(
                'h-12 cursor-pointer hover:bg-raised',
                isChosen && 'bg-raised shadow-[inset_2px_0_var(--color-accent)]',
              )}
            >
              {tickAll && <td>{parts.tickBox}</td>}
              <th scope="row">
                <button
                  type="button"
                  tabIndex={isTabStop ? 0 : -1}
                  aria-current={isChosen || undefined}
                  className="min-h-6 cursor-pointer scroll-mb-16 font-medium text-accent"
                >
                  {id}
                </button>
              </th>
              <td className="leading-none">
                {parts.status}
                {row.left && (
                  <span className="block truncate text-[0.6875rem] leading-3 text-muted">
                    {parts.leftNote ?? t('table.left')}
                  </span>
                )}
              </td>
              <td className="leading-4">{parts.summary}</td>
            </tr>
          );
        })}
      </tbody>
    </Table>
  );
}

/** What a record is said to be: a seed, or else the first model or category that its evidence names. */
export function kindOf(
  { standing }: Pick<Target, 'standing'>,
  evidence: Pick<Detection, 'ordnanceModel' | 'category'>[],
  t: Translator,
): string | null | undefined {
  if (standing === 'seed') return t('digs.standings.seed');
  const model = evidence.find((each) => each.ordnanceModel)?.ordnanceModel;
  const category = evidence.find((each) => each.category)?.category;
  return model ?? (category && t(`console.categories.${category}`));
}

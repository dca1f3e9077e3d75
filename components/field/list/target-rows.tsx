import { Check, Crosshair, Hourglass, TriangleAlert } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { Button, Part, TextField } from '@/components/field/controls';
import type { Fix } from '@/components/field/use-fix';
import { distanceM } from '@/lib/geo/geodesic';
import { eastNorthM } from '@/lib/geo/offset';
import type { Position } from '@/lib/geo/position';
import { mayBeSeveral } from '@/lib/records/finding-facts';
import type { DigList, DigListEntry } from '@/lib/records/schemas/dig-list';
import { isOpen } from '@/lib/records/vocabulary';
import { useAnswerState } from './answers';
import { isToDo, type Ground } from './ground';

/** Only this many rows are drawn at a time, so a long list opens as fast as a short one. */
const PAGE = 25;

interface RowsView {
  search: string;
  toDoOnly: boolean;
  /** Where the phone was when "nearest first" was pressed. Rows do not move as it walks. */
  from: Position | null;
  shown: number;
}

export const firstView: RowsView = { search: '', toDoOnly: false, from: null, shown: PAGE };

export interface RowsProps {
  list: DigList;
  ground: Ground;
  fix: Fix | null;
  view: RowsView;
  setView(view: RowsView): void;
}

function Row({
  list,
  entry,
  ground,
  fix,
}: Omit<RowsProps, 'view' | 'setView'> & { entry: DigListEntry }): ReactElement {
  const t = useTranslations();
  const stateOf = useAnswerState();
  const { targetId, now, changes } = entry;
  const answers = ground.answers.get(targetId) ?? [];
  const marks = [
    t(`console.status.${now.status}`),
    ...answers.map((answer) =>
      answer.state === 'applied' || answer.state === 'noted'
        ? t(`digs.outcomes.${answer.outcome}`)
        : `${t(`digs.outcomes.${answer.outcome}`)} (${stateOf(answer)})`,
    ),
    ...changes.map((change) => t(`digs.changes.${change}`)),
  ];
  const [Icon, look] = answers.some(({ stands }) => stands)
    ? [TriangleAlert, 'bg-hazard text-white']
    : isToDo(entry, ground)
      ? [Crosshair, 'bg-accent text-on-accent']
      : [isOpen(now.status) ? Hourglass : Check, 'bg-surface'];
  return (
    <a
      id={targetId}
      href={`#${list.id}/${targetId}`}
      className="flex overflow-hidden rounded-md border-2 border-ink bg-surface"
    >
      <span className={`grid w-12 shrink-0 place-items-center border-r-2 border-ink ${look}`}>
        <Icon aria-hidden className="size-7" />
      </span>
      <span className="min-w-0 flex-1 px-3 py-2">
        <span className="flex justify-between gap-3 text-xl font-bold tabular-nums">
          <span>{targetId}</span>{' '}
          {fix && <span>{t('field.metres', { metres: Math.round(distanceM(fix, entry)) })}</span>}
        </span>{' '}
        <span className="block text-base">{marks.join(' · ')}</span>{' '}
        {mayBeSeveral(entry) && (
          <span className="rounded-sm bg-[#ffe14d] px-1.5 text-base font-semibold">
            {t('field.target.several')}
          </span>
        )}
      </span>
    </a>
  );
}

function nearestFirst(entries: DigListEntry[], from: Position): DigListEntry[] {
  return entries
    .map((entry) => ({ entry, ...eastNorthM(from, entry) }))
    .sort((a, b) => Math.hypot(a.eastM, a.northM) - Math.hypot(b.eastM, b.northM))
    .map(({ entry }) => entry);
}

export function TargetRows({ list, ground, fix, view, setView }: RowsProps): ReactElement {
  const t = useTranslations('field.list');
  const { search, toDoOnly, from, shown } = view;
  const change = (part: Partial<RowsView>): void => setView({ ...view, shown: PAGE, ...part });
  const toDo = list.entries.filter((entry) => isToDo(entry, ground));
  const digits = search.replace(/\D/g, '');
  const matching = (toDoOnly ? toDo : list.entries).filter(({ targetId }) =>
    targetId.includes(digits),
  );
  const rows = from ? nearestFirst(matching, from) : matching;

  return (
    <Part title={t('targets', { left: toDo.length, total: list.entries.length })}>
      <div className="grid grid-cols-2 gap-2">
        <Button aria-pressed={toDoOnly} onClick={() => change({ toDoOnly: !toDoOnly })}>
          {t('toDoOnly')}
        </Button>
        <Button
          aria-pressed={from !== null}
          aria-disabled={!from && !fix}
          onClick={() => change({ from: from ? null : fix })}
        >
          {t('nearestFirst')}
        </Button>
      </div>
      {list.entries.length > PAGE && (
        <TextField
          label={t('search')}
          inputMode="numeric"
          value={search}
          onChange={(event) => change({ search: event.target.value })}
        />
      )}
      {rows.length === 0 && <p>{t('noRows')}</p>}
      <ul className="grid grid-cols-1 gap-2">
        {rows.slice(0, shown).map((entry) => (
          <li key={entry.targetId}>
            <Row {...{ list, entry, ground, fix }} />
          </li>
        ))}
      </ul>
      {rows.length > shown && (
        <Button onClick={() => change({ shown: shown + 4 * PAGE })}>
          {t('more', { count: rows.length - shown })}
        </Button>
      )}
    </Part>
  );
}

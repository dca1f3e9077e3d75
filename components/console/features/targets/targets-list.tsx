import { Copy, Image as ImageIcon } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { isShortcut } from '@/components/console/kit/keys';
import { SensorIcon } from '@/components/console/kit/status';
import { useWorkspace, type ShownTarget } from '@/components/console/workspace/context';
import { Slot } from '@/components/console/workspace/feature';
import {
  FilteredList,
  kindOf,
  ListFooter,
  ListPager,
  RecordTable,
  type RowParts,
} from '@/components/console/workspace/record-list';
import { MeasuresLine } from './measures';
import { onVerdictKey, useTargets } from './provider';
import { TakeBackButton, VerdictStatus } from './verdict-controls';

function TickBox({
  label,
  checked,
  tabbable,
  onChange,
}: {
  label: string;
  checked: boolean;
  tabbable: boolean;
  onChange: () => void;
}): ReactElement {
  return (
    <label className="-mx-2 grid size-8 cursor-pointer place-items-center">
      <input
        type="checkbox"
        aria-label={label}
        checked={checked}
        tabIndex={tabbable ? 0 : -1}
        onChange={onChange}
        className="size-4 accent-accent"
      />
    </label>
  );
}

function TargetSummary({ target }: { target: ShownTarget }): ReactElement {
  const t = useTranslations();
  const { priority, sensors, detections, mayBeSeveral } = target;
  const hasPhoto = detections.some(({ photoIds }) => photoIds.length > 0);
  return (
    <>
      <span className="flex items-center gap-1 [&>svg]:size-3.5 [&>svg]:shrink-0">
        <span className="mr-auto font-medium">{priority}</span>
        {sensors.map((sensor) => (
          <SensorIcon key={sensor} sensor={sensor} />
        ))}
      </span>
      <span className="flex items-center gap-1 text-xs text-muted [&>svg]:size-3 [&>svg]:shrink-0">
        <span className="mr-auto truncate">
          {kindOf(target, detections, t) ?? detections[0]?.ref}
        </span>
        {mayBeSeveral && (
          <Copy role="img" aria-label={t('targets.mayBeSeveral')} className="text-caution" />
        )}
        {hasPhoto && <ImageIcon role="img" aria-label={t('targets.photos.has')} />}
      </span>
    </>
  );
}

function TargetsTable(): ReactElement {
  const t = useTranslations('mission');
  const { canChange, chosen: chosenId, ticked, tick, toggle } = useWorkspace();
  const records = useTargets();
  const { rows, chosen, verdicts } = records;
  const tickedIds = new Set(ticked.map(({ id }) => id));
  const listed = rows.flatMap(({ item, left }) => (left ? [] : [verdicts.latest(item)]));
  const allTicked = listed.length > 0 && listed.every(({ id }) => tickedIds.has(id));

  const keysOf =
    (target: ShownTarget, at: number): RowParts['onKey'] =>
    (event, moveTo) => {
      if (event.code === 'KeyX' && isShortcut(event)) return toggle(target);
      // The focus can stay on a row while Back or the map opens another record. A key judges the open
      // target or, where that cannot be mistaken, the ticked ones. With neither, it only opens the row.
      const openAt = rows.findIndex(({ item }) => item.id === chosenId);
      const open =
        rows[openAt] &&
        (chosen.data?.id === chosenId ? chosen.data : verdicts.latest(rows[openAt].item));
      const meansTicked = ticked.length > 1 || (ticked.length === 1 && !chosenId);
      const outcome = onVerdictKey(event, verdicts, meansTicked ? ticked : open ? [open] : []);
      if (outcome?.tookBack) moveTo(rows.findIndex(({ item }) => item.id === outcome.tookBack));
      else if (outcome && !meansTicked)
        moveTo(open ? Math.min(openAt + (outcome.sent ? 1 : 0), rows.length - 1) : at);
    };

  return (
    <RecordTable
      records={records}
      label={t('tabs.targets')}
      summaryHeading={t('table.priority')}
      tickAll={
        canChange && (
          <TickBox
            label={t('table.tickAll')}
            checked={allTicked}
            tabbable
            onChange={() => tick(allTicked ? [] : listed)}
          />
        )
      }
      partsOf={({ item, left }, { at, isChosen, isTabStop }) => {
        const { id } = item;
        const target = (isChosen && chosen.data) || verdicts.latest(item);
        const isMine = !isChosen && target.version > item.version;
        // A row that has left the filter is no longer read, so its old status is not shown.
        const isCurrent = !left || isMine || isChosen || verdicts.isSaving(id);
        return {
          tickBox: (
            <TickBox
              label={t('table.tick', { id })}
              checked={tickedIds.has(id)}
              tabbable={isTabStop}
              onChange={() => toggle(target)}
            />
          ),
          status: isCurrent && (
            <>
              <VerdictStatus item={target} />
              {!left && <MeasuresLine target={target} className="-mr-2 pt-0.5 leading-3" />}
            </>
          ),
          leftNote: isMine ? t('table.yours') : undefined,
          summary: <TargetSummary target={target} />,
          onKey: canChange ? keysOf(target, at) : undefined,
        };
      }}
    />
  );
}

export function TargetsList(): ReactElement {
  const t = useTranslations('mission.table');
  const { canChange, chosen, ticked, picking } = useWorkspace();
  const records = useTargets();
  const { rows, verdicts } = records;
  const count = ticked.length;

  return (
    <>
      {canChange && <Slot name="aboveTargets" />}
      <FilteredList records={records}>
        <TargetsTable />
      </FilteredList>
      <ListFooter>
        {count > 0 && !picking && <Slot name="tickedActions" />}
        <ListPager records={records} note={count > 0 ? t('ticked', { count }) : undefined}>
          {!chosen && verdicts.last && <TakeBackButton verdicts={verdicts} />}
        </ListPager>
        {canChange && rows.length > 0 && (
          <p className="text-xs leading-5 text-muted max-lg:hidden pointer-coarse:hidden">
            {t.rich('keys', {
              key: (name) => (
                <kbd className="rounded-sm border border-line px-1 font-sans text-ink">{name}</kbd>
              ),
            })}
          </p>
        )}
      </ListFooter>
    </>
  );
}

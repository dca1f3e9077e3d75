import { TriangleAlert } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { formatPosition } from '@/lib/geo/format';
import { parsePosition } from '@/lib/geo/parse';
import type { Position } from '@/lib/geo/position';
import { placeOf } from '@/lib/records/finding-facts';
import { useField } from './context';
import { useAgo } from './controls';
import { SaveLeftForm } from './record/save-left-form';
import { readList } from './store/copies';
import { draftKey, isUnsentOrdnance, type DraftPlace } from './store/outbox';
import { useStored } from './store/use-stored';

/** Where the item was said to lie, or else its target. */
function PositionToReadOut({
  listId,
  target,
  stated,
}: Pick<DraftPlace, 'listId' | 'target'> & { stated?: Position | null }): ReactElement {
  const list = useStored(['list', listId], () => readList(listId));
  const position = stated ?? list?.entries.find(({ targetId }) => targetId === target);
  // It keeps its line while the list is read, so that nothing below moves under a finger.
  return <b className="block min-h-7 text-lg">{position && formatPosition(position, 'mgrs')}</b>;
}

/** It names each report and form to whoever has the phone, and shows a position to its maker alone. */
export function UnsentOrdnance(): ReactElement | null {
  const t = useTranslations('field');
  const ago = useAgo();
  const { account, waiting, liveDrafts } = useField();
  const live = waiting.filter(isUnsentOrdnance);
  const corrected = new Set(liveDrafts.map(({ amends }) => amends));
  const saved = live.filter(({ finding }) => !corrected.has(finding.id));
  const count = saved.length + liveDrafts.length;
  if (count === 0) return null;
  return (
    <div
      role="alert"
      className="mx-4 mt-4 flex gap-2 rounded-md border-2 border-ink bg-hazard p-3 leading-snug text-white"
    >
      <TriangleAlert aria-hidden className="size-6 shrink-0" />
      <div className="grid min-w-0 grid-cols-1 gap-1">
        <p className="text-xl leading-tight font-bold">{t('unsent.live', { count })}</p>
        <p className="font-semibold">{t('unsent.call')}</p>
        <ul className="grid grid-cols-1 gap-1 text-base">
          {saved.map(({ owner, target, finding }) => (
            <li key={finding.id}>
              {[target ?? t('unlisted'), finding.listId, ago(finding.at)].join(' · ')}
              {owner === account?.email && (
                <PositionToReadOut
                  listId={finding.listId}
                  target={target}
                  stated={placeOf(finding)}
                />
              )}
            </li>
          ))}
          {liveDrafts.map((draft) => (
            <li key={draftKey(draft)}>
              {[draft.target ?? t('unlisted'), draft.listId, t('unsent.unfinished')].join(' · ')}
              {draft.owner === account?.email ? (
                <PositionToReadOut
                  listId={draft.listId}
                  target={draft.target}
                  stated={parsePosition(draft.fields.position?.trim() ?? '')}
                />
              ) : (
                <SaveLeftForm draft={draft} />
              )}
            </li>
          ))}
        </ul>
      </div>
    </div>
  );
}

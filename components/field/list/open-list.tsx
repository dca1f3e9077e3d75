import { useTranslations } from 'next-intl';
import { useEffect, useMemo, useState, type ReactElement } from 'react';
import { useField } from '@/components/field/context';
import { Note, Screen } from '@/components/field/controls';
import { RecordScreen } from '@/components/field/record/record-screen';
import { KEEP_DAYS, readList, type Account } from '@/components/field/store/copies';
import { correctionPlace, draftKey, isCorrectable } from '@/components/field/store/outbox';
import { useStored } from '@/components/field/store/use-stored';
import { useFix } from '@/components/field/use-fix';
import { groundOf } from './ground';
import { ListScreen } from './list-screen';
import { PositionStrip } from './position-strip';
import { firstView } from './target-rows';
import { TargetScreen } from './target-screen';
import { useScreenAwake } from './use-screen-awake';

interface OpenListProps {
  account: Account;
  listId: string;
  /** A target's id, or `unlisted`. */
  target?: string;
  recording: boolean;
  /** The id of the refused finding that the form is to correct. */
  amends?: string;
}

/** The screens of one list, under the strip that watches the phone's position. */
export function OpenList({
  account,
  listId,
  target,
  recording,
  amends,
}: OpenListProps): ReactElement {
  const t = useTranslations('field');
  const { link, own, reached, fault } = useField();
  const whereabouts = useFix();
  useScreenAwake();
  const [view, setView] = useState(firstView);
  const [cameFrom, setCameFrom] = useState(target);
  if (target && target !== cameFrom) setCameFrom(target);
  const copiedAt = account.copiedAt[listId];
  const copy = useStored(['list', listId], () => readList(listId));
  const list = copiedAt === undefined ? null : copy;
  const ground = useMemo(() => list && groundOf(list, own), [list, own]);

  useEffect(() => {
    link.open(listId);
    return () => link.open(null);
  }, [link, listId]);

  const { fix } = whereabouts;
  const entry = list?.entries.find(({ targetId }) => targetId === target);
  function screen(): ReactElement {
    // A form outlives its list, so that a withdrawal loses nothing that was half recorded.
    if (recording && target && list !== undefined) {
      const place = { owner: account.email, listId, target: target === 'unlisted' ? null : target };
      const refused = own.find((one) => one.finding.id === amends && isCorrectable(one));
      if (refused || !amends) {
        const form = { place: refused ? correctionPlace(refused) : place, refused };
        return <RecordScreen key={draftKey(form.place)} {...{ ...form, list, entry, fix }} />;
      }
    }
    if (list && ground && copiedAt) {
      if (entry) return <TargetScreen key={target} {...{ list, entry, ground, fix, copiedAt }} />;
      return <ListScreen {...{ list, ground, fix, copiedAt, cameFrom, view, setView }} />;
    }
    if (fault) return <Screen title={listId} />;
    const given = account.lists?.some(({ id }) => id === listId) ?? reached !== false;
    return (
      <Screen title={listId}>
        <Note>
          {!given
            ? t('list.gone', { days: KEEP_DAYS })
            : reached === false && !copiedAt
              ? t('list.needsSignal')
              : t('opening')}
        </Note>
        {(!given || (reached === false && !copiedAt)) && <Note>{t('byCall')}</Note>}
      </Screen>
    );
  }

  return (
    <>
      {ground && <PositionStrip {...whereabouts} hazards={ground.hazards} />}
      {screen()}
    </>
  );
}

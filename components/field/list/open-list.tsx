import { clsx } from 'clsx';
import { LocateFixed, LocateOff, TriangleAlert } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useEffect, useMemo, useState, type ReactElement } from 'react';
import { useField } from '@/components/field/context';
import { Note, Screen } from '@/components/field/controls';
import { RecordScreen } from '@/components/field/record/record-screen';
import { KEEP_DAYS, readList, type Account } from '@/components/field/store/copies';
import { correctionPlace, draftKey, isCorrectable } from '@/components/field/store/outbox';
import { useStored } from '@/components/field/store/use-stored';
import { useFix, type FixState } from '@/components/field/use-fix';
import { formatPosition } from '@/lib/geo/format';
import { groundOf, hazardsNear, type Hazard } from './ground';
import { ListScreen } from './list-screen';
import { firstView } from './target-rows';
import { TargetScreen } from './target-screen';

/** The warning of nearby targets works only while the screen is on. */
function useScreenAwake(): void {
  useEffect(() => {
    if (!('wakeLock' in navigator)) return;
    let lock: Promise<WakeLockSentinel | null> = Promise.resolve(null);
    function hold(): void {
      lock = lock.then((held) =>
        held?.released === false ? held : navigator.wakeLock.request('screen').catch(() => null),
      );
    }
    const stop = new AbortController();
    // The browser lets go whenever the app is hidden, and Safari may grant it only after a touch.
    document.addEventListener('visibilitychange', hold, stop);
    document.addEventListener('pointerup', hold, stop);
    hold();
    return () => {
      stop.abort();
      void lock.then((held) => held?.release());
    };
  }, []);
}

/** Always in view and always as high, so that a warning never moves a button under a finger. */
function PositionStrip({
  fix,
  denied,
  hazards,
  isStopped,
}: FixState & { hazards: Hazard[]; isStopped: boolean }): ReactElement {
  const t = useTranslations('field.position');
  const near = useMemo(() => (fix ? hazardsNear(fix, hazards) : []), [fix, hazards]);
  const [nearest] = near;
  const warnedOf = nearest && `${nearest.lat} ${nearest.lon}`;
  useEffect(() => {
    // Some browsers cannot vibrate, and none may before the screen has been touched.
    if (warnedOf && navigator.userActivation?.hasBeenActive) navigator.vibrate?.([300, 100, 300]);
  }, [warnedOf]);

  const isAlarming = isStopped || nearest;
  const Icon = isAlarming ? TriangleAlert : fix ? LocateFixed : LocateOff;
  return (
    <div
      className={clsx(
        'sticky top-0 z-20 flex min-h-20 items-center gap-3 border-b-2 border-ink px-3 text-base leading-tight',
        isAlarming ? 'bg-hazard text-white' : 'bg-surface',
      )}
    >
      <Icon aria-hidden className="size-8 shrink-0" />
      <div className="min-w-0">
        <p role="alert" className="text-lg leading-tight font-bold">
          {isStopped && <span className="block">{t('stop')}</span>}
          {nearest &&
            t(near.some(({ isLive }) => isLive) ? 'nearLive' : 'near', {
              count: new Set(near.map((one) => one.targetId ?? `${one.lat} ${one.lon}`)).size,
            })}
        </p>
        {nearest && (
          <p className="font-semibold">
            {t('nearest', {
              name: nearest.targetId ?? t('notListed'),
              metres: Math.round(nearest.rangeM),
            })}
          </p>
        )}
        <p className={fix ? 'tabular-nums' : 'font-semibold'}>
          {fix
            ? t('fix', { position: formatPosition(fix, 'mgrs'), metres: Math.ceil(fix.accuracyM) })
            : t(denied ? 'denied' : 'searching')}
        </p>
      </div>
    </div>
  );
}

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
  const fixState = useFix();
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

  const { fix } = fixState;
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
      {ground && (
        <PositionStrip
          {...fixState}
          hazards={ground.hazards}
          isStopped={Boolean(list?.awaitsApproval)}
        />
      )}
      {list?.awaitsApproval && (
        <div className="px-4 pt-4">
          <Note tone="hazard">{t('stop')}</Note>
        </div>
      )}
      {screen()}
    </>
  );
}

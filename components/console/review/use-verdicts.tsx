import { useTranslations } from 'next-intl';
import { useState, type ReactNode } from 'react';
import { useReportOutcome } from '@/components/console/data/save-log';
import { useSave } from '@/components/console/data/use-save';
import { readDraftText, writeDraftText } from '@/components/console/forms/use-draft';
import type { WaitingAt } from '@/components/console/digs/use-waiting-findings';
import { Notice } from '@/components/ui/notice';
import type { Api } from '@/lib/api/client';
import { isOpen, reviewSteps, type DetectionStatus } from '@/lib/records/vocabulary';
import { SecondStep } from './second-step';

export interface Reviewable {
  id: string;
  status: DetectionStatus;
  version: number;
}

/** How verdicts reach the server. `send` and `sendBack` answer with the records as they now are. */
export interface Senders {
  send: (
    api: Api,
    items: Reviewable[],
    status: DetectionStatus,
    note: string,
  ) => Promise<Reviewable[]>;
  sendBack: (api: Api, items: Reviewable[], note: string) => Promise<Reviewable[]>;
  /** Asked of a verdict that took a second step. Any other can be taken back. */
  canTakeBack: (items: Reviewable[], status: DetectionStatus) => boolean;
}

interface Options extends Senders {
  waitingAt: WaitingAt;
  /** A verdict on these has been saved or refused. */
  onSettled?: (ids: string[]) => void;
}

export interface Verdicts {
  /** Gives the verdict to those that can take it. False if it asks for a second step, or cannot be given. */
  give: (items: Reviewable[], status: DetectionStatus) => boolean;
  /** Names the verdict that can be taken back. */
  last: string | undefined;
  /** Puts the last verdict's records back as they were, and answers with the first one's id. */
  takeBack: () => string | undefined;
  isSaving: (id: string) => boolean;
  /** The records whose verdicts were refused or never answered, oldest first, since `forgetUnsaved`. */
  unsaved: string[];
  forgetUnsaved: () => void;
  /** The record with any verdict that was saved here since it was read. */
  latest: <Item extends Reviewable>(item: Item) => Item;
  /** The second step. Render it once, above anything that a refresh could remove. */
  dialog: ReactNode;
}

export function eligible(items: Reviewable[], status: DetectionStatus): Reviewable[] {
  return items.filter((item) => reviewSteps[item.status].includes(status));
}

/** Confirming, and dismissing one, are a single press. Every other verdict takes a second step. */
function isOnePress(items: Reviewable[], status: DetectionStatus): boolean {
  return status === 'CONFIRMED' || (status === 'DISMISSED' && items.length === 1);
}

/**
 * The rules of reviewing, for any record with a status and a version. Verdicts are sent in order, so
 * nobody waits for one before giving the next. A single record's draft `note ID` goes with its verdict.
 */
export function useVerdicts({
  send,
  sendBack,
  canTakeBack,
  waitingAt,
  onSettled,
}: Options): Verdicts {
  const t = useTranslations('mission.review');
  const statusName = useTranslations('console.status');
  const words = useTranslations();
  const { save } = useSave({ queue: 'verdicts' });
  const report = useReportOutcome();
  const [saved, setSaved] = useState<Record<string, Reviewable>>({});
  const [saving, setSaving] = useState<{ ids: string[]; status: DetectionStatus }[]>([]);
  const [unsaved, setUnsaved] = useState<string[]>([]);
  const [asking, setAsking] = useState<{ items: Reviewable[]; status: DetectionStatus }>();
  // `after` is filled in once the verdict is saved, which is before a queued taking back is sent.
  const [last, setLast] = useState<{ what: string; items: Reviewable[]; after?: Reviewable[] }>();

  const idsOf = (items: Reviewable[]): string[] => items.map(({ id }) => id);
  const noteName = (items: Reviewable[]): string => `note ${idsOf(items).join()}`;
  const name = (items: Reviewable[], status: DetectionStatus): string =>
    t('named', { step: t(`steps.${status}`), id: items[0]?.id ?? '', others: items.length - 1 });

  const keep = (after: Reviewable[]): void =>
    setSaved((before) => ({ ...before, ...Object.fromEntries(after.map((one) => [one.id, one])) }));
  const store: Senders['send'] = async (api, items, status, note) => {
    const after = await send(api, items, status, note);
    keep(after);
    if (readDraftText(noteName(items)).trim() === note) writeDraftText(noteName(items), '');
    return after;
  };

  async function enqueue(
    what: string,
    items: Reviewable[],
    status: DetectionStatus,
    work: (api: Api) => Promise<unknown>,
  ): Promise<boolean> {
    const entry = { ids: idsOf(items), status };
    setSaving((before) => [...before, entry]);
    const done = await save(what, work);
    setSaving((before) => before.filter((other) => other !== entry));
    if (!done) setUnsaved((before) => [...new Set([...before, ...entry.ids])]);
    onSettled?.(entry.ids);
    return done;
  }

  function give(offered: Reviewable[], status: DetectionStatus): boolean {
    const [first] = offered;
    if (!first) return false;
    const items = eligible(offered, status);
    const busy = saving.findLast(({ ids }) => offered.some(({ id }) => ids.includes(id)));
    // The same verdict twice is a double press. Any other that cannot be given is answered.
    if (busy ? busy.status === status : offered.every((item) => item.status === status))
      return false;
    if (busy || items.length === 0) {
      const why = busy
        ? t('stillSaving')
        : t('cannot', { id: first.id, status: statusName(first.status) });
      report('verdict', { what: name(offered, status), state: 'refused', why });
      return false;
    }
    report('verdict', null);
    if (!isOnePress(items, status) || (!isOpen(status) && waitingAt(items))) {
      setAsking({ items, status });
      return false;
    }

    const verdict: NonNullable<typeof last> = { what: name(items, status), items };
    const note = readDraftText(noteName(items)).trim();
    setLast(verdict);
    void enqueue(verdict.what, items, status, async (api) => {
      verdict.after = await store(api, items, status, note);
    }).then((done) => done || setLast((now) => (now === verdict ? undefined : now)));
    return true;
  }

  function takeBack(): string | undefined {
    if (!last) {
      report('verdict', { what: t('takeBack'), state: 'refused', why: t('onlyLast') });
      return undefined;
    }
    setLast(undefined);
    void enqueue(t('takeBackNamed', { what: last.what }), last.items, 'UNREVIEWED', async (api) => {
      if (!last.after) throw new Error(t('nothingToTakeBack'));
      keep(await sendBack(api, last.after, t('takenBack')));
    });
    return last.items[0]?.id;
  }

  const waiting = asking && !isOpen(asking.status) && waitingAt(asking.items);
  const dialog = asking && (
    <SecondStep
      title={name(asking.items, asking.status)}
      submitLabel={t(`steps.${asking.status}`)}
      needsReason={asking.status === 'UNREVIEWED'}
      note={readDraftText(noteName(asking.items))}
      seen={asking}
      onClose={() => setAsking(undefined)}
      onSubmit={async (api, note, { items, status }) => {
        try {
          const after = await store(api, items, status, note);
          setLast(
            canTakeBack(items, status) ? { what: name(items, status), items, after } : undefined,
          );
        } finally {
          onSettled?.(idsOf(items));
        }
      }}
    >
      <p>{t('meaning', { status: asking.status, count: asking.items.length })}</p>
      {waiting && (
        <Notice tone="caution">
          {t('endsWaiting')}{' '}
          {waiting
            .map(({ targetId, outcome }) => `${targetId}: ${words(`digs.outcomes.${outcome}`)}`)
            .join(', ')}
        </Notice>
      )}
      {asking.items.length > 1 && (
        <p className="text-xs text-muted tabular-nums">{idsOf(asking.items).join(', ')}</p>
      )}
    </SecondStep>
  );

  return {
    give,
    last: last?.what,
    takeBack,
    isSaving: (id) => saving.some(({ ids }) => ids.includes(id)),
    unsaved,
    forgetUnsaved: () => setUnsaved([]),
    latest: (item) => {
      const { status, version } = saved[item.id] ?? item;
      return version > item.version ? { ...item, status, version } : item;
    },
    dialog,
  };
}

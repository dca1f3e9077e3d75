import { useTranslations } from 'next-intl';
import { useState, type ReactNode } from 'react';
import { useReportOutcome } from '@/components/console/kit/data/provider';
import { NOTHING_SAVED, useSave } from '@/components/console/kit/data/use-save';
import { SecondStep } from '@/components/console/kit/forms/second-step';
import { readDraftText, writeDraftText } from '@/components/console/kit/forms/use-draft';
import { useWorkspace } from '@/components/console/workspace/context';
import { Notice } from '@/components/ui/notice';
import type { Api } from '@/lib/api/client';
import type { Target } from '@/lib/records/schemas/target';
import { isOpen, reviewSteps, type DetectionStatus } from '@/lib/records/vocabulary';
import { useWaitingFindings, type Waiting } from './use-waiting-findings';

/** A target as it was on screen. The server refuses a verdict on any other version. */
export type TargetVersion = Pick<Target, 'id' | 'status' | 'version'>;

/** A verdict that awaits its second step. */
interface Question {
  items: TargetVersion[];
  status: DetectionStatus;
  waiting?: Waiting;
}

export interface Verdicts {
  /** Gives the verdict to those that can take it. False if it asks at once for a second step, or cannot be given. */
  give: (items: TargetVersion[], status: DetectionStatus) => boolean;
  /** Names the verdict that can be taken back. */
  last: string | undefined;
  /** Puts the last verdict's targets back as they were, and answers with the first one's id. */
  takeBack: () => string | undefined;
  isSaving: (id: string) => boolean;
  /** Whether the target has its status from a verdict that was given here. */
  isOwn: (item: TargetVersion) => boolean;
  /** The targets whose verdicts were refused or never answered, oldest first, since `forgetUnsaved`. */
  unsaved: string[];
  forgetUnsaved: () => void;
  /** The target with any verdict that was saved here since it was read. */
  latest: <Item extends TargetVersion>(item: Item) => Item;
  /** The second step. Render it once, above anything that a refresh could remove. */
  dialog: ReactNode;
}

export function thoseThatCanTake(items: TargetVersion[], status: DetectionStatus): TargetVersion[] {
  return items.filter((item) => reviewSteps[item.status].includes(status));
}

/** Confirming, and dismissing one, are a single press. Every other verdict takes a second step. */
function isOnePress(items: TargetVersion[], status: DetectionStatus): boolean {
  return status === 'CONFIRMED' || (status === 'DISMISSED' && items.length === 1);
}

/**
 * The rules of reviewing. Verdicts are sent in order, so nobody waits for one before giving the next.
 * A single target's draft `note ID` goes with its verdict.
 */
export function useVerdicts(): Verdicts {
  const { mission, untick } = useWorkspace();
  const findings = useWaitingFindings();
  const t = useTranslations('mission.review');
  const statusName = useTranslations('console.status');
  const words = useTranslations();
  const { save } = useSave({ queue: 'verdicts' });
  const report = useReportOutcome();
  const [saved, setSaved] = useState<Record<string, TargetVersion>>({});
  const [saving, setSaving] = useState<{ ids: string[]; status: DetectionStatus }[]>([]);
  const [unsaved, setUnsaved] = useState<string[]>([]);
  // Several dismissals can be under way before the first is found to need its second step.
  const [questions, setQuestions] = useState<Question[]>([]);
  const [asking] = questions;
  const ask = (question: Question): void => setQuestions((before) => [...before, question]);
  // `after` is filled in once the verdict is saved, which is before a queued taking back is sent.
  const [last, setLast] = useState<{
    what: string;
    items: TargetVersion[];
    after?: TargetVersion[];
  }>();

  const idsOf = (items: TargetVersion[]): string[] => items.map(({ id }) => id);
  const noteName = (items: TargetVersion[]): string => `note ${idsOf(items).join()}`;
  const name = (items: TargetVersion[], status: DetectionStatus): string =>
    t('named', { step: t(`steps.${status}`), id: items[0]?.id ?? '', others: items.length - 1 });

  const keep = (after: TargetVersion[]): void =>
    setSaved((before) => ({ ...before, ...Object.fromEntries(after.map((one) => [one.id, one])) }));
  /** Answers with the targets as they now are. */
  async function store(
    api: Api,
    items: TargetVersion[],
    status: DetectionStatus,
    note: string,
  ): Promise<TargetVersion[]> {
    await api('POST /missions/{id}/target-reviews', {
      params: { id: mission.id },
      body: { items: items.map(({ id, version }) => ({ id, version })), status, note },
    });
    const after = items.map(({ id, version }) => ({ id, status, version: version + 1 }));
    keep(after);
    if (readDraftText(noteName(items)).trim() === note) writeDraftText(noteName(items), '');
    return after;
  }

  async function enqueue(
    what: string,
    items: TargetVersion[],
    status: DetectionStatus,
    work: (api: Api) => Promise<unknown>,
  ): Promise<boolean> {
    const entry = { ids: idsOf(items), status };
    setSaving((before) => [...before, entry]);
    const done = await save(what, work);
    setSaving((before) => before.filter((other) => other !== entry));
    if (!done) setUnsaved((before) => [...new Set([...before, ...entry.ids])]);
    untick(entry.ids);
    return done;
  }

  function give(offered: TargetVersion[], status: DetectionStatus): boolean {
    const [first] = offered;
    if (!first) return false;
    const items = thoseThatCanTake(offered, status);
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
    const known = isOpen(status) ? null : findings.at(idsOf(items));
    if (!isOnePress(offered, status) || known) {
      ask({ items, status });
      return false;
    }

    const verdict: NonNullable<typeof last> = { what: name(items, status), items };
    const note = readDraftText(noteName(items)).trim();
    setLast(verdict);
    void enqueue(verdict.what, items, status, async (api) => {
      // Read here, the verdict keeps its place among those given and taken back after it.
      const waiting = known === undefined ? await findings.read(api, idsOf(items)) : null;
      if (waiting) {
        ask({ items, status, waiting });
        return NOTHING_SAVED;
      }
      verdict.after = await store(api, items, status, note);
    }).then(() => verdict.after ?? setLast((now) => (now === verdict ? undefined : now)));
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
      for (const { id, version } of last.after) {
        const body = { version, note: t('takenBack') };
        keep([await api('POST /targets/{id}/take-back', { params: { id }, body })]);
      }
    });
    return last.items[0]?.id;
  }

  const waiting =
    asking && !isOpen(asking.status) && (findings.at(idsOf(asking.items)) ?? asking.waiting);
  const dialog = asking && (
    <SecondStep
      key={idsOf(asking.items).join()}
      title={name(asking.items, asking.status)}
      submitLabel={t(`steps.${asking.status}`)}
      needsReason={asking.status === 'UNREVIEWED'}
      note={readDraftText(noteName(asking.items))}
      seen={asking}
      onClose={() => setQuestions((before) => before.filter((other) => other !== asking))}
      onSubmit={async (api, note, { items, status }) => {
        try {
          const after = await store(api, items, status, note);
          setLast(isOpen(status) ? undefined : { what: name(items, status), items, after });
        } finally {
          untick(idsOf(items));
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
    isOwn: ({ id, status, version }) =>
      saved[id]?.version === version ||
      saving.some((one) => one.status === status && one.ids.includes(id)) ||
      questions.some((one) => one.status === status && idsOf(one.items).includes(id)),
    unsaved,
    forgetUnsaved: () => setUnsaved([]),
    latest: (item) => {
      const { status, version } = saved[item.id] ?? item;
      return version > item.version ? { ...item, status, version } : item;
    },
    dialog,
  };
}

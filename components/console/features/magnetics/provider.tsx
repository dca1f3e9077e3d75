import {
  createContext,
  useEffect,
  useMemo,
  useState,
  type ReactElement,
  type ReactNode,
} from 'react';
import { useApiQuery } from '@/components/console/kit/data/use-api-query';
import { useDraftText } from '@/components/console/kit/forms/use-draft';
import { isUnderWay } from '@/components/console/kit/magnetic-runs';
import { useProvided, useWorkspace } from '@/components/console/workspace/context';
import type { MagneticPick, MagneticRun, RunPreview } from '@/lib/records/schemas/magnetic-run';

/** The server is asked what a threshold leaves unsearched once the slider has rested this long. */
const REST_MS = 250;

export type PickFate = 'taken' | 'dropped' | 'under';

/** The run that the address names, with what the operator has chosen for it so far. */
export interface OpenRun {
  run?: MagneticRun;
  preview?: RunPreview;
  error?: string;
  isGone: boolean;
  canAccept: boolean;
  /** Opens an accepted run's choices again, or leaves them as they were accepted. */
  setChanging: (isOn: boolean) => void;
  /** It was accepted elsewhere, with other choices than were made here. */
  isOverruled: boolean;
  thresholdNt: number;
  /** What stands in the threshold's field, and whether that can be used. */
  typed: string;
  isTypedValid: boolean;
  type: (text: string) => void;
  /** `preview` answers the present threshold. */
  isSettled: boolean;
  fateOf: (pick: MagneticPick) => PickFate;
  toggleDropped: (pick: MagneticPick) => void;
  chosen?: MagneticPick;
  choose: (pick: MagneticPick | undefined) => void;
}

const OpenRunContext = createContext<OpenRun | null>(null);

export const useOpenRun = (): OpenRun => useProvided(OpenRunContext);

/** Follows a value once it has stopped changing. */
function useRested(value: string): string {
  const [rested, setRested] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setRested(value), REST_MS);
    return () => clearTimeout(timer);
  }, [value]);
  return rested;
}

export function OpenRunProvider({ children }: { children: ReactNode }): ReactElement {
  const { mission, mode, address } = useWorkspace();
  const id = mode === 'picks' ? address.get('run') : undefined;
  const read = useApiQuery('GET /magnetic-runs/{id}', id ? { params: { id } } : null, {
    pollWhile: isUnderWay,
  });
  const run = read.data?.missionId === mission.id ? read.data : undefined;
  const figures = run?.figures;
  // It names the acceptance that is being changed, so a later one ends the changing.
  const [changing, setChanging] = useDraftText(`changing:${id}`);
  const accepted = run?.accepted?.at === changing ? null : run?.accepted;

  // Drafts last through Back and a reload. The prefix tells an emptied field from an untouched one.
  const [draft, setDraft] = useDraftText(`threshold:${id}`);
  const [droppedDraft, setDroppedDraft] = useDraftText(`dropped:${id}`);
  const defaultNt = figures?.defaultThresholdNt ?? 0;
  const typed = String(accepted?.thresholdNt ?? (draft ? draft.slice(1) : defaultNt));
  const isTypedValid = Number(typed) > 0 && Number(typed) >= (figures?.lowestThresholdNt ?? 0);
  const thresholdNt = isTypedValid ? Number(typed) : defaultNt;

  const [restedId, restedNt] = useRested(`${figures && id} ${thresholdNt}`).split(' ');
  const previewed = useApiQuery(
    'GET /magnetic-runs/{id}/preview',
    id && figures && restedId === id
      ? { params: { id }, query: { thresholdNt: Number(restedNt) } }
      : null,
    { keepPrevious: true },
  );
  // What is kept while a threshold is asked about must not be another run's picks.
  const [previewedId, setPreviewedId] = useState<string>();
  if (previewed.data && !previewed.previous && previewedId !== id) setPreviewedId(id);
  const preview = figures && previewedId === id ? previewed.data : undefined;

  const droppedText = accepted ? accepted.dropped.join() : droppedDraft;
  const dropped = useMemo(
    () => new Set(droppedText.split(',').filter(Boolean).map(Number)),
    [droppedText],
  );
  const fateOf = useMemo<OpenRun['fateOf']>(
    () =>
      ({ number, amplitudeNt }) =>
        amplitudeNt < thresholdNt ? 'under' : dropped.has(number) ? 'dropped' : 'taken',
    [thresholdNt, dropped],
  );
  const chosenNumber = Number(address.get('pick'));

  const open: OpenRun = {
    run,
    preview,
    error: read.error ?? previewed.error,
    isGone: !id || (read.data !== undefined && !run),
    canAccept: run?.state === 'READY' && !run.isOfEarlierLog && !accepted,
    setChanging: (isOn) => {
      const from = isOn ? run?.accepted : null;
      setChanging(from?.at ?? '');
      setDraft(from ? `=${from.thresholdNt}` : '');
      setDroppedDraft(from?.dropped.join() ?? '');
    },
    isOverruled:
      Boolean(accepted) &&
      ((draft !== '' && Number(draft.slice(1)) !== thresholdNt) ||
        droppedDraft.split(',').some((number) => {
          const pick = preview?.picks[Number(number) - 1];
          return pick && fateOf(pick) === 'taken';
        })),
    thresholdNt,
    typed,
    isTypedValid,
    type: (text) => setDraft(`=${text}`),
    isSettled: isTypedValid && !previewed.previous && Number(restedNt) === thresholdNt,
    fateOf,
    toggleDropped: ({ number }) => {
      const next = new Set(dropped);
      if (!next.delete(number)) next.add(number);
      setDroppedDraft([...next].join());
    },
    chosen: preview?.picks.find(({ number }) => number === chosenNumber),
    choose: (pick) => address.go({ pick: pick && String(pick.number) }, { replace: true }),
  };
  return <OpenRunContext value={open}>{children}</OpenRunContext>;
}

'use client';

import {
  createContext,
  use,
  useCallback,
  useEffect,
  useState,
  type ReactElement,
  type ReactNode,
} from 'react';
import { recall, remember } from './tab-memory';

/** How one change has fared. `unsure` means that no answer came, so it may have been stored. */
interface SaveOutcome {
  id: string;
  what: string;
  state: 'saving' | 'saved' | 'refused' | 'unsure';
  why?: string;
}

/** Records how the change with this id stands, or forgets it. */
type Report = (id: string, outcome: Omit<SaveOutcome, 'id'> | null) => void;

const OutcomesContext = createContext<SaveOutcome[]>([]);
const ReportContext = createContext<Report>(() => {});

export const useOutcomes = (): SaveOutcome[] => use(OutcomesContext);
export const useReportOutcome = (): Report => use(ReportContext);

type Unfinished = Pick<SaveOutcome, 'what' | 'why'>;
const UNFINISHED = 'unfinished';

/** Notes work that a reload would lose, for the next page to name. Returns the way to withdraw the note. */
export function noteUnfinished(work: Unfinished): () => void {
  remember(UNFINISHED, work);
  return () => remember(UNFINISHED, undefined);
}

/** Kept above the pages, so that a refusal outlives the panel or page that caused it. */
export function SaveLogProvider({ children }: { children: ReactNode }): ReactElement {
  const [outcomes, setOutcomes] = useState<SaveOutcome[]>([]);
  const report = useCallback<Report>(
    (id, outcome) =>
      setOutcomes((before) => [
        // Only the latest success is worth showing.
        ...before.filter((other) => other.id !== id && other.state !== 'saved'),
        ...(outcome ? [{ id, ...outcome }] : []),
      ]),
    [],
  );
  useEffect(() => {
    // By then the session gate has forgotten what another person left in this tab.
    queueMicrotask(() => {
      const lost = recall<Unfinished>(UNFINISHED);
      if (!lost) return;
      remember(UNFINISHED, undefined);
      report(UNFINISHED, { ...lost, state: 'refused' });
    });
  }, [report]);
  return (
    <ReportContext value={report}>
      <OutcomesContext value={outcomes}>{children}</OutcomesContext>
    </ReportContext>
  );
}

/** Has the browser ask before the page is left, for as long as leaving would lose work. */
export function useLeaveWarning(wouldLoseWork: boolean): void {
  useEffect(() => {
    if (!wouldLoseWork) return;
    const warn = (event: Event): void => event.preventDefault();
    window.addEventListener('beforeunload', warn);
    return () => window.removeEventListener('beforeunload', warn);
  }, [wouldLoseWork]);
}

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
export interface Outcome {
  id: string;
  what: string;
  state: 'saving' | 'saved' | 'refused' | 'unsure';
  why?: string;
}

/** Records how the change with this id stands, or forgets it. */
type Report = (id: string, outcome: Omit<Outcome, 'id'> | null) => void;

const OutcomesContext = createContext<Outcome[]>([]);
const ReportContext = createContext<Report>(() => {});

export const useOutcomes = (): Outcome[] => use(OutcomesContext);
export const useReportOutcome = (): Report => use(ReportContext);

type Unfinished = Pick<Outcome, 'what' | 'why'>;
const UNFINISHED = 'unfinished';

/** Notes work that a reload would lose, for the next page to name. Returns the way to withdraw the note. */
export function noteUnfinished(work: Unfinished): () => void {
  remember(UNFINISHED, work);
  return () => remember(UNFINISHED, undefined);
}

/** Kept above the pages, so that a refusal outlives the panel or page that caused it. */
export function SaveLogProvider({ children }: { children: ReactNode }): ReactElement {
  const [outcomes, setOutcomes] = useState<Outcome[]>([]);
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

'use client';

import { MutationCache, QueryCache, QueryClient, QueryClientProvider } from '@tanstack/react-query';
import {
  createContext,
  use,
  useCallback,
  useEffect,
  useState,
  type ReactElement,
  type ReactNode,
} from 'react';
import { ApiError, isPassing } from '@/lib/api/client';
import { recall, remember } from './tab-memory';

/** How one change has fared. `unsure` means that no answer came, so it may have been stored. */
interface SaveOutcome {
  id: string;
  what: string;
  state: 'saving' | 'saved' | 'refused' | 'unsure';
  why?: string;
  /** Set once it has become a job, which goes on without this page. */
  share?: number;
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
function SaveLogProvider({ children }: { children: ReactNode }): ReactElement {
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

const RETRY_MS = 3000;

interface Session {
  /** Who was signed in when the console was opened. Null on the sample console. */
  personId: string | null;
  ended: boolean;
  /** `CONSOLE_TILE_URL`, for every map. */
  tileUrl: string | null;
  companyName?: string;
}

const SessionContext = createContext<Session>({ personId: null, ended: false, tileUrl: null });

export function useSession(): Session {
  return use(SessionContext);
}

function createQueryClient(onSignedOut: () => void): QueryClient {
  const onError = (error: Error): void => {
    if (error instanceof ApiError && error.status === 401) onSignedOut();
  };
  return new QueryClient({
    queryCache: new QueryCache({ onError }),
    mutationCache: new MutationCache({ onError }),
    defaultOptions: {
      // The browser's idea of being offline is ignored: the server may be on the same laptop.
      queries: {
        networkMode: 'always',
        refetchOnWindowFocus: false,
        retry: (_failures, error) => isPassing(error),
        retryDelay: RETRY_MS,
      },
      mutations: { networkMode: 'always' },
    },
  });
}

/** Holds what the console has read, what it is saving, and whether its session has ended. */
export function DataProvider({
  personId: current,
  tileUrl,
  companyName,
  children,
}: Omit<Session, 'ended'> & { children: ReactNode }): ReactElement {
  const [personId] = useState(current);
  const [refused, setRefused] = useState(false);
  const [client] = useState(() => createQueryClient(() => setRefused(true)));
  const ended = personId !== null && (refused || current !== personId);
  return (
    <SessionContext value={{ personId, ended, tileUrl, companyName }}>
      <QueryClientProvider client={client}>
        <SaveLogProvider>{children}</SaveLogProvider>
      </QueryClientProvider>
    </SessionContext>
  );
}

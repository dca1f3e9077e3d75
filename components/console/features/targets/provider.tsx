import {
  createContext,
  useState,
  type KeyboardEvent,
  type ReactElement,
  type ReactNode,
} from 'react';
import { isShortcut } from '@/components/console/kit/keys';
import {
  useProvided,
  useWorkspace,
  type ShownTarget,
} from '@/components/console/workspace/context';
import { MapKeysContext } from '@/components/console/workspace/feature';
import { useRecords, type Records } from '@/components/console/workspace/use-records';
import type { DetectionStatus } from '@/lib/records/vocabulary';
import { useVerdicts, type TargetVersion, type Verdicts } from './use-verdicts';

interface Targets extends Records<ShownTarget> {
  verdicts: Verdicts;
  /** Whether circles and boxes are drawn on the pictures. It lasts from one target to the next. */
  showsMarks: boolean;
  setShowsMarks: (shows: boolean) => void;
}

const TargetsContext = createContext<Targets | null>(null);

/** The listed targets, the chosen one, and the verdicts that are given to them. */
export const useTargets = (): Targets => useProvided(TargetsContext);

export function TargetsProvider({ children }: { children: ReactNode }): ReactElement {
  const { canChange, shown, mode, ticked, picking } = useWorkspace();
  const records = useRecords('targets', {
    idPrefix: 'T-',
    // Beside the detections, the address's cursor is theirs.
    enabled: shown !== 'detections' || mode !== undefined,
    status: mode === 'review' ? 'UNREVIEWED' : undefined,
  });
  const verdicts = useVerdicts();
  const [showsMarks, setShowsMarks] = useState(true);
  const { data, error } = records.chosen;
  const target = data && verdicts.latest(data);

  /** Gives a key's verdict to the ticked targets, or else to the chosen one. */
  function onMapKey(event: KeyboardEvent): void {
    // Review mode can move on by itself, and only its own pane knows when a key comes too soon.
    if (mode === 'review') return;
    const items = ticked.length > 0 || picking ? ticked : target ? [target] : [];
    if (canChange) onVerdictKey(event, verdicts, items);
  }

  return (
    <TargetsContext
      value={{ ...records, chosen: { data: target, error }, verdicts, showsMarks, setShowsMarks }}
    >
      <MapKeysContext value={onMapKey}>{children}</MapKeysContext>
      {verdicts.dialog}
    </TargetsContext>
  );
}

// By the key's place, not its letter, so that they work on a Ukrainian layout too.
const verdictKeys: Record<string, DetectionStatus> = {
  KeyC: 'CONFIRMED',
  KeyD: 'DISMISSED',
  KeyR: 'REMOVED',
  KeyO: 'UNREVIEWED',
};

/**
 * Gives `items` the verdict that a key stands for, or takes back the last one. Pass only what is on
 * screen. The answer is undefined for any other key, and tells a list where to go next.
 */
export function onVerdictKey(
  event: KeyboardEvent,
  verdicts: Verdicts,
  items: TargetVersion[],
): { sent?: boolean; tookBack?: string } | undefined {
  if (!isShortcut(event)) return undefined;
  const status = verdictKeys[event.code];
  if (!status && event.code !== 'KeyU') return undefined;
  event.preventDefault();
  return status ? { sent: verdicts.give(items, status) } : { tookBack: verdicts.takeBack() };
}

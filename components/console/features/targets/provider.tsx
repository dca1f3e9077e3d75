import { createContext, type KeyboardEvent, type ReactElement, type ReactNode } from 'react';
import {
  useProvided,
  useWorkspace,
  type ShownTarget,
} from '@/components/console/workspace/context';
import { MapKeysContext } from '@/components/console/workspace/feature';
import { useRecords, type Records } from '@/components/console/workspace/use-records';
import { useVerdicts, type Verdicts } from './use-verdicts';
import { onVerdictKey } from './verdict-controls';

interface Targets extends Records<ShownTarget> {
  verdicts: Verdicts;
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
  const { data, error } = records.chosen;
  const target = data && verdicts.latest(data);

  /** Gives a key's verdict to the ticked targets, or else to the chosen one. */
  function onMapKey(event: KeyboardEvent): void {
    const items = ticked.length > 0 || picking ? ticked : target ? [target] : [];
    if (canChange) onVerdictKey(event, verdicts, items);
  }

  return (
    <TargetsContext value={{ ...records, chosen: { data: target, error }, verdicts }}>
      <MapKeysContext value={onMapKey}>{children}</MapKeysContext>
      {verdicts.dialog}
    </TargetsContext>
  );
}

import { useState, type ReactElement, type ReactNode } from 'react';
import { useWorkspace } from '@/components/console/mission/frame/context';
import { DropBox } from './drop-box';
import { DropDialog } from './drop-dialog';

/** The Fly stage's place to drop the day's files. */
export function FlyDrop({
  roomy,
  children,
}: {
  roomy?: boolean;
  children?: ReactNode;
}): ReactElement {
  const { mission, zones, choose } = useWorkspace();
  const [dropped, setDropped] = useState<{ files: File[]; hadZones: boolean }>();
  const take = (files: File[]): void =>
    setDropped(files.length > 0 ? { files, hadZones: zones.length > 0 } : undefined);
  return (
    <div className="m-3 shrink-0">
      <DropBox size={roomy ? 'roomy' : 'compact'} onFiles={take}>
        {children}
      </DropBox>
      {dropped && (
        <DropDialog
          missionId={mission.id}
          files={dropped.files}
          onClose={() => setDropped(undefined)}
          // A map that was empty goes to what is new. Otherwise the gaps come into view.
          onSaved={([first]) => choose(dropped.hadZones ? undefined : (zones[0]?.id ?? first))}
        />
      )}
    </div>
  );
}

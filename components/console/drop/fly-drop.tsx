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
  const [files, setFiles] = useState<File[]>([]);
  return (
    <div className="m-3 shrink-0">
      <DropBox size={roomy ? 'roomy' : 'compact'} onFiles={setFiles}>
        {children}
      </DropBox>
      {files.length > 0 && (
        <DropDialog
          missionId={mission.id}
          files={files}
          onClose={() => setFiles([])}
          // With no zone the map has nothing else to go to. Otherwise the gaps come into view.
          onSaved={([first]) => choose(zones.length === 0 ? first : undefined)}
        />
      )}
    </div>
  );
}

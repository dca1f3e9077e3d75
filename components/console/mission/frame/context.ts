import { createContext, use, type ReactNode } from 'react';
import type { ListName, StageName } from '@/components/console/mission/parts';
import type { Position } from '@/lib/geo/position';
import type { MissionView } from '@/lib/survey/views/mission';
import type { Address } from './use-address';

/** Something that is being drawn on the map. */
export interface Sketch {
  shape: 'point' | 'area';
  /** The form that follows. `corners` is empty if the person would rather type them. */
  dialog: (corners: Position[], close: () => void) => ReactNode;
}

export interface Workspace extends Pick<
  MissionView,
  'mission' | 'summary' | 'zones' | 'canChange' | 'canShare'
> {
  address: Address;
  stage: StageName;
  /** The stage's lists that this person may see, and the one that stands beside the map. */
  offered: ListName[];
  shown: ListName;
  /** The id of the record that the map rings and the inspector shows. */
  chosen: string | undefined;
  /** `replace` makes no step for Back. `focus` also moves the focus to the inspector. */
  choose: (id: string | undefined, options?: { replace?: boolean; focus?: boolean }) => void;
  /** While there is one, clicks on the map are its corners, and layers must ignore them. */
  sketch: Sketch | null;
  draw: (sketch: Sketch | null) => void;
}

export const WorkspaceContext = createContext<Workspace | null>(null);

/** The mission and the state of its page, for any stage, list, layer or inspector. */
export function useWorkspace(): Workspace {
  const workspace = use(WorkspaceContext);
  if (!workspace) throw new Error('This belongs inside a mission’s workspace');
  return workspace;
}

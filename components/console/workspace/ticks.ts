import { useState } from 'react';
import type { Target } from '@/lib/records/schemas/target';

export type TickedTarget = Pick<Target, 'id' | 'lat' | 'lon' | 'status' | 'version'>;

export interface Ticks {
  /** The targets to act on together, each as it was when it was ticked in the list or picked on the map. */
  ticked: TickedTarget[];
  tick: (targets: TickedTarget[]) => void;
  untick: (ids: string[]) => void;
  toggle: (target: TickedTarget) => void;
  /** Whether clicks on the map tick targets. */
  picking: boolean;
  setPicking: (picking: boolean) => void;
}

/** Ticks are forgotten when `view` changes, since their targets may no longer be on screen. */
export function useTicks(view: string): Ticks {
  const [picking, setPicking] = useState(false);
  const [held, setHeld] = useState({ view, ticked: [] as TickedTarget[] });
  if (held.view !== view) setHeld({ view, ticked: [] });
  const { ticked } = held;
  const tick: Ticks['tick'] = (targets) => setHeld({ view, ticked: targets });

  return {
    ticked,
    tick,
    untick: (ids) =>
      setHeld((now) => ({ ...now, ticked: now.ticked.filter(({ id }) => !ids.includes(id)) })),
    toggle: (target) => {
      const others = ticked.filter(({ id }) => id !== target.id);
      tick(others.length < ticked.length ? others : [...ticked, target]);
    },
    picking,
    setPicking: (on) => {
      setPicking(on);
      tick([]);
    },
  };
}

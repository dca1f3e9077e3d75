import { createContext, useState, type ReactElement, type ReactNode } from 'react';
import { useLayers, useProvided, useWorkspace } from '@/components/console/workspace/context';
import { boxesMeet, type Box } from '@/lib/geo/position';
import type { Layer } from '@/lib/records/schemas/layer';

interface Look {
  isOn: boolean;
  opacity: number;
}

export type StackedLayer = Layer & Look;

interface LayerStack {
  /** Every layer, the topmost first. */
  stack: StackedLayer[];
  /** Those that the map draws, in the same order. */
  drawn: StackedLayer[];
  error?: string;
  setLook: (layer: StackedLayer, change: Partial<Look>) => void;
  /** Each new object moves the map. */
  wanted: Box | null;
  zoomTo: (layer: StackedLayer) => void;
}

const StackContext = createContext<LayerStack | null>(null);

export const useLayerStack = (): LayerStack => useProvided(StackContext);

function readLooks(name: string): Record<string, Partial<Look> | undefined> {
  try {
    return { ...JSON.parse(localStorage.getItem(name) ?? '{}') };
  } catch {
    return {};
  }
}

export function LayersProvider({ children }: { children: ReactNode }): ReactElement {
  const { mission, mode, address } = useWorkspace();
  const name = `layers:${mission.id}`;
  const { data, error } = useLayers();
  const [looks, setLooks] = useState(() => readLooks(name));
  const [wanted, setWanted] = useState<Box | null>(null);

  const newestFirst = data?.items.toReversed() ?? [];
  const colour = newestFirst.filter(({ kind }) => kind === 'colour');
  // A run's picks are judged on its own anomaly map, which lies on top.
  const leadingId = mode === 'picks' ? address.get('layer') : undefined;
  const bands = newestFirst
    .filter(({ kind }) => kind === 'band')
    .sort((a, b) => Number(b.id === leadingId) - Number(a.id === leadingId));
  // A single band lies on top, and starts switched off where it would hide a colour mosaic.
  const hidesColour = ({ kind, bounds }: Layer): boolean =>
    kind === 'band' && colour.some((one) => one.state === 'READY' && boxesMeet(one.bounds, bounds));
  const stack = [...bands, ...colour].map((layer) => ({
    ...layer,
    isOn: looks[layer.id]?.isOn ?? (layer.id === leadingId || !hidesColour(layer)),
    opacity: looks[layer.id]?.opacity ?? 1,
  }));

  const setLook: LayerStack['setLook'] = ({ id, isOn, opacity }, change) => {
    const next = { ...looks, [id]: { isOn, opacity, ...change } };
    setLooks(next);
    try {
      localStorage.setItem(name, JSON.stringify(next));
    } catch {
      // A browser may forbid or fill the storage. The choice then lasts as long as the page.
    }
  };
  const zoomTo: LayerStack['zoomTo'] = (layer) => {
    setLook(layer, { isOn: true });
    setWanted({ ...layer.bounds });
  };
  const drawn = stack.filter(({ state, isOn }) => state === 'READY' && isOn);
  return (
    <StackContext value={{ stack, drawn, error, setLook, wanted, zoomTo }}>{children}</StackContext>
  );
}

import { useEffect, useRef, useState, type ReactElement, type ReactNode } from 'react';
import { flushSync } from 'react-dom';
import { DetectionMark, Swatch } from '@/components/example/drawing/marks';
import { Icon } from '@/components/site/icon';
import { views, type ExplorerData, type FlightKey, type View } from './data';
import { Figures, frame, Invented, MapKey } from './frame';
import { LiveMap } from './live-map';
import { TargetPanel, ViewPanel } from './panels';

const hiddenInput = 'absolute inset-0 size-full cursor-pointer appearance-none rounded-[inherit]';

interface ViewProps {
  text: ExplorerData['text'];
  view: View;
  onChange(view: View): void;
}

function ViewChoice({ text, view, onChange }: ViewProps): ReactElement {
  return (
    <div role="radiogroup" aria-label={text.words.show} className="flex max-sm:w-full">
      {views.map((name, index) => (
        <label
          key={name}
          className="relative flex min-h-11 grow items-center justify-center gap-2 rounded-sm px-1 text-[0.8125rem] font-medium text-muted hover:text-ink has-checked:bg-ink has-checked:text-ground sm:px-4 sm:text-sm has-checked:forced-colors:underline"
        >
          <input
            type="radio"
            name="example-view"
            checked={view === name}
            onChange={() => onChange(name)}
            className={hiddenInput}
          />
          <span aria-hidden="true" className="font-normal tabular-nums max-sm:hidden">
            {index + 1}
          </span>
          {text.views[name].name}
        </label>
      ))}
    </div>
  );
}

interface SwitchProps {
  data: ExplorerData;
  flown: FlightKey[];
  onToggle(key: FlightKey): void;
}

function FlightSwitches({ data, flown, onToggle }: SwitchProps): ReactElement {
  return (
    <div
      role="group"
      aria-label={data.text.words.flights}
      className="grid grid-cols-2 gap-2 max-sm:w-full sm:flex"
    >
      {data.flights.map(({ key, sensor, colour }) => (
        <label
          key={key}
          className="group relative flex min-h-11 items-center gap-1.5 rounded-sm border border-line px-2 text-[0.8125rem] text-muted hover:border-edge has-checked:bg-surface has-checked:text-ink sm:gap-2 sm:px-3 sm:text-sm"
        >
          <span className="opacity-40 group-has-checked:opacity-100 max-[23rem]:hidden">
            <Swatch>
              <DetectionMark sensor={sensor} />
            </Swatch>
          </span>
          <span className="grow">{data.text.sensors[key]}</span>
          <span
            aria-hidden="true"
            style={flown.includes(key) ? { background: colour, borderColor: colour } : undefined}
            className="h-4 w-7 shrink-0 rounded-full border border-edge p-0.5 after:block after:size-2.5 after:rounded-full after:border-5 after:border-edge group-has-checked:after:translate-x-3 group-has-checked:after:border-ground motion-safe:after:transition"
          />
          <input
            type="checkbox"
            checked={flown.includes(key)}
            onChange={() => onToggle(key)}
            className={hiddenInput}
          />
        </label>
      ))}
    </div>
  );
}

function Explorer({ data }: { data: ExplorerData }): ReactElement {
  const { text } = data;
  const [view, setView] = useState<View>('detections');
  const [off, setOff] = useState<FlightKey[]>([]);
  const [chosenId, setChosenId] = useState<string>();
  const panel = useRef<HTMLDivElement>(null);

  // The re-flight is the magnetometer's, so it goes off with it.
  const flown = data.flights
    .filter(({ key, sensor }) => !off.includes(key) && !off.includes(sensor))
    .map(({ key }) => key);
  const choice = data.choices[flown.join()];
  if (!choice) throw new RangeError(`No figures were computed for ${flown.join()}.`);
  const chosen = view === 'targets' ? choice.targets.find(({ id }) => id === chosenId) : undefined;

  function toggle(key: FlightKey): void {
    const needed = key === 'reflight' ? [key, 'magnetometer'] : [key];
    setOff(flown.includes(key) ? [...off, key] : off.filter((one) => !needed.includes(one)));
  }

  function show(next: View, id?: string): void {
    // The panel must have its new height before it is scrolled to. On a phone it lies below the map.
    flushSync(() => {
      setView(next);
      setChosenId(id);
    });
    panel.current?.scrollTo(0, 0);
    if (id) panel.current?.scrollIntoView({ block: 'nearest' });
  }

  return (
    <div data-explorer className={frame.whole}>
      <div className={frame.bar}>
        <ViewChoice text={text} view={view} onChange={show} />
        <FlightSwitches data={data} flown={flown} onToggle={toggle} />
      </div>
      <div className={frame.map}>
        <LiveMap {...{ data, choice, view, flown, chosen }} onPick={(id) => show('targets', id)} />
        <MapKey text={text} view={view} />
      </div>
      <div className={frame.figures} aria-live="polite" aria-atomic="true">
        <Figures labels={text.figures} values={choice.figures} />
        <Invented text={text.invented} />
      </div>
      <div className={frame.side}>
        <div ref={panel} className={frame.panel}>
          {view === 'targets' && flown.length > 0 ? (
            <TargetPanel {...{ data, choice, chosen }} onChoose={(id) => show('targets', id)} />
          ) : (
            <ViewPanel {...{ text, choice, view, flown }} onToggle={toggle} />
          )}
        </div>
        <button type="button" className={frame.next} onClick={() => show(after[view])}>
          {text.views[view].next}
          <Icon name="arrow" />
        </button>
      </div>
    </div>
  );
}

const after: Record<View, View> = {
  coverage: 'detections',
  detections: 'targets',
  targets: 'trial',
  trial: 'coverage',
};

/** Draws nothing until its data has come, so the still map stays in its place. */
export function FetchedExplorer({ src }: { src: string }): ReactNode {
  const [data, setData] = useState<ExplorerData | 'failed'>();

  useEffect(() => {
    fetch(src)
      .then((response) => (response.ok ? response.json() : 'failed'))
      .then(setData, () => setData('failed'));
  }, [src]);

  return data === 'failed' ? <i data-failed /> : data && <Explorer data={data} />;
}

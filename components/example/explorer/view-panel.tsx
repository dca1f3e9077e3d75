import type { ReactElement } from 'react';
import { sensorColours } from '@/components/console/kit/map/palette';
import { SeedMark, Swatch } from '@/components/example/drawing/marks';
import { PanelHeading } from '@/components/example/figures';
import { buttonClass } from '@/components/ui/button';
import type { Bar, ExplorerData, FlightKey, ShownChoice, View } from './data';

type Text = ExplorerData['text'];

function Bars({ bars, names }: { bars: Bar[]; names: Text['sensors'] }): ReactElement {
  return (
    <ul className="mt-7 grid gap-5 text-sm">
      {bars.map(({ sensor, share, value }) => (
        <li key={sensor}>
          <p className="flex justify-between gap-3">
            {names[sensor]} <span className="tabular-nums">{value}</span>
          </p>
          <div className="mt-2 h-1.5 bg-line">
            <div
              style={{ width: `${share * 100}%`, background: sensorColours[sensor] }}
              className="h-full motion-safe:transition-[width]"
            />
          </div>
        </li>
      ))}
    </ul>
  );
}

interface Props {
  text: Text;
  choice: ShownChoice;
  view: View;
  flown: FlightKey[];
  onToggle(key: FlightKey): void;
}

/** What stands beside the map, for every view but the targets'. */
export function ViewPanel({ text, choice, view, flown, onToggle }: Props): ReactElement {
  const { title } = text.views[view];
  if (flown.length === 0) return <PanelHeading title={title} text={text.noFlight} />;
  return (
    <>
      <PanelHeading title={title} text={text.views[view].text} />
      {view === 'detections' && <Bars bars={choice.reported} names={text.sensors} />}
      {view === 'coverage' && (
        <>
          <Bars bars={choice.covered} names={text.sensors} />
          <button
            type="button"
            className={`mt-7 w-full ${buttonClass()}`}
            onClick={() => onToggle('reflight')}
          >
            {flown.includes('reflight') ? text.words.without : text.words.with}
          </button>
          <p className="mt-4 border-l-2 border-accent pl-4 text-[0.9375rem]">{choice.gapText}</p>
        </>
      )}
      {view === 'trial' && (
        // It may have to scroll, and holds nothing else that a keyboard can reach.
        <div role="group" aria-label={title} tabIndex={0}>
          <p className="mt-5 border-l-2 border-accent pl-4 text-[0.9375rem]">{choice.support}</p>
          <ul className="mt-5 divide-y divide-line border-t border-line text-sm">
            {choice.missed.map(({ ref, what, cause }) => (
              <li key={ref} className="flex gap-3 py-3">
                <Swatch>
                  <SeedMark detected={false} />
                </Swatch>
                <p>
                  {ref} · {what}
                  <span className="block text-muted">{cause}</span>
                </p>
              </li>
            ))}
          </ul>
        </div>
      )}
    </>
  );
}

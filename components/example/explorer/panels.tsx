import { useEffect, useRef, type ReactElement } from 'react';
import { sensorColours } from '@/components/console/kit/map/palette';
import { SeedMark, Swatch, TargetMark } from '@/components/example/drawing/marks';
import { CloseUp, EvidencePictures, Reasons } from '@/components/example/evidence';
import { Icon } from '@/components/site/icon';
import { buttonClass } from '@/components/ui/button';
import type { Bar, ExplorerData, FlightKey, ShownChoice, ShownTarget, View } from './data';
import { PanelHeading } from './frame';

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

interface ViewPanelProps {
  text: Text;
  choice: ShownChoice;
  view: View;
  flown: FlightKey[];
  onToggle(key: FlightKey): void;
}

/** What stands beside the map, for every view but the targets'. */
export function ViewPanel({ text, choice, view, flown, onToggle }: ViewPanelProps): ReactElement {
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

interface TargetPanelProps {
  data: ExplorerData;
  choice: ShownChoice;
  chosen?: ShownTarget;
  onChoose(id?: string): void;
}

function OpenTarget({
  data,
  chosen,
  onChoose,
}: TargetPanelProps & { chosen: ShownTarget }): ReactElement {
  const { words, closeUp } = data.text;
  const seen = data.detections.filter(({ ref }) => chosen.refs.includes(ref));
  return (
    <>
      <div className="-mt-2 mb-3 flex items-center justify-between gap-3">
        <h3 data-focus={`open ${chosen.id}`} tabIndex={-1} className="type-heading outline-none">
          {chosen.id}
        </h3>
        <button
          type="button"
          className="flex min-h-11 cursor-pointer items-center gap-2 text-sm text-link"
          onClick={() => onChoose()}
        >
          <Icon name="arrow" className="size-4 rotate-180" />
          {words.back}
        </button>
      </div>
      <EvidencePictures seen={seen} />
      <p className="mt-2 text-xs text-muted">{words.drawn}</p>
      <div className="mt-4 flex items-center gap-4 text-sm">
        <CloseUp target={chosen} seen={seen} label={closeUp} className="size-22" />
        <div>
          <p className="text-muted">{words.radius}</p>
          <p className="text-2xl font-light">{chosen.radius}</p>
          {chosen.mayBeSeveral && <p className="text-caution">{words.several}</p>}
        </div>
      </div>
      <Reasons target={chosen} title={words.priority} />
      <p className="mt-4 text-sm font-medium">{words.fate}</p>
      <p className="mt-1 text-sm text-muted">{chosen.fate}</p>
    </>
  );
}

/** The ranked list, or one target's evidence in its place. The focus goes in and comes back with it. */
export function TargetPanel(props: TargetPanelProps): ReactElement {
  const { data, choice, chosen, onChoose } = props;
  const whole = useRef<HTMLDivElement>(null);
  const wasOpen = useRef<string>(undefined);
  const openId = chosen?.id;

  useEffect(() => {
    const name = openId ? `open ${openId}` : `row ${wasOpen.current}`;
    // A switch can also take a target away and bring it back, and must then keep the focus.
    if (!(document.activeElement instanceof HTMLInputElement))
      whole.current?.querySelector<HTMLElement>(`[data-focus="${name}"]`)?.focus();
    wasOpen.current = openId;
  }, [openId]);

  return (
    <div ref={whole} onKeyDown={({ key }) => key === 'Escape' && chosen && onChoose()}>
      {chosen ? (
        <OpenTarget {...props} chosen={chosen} />
      ) : (
        <>
          <PanelHeading {...data.text.views.targets} />
          <ol
            aria-label={data.text.words.list}
            className="-mx-2 mt-4 divide-y divide-line border-t border-line max-lg:max-h-80 max-lg:overflow-y-auto"
          >
            {choice.targets.map(({ id, sensors, priority, seenBy }) => (
              <li key={id}>
                <button
                  type="button"
                  data-focus={`row ${id}`}
                  className="flex min-h-11 w-full cursor-pointer items-center gap-3 px-2 py-1 text-left text-sm -outline-offset-2 hover:bg-raised"
                  onClick={() => onChoose(id)}
                >
                  <Swatch>
                    <TargetMark sensors={sensors} priority={priority} />
                  </Swatch>
                  <span className="font-medium whitespace-nowrap tabular-nums">{id}</span>{' '}
                  <span className="grow text-xs text-muted">{seenBy}</span>{' '}
                  <span className="tabular-nums">{priority}</span>
                </button>
              </li>
            ))}
          </ol>
        </>
      )}
    </div>
  );
}

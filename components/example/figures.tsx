import type { ReactElement } from 'react';
import type { ExplorerData, ShownChoice } from './explorer/data';

interface Props {
  labels: ExplorerData['text']['figures'];
  values: ShownChoice['figures'];
}

export function Figures({ labels, values }: Props): ReactElement {
  return (
    <dl className="grid grow grid-cols-2 gap-x-6 gap-y-3 sm:grid-cols-[1fr_1fr_1fr_auto] xl:max-w-2xl">
      {(['covered', 'detections', 'targets', 'seeds'] as const).map((name) => (
        <div key={name} className="flex flex-col justify-between">
          <dt className="text-xs text-muted">{labels[name]}</dt>
          <dd className="text-3xl font-light tracking-tight tabular-nums">{values[name]}</dd>
        </div>
      ))}
    </dl>
  );
}

export function PanelHeading({ title, text }: { title: string; text: string }): ReactElement {
  return (
    <>
      <h3 className="type-heading">{title}</h3>
      <p className="mt-2 text-[0.9375rem] type-body">{text}</p>
    </>
  );
}

import { useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { Button } from '@/components/ui/button';
import { Panel } from '@/components/ui/panel';
import type { Choices, Draft } from './draft';

interface TrackLogPanelProps {
  draft: Draft;
  onChange(choices: Choices): void;
  onTrack?(): void;
}

/** What can be done with a file whose rows look like the positions of a drone, or a plan's waypoints. */
export function TrackLogPanel({
  draft: { choices, logLayer, isPlan },
  onChange,
  onTrack,
}: TrackLogPanelProps): ReactElement {
  const t = useTranslations('imports.questions.track-log');
  const without = (layer: string): Choices => ({
    ...choices,
    layers: { ...choices.layers, [layer]: { ignore: true } },
  });
  return (
    <Panel
      title={t(isPlan ? 'planTitle' : 'title')}
      aside={logLayer && <span className="text-sm wrap-anywhere text-muted">{logLayer}</span>}
      className="border-accent!"
    >
      <div className="grid gap-3 p-4 text-sm">
        <p>{t(isPlan ? 'planText' : 'text')}</p>
        <div className="flex flex-wrap gap-2">
          {onTrack && !isPlan && (
            <Button variant="primary" onClick={onTrack}>
              {t('makeFlight')}
            </Button>
          )}
          {logLayer && (
            <Button
              variant={onTrack ? 'secondary' : 'primary'}
              onClick={() => onChange(without(logLayer))}
            >
              {t('leaveOut')}
            </Button>
          )}
          <Button onClick={() => onChange({ ...choices, as: 'detections' })}>{t('insist')}</Button>
        </div>
      </div>
    </Panel>
  );
}

import { X } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useEffect, useEffectEvent, useId, useRef, type ReactElement } from 'react';
import { RunBadge, RunStatus } from '@/components/console/kit/magnetic-runs';
import { useWorkspace } from '@/components/console/workspace/context';
import { Button } from '@/components/ui/button';
import { FaultNotice } from '@/components/ui/notice';
import { Empty } from '@/components/ui/panel';
import { AcceptBar } from './accept-bar';
import { NewRunButton, RunOrigin } from './flight-runs';
import { ChosenPick, PickList } from './pick-list';
import { useOpenRun } from './provider';
import { RunFindings } from './run-findings';

function RunBody(): ReactElement {
  const t = useTranslations();
  const { run, preview, chosen, error, isGone } = useOpenRun();
  if (isGone) return <Empty title={t('console.saves.gone')} />;
  if (run && run.state !== 'READY')
    return (
      <div className="grid grid-cols-1 gap-3 p-4">
        <RunStatus run={run}>
          {run.state === 'FAILED' && <NewRunButton flightId={run.flightId} earlier={run} />}
        </RunStatus>
        <RunOrigin run={run} />
      </div>
    );
  if (!run?.figures || !preview) return error ? <></> : <Empty title={t('magnetic.loading')} />;

  return (
    <>
      <div className="grid min-h-0 flex-1 grid-cols-1 md:grid-cols-2 md:grid-rows-1">
        <PickList picks={preview.picks} />
        <div
          // Each pick's view starts at the top.
          key={chosen?.number}
          role="group"
          aria-label={t('magnetic.details')}
          tabIndex={0}
          className="relative grid min-h-0 auto-rows-max grid-cols-1 gap-4 overflow-y-auto border-line p-4 text-[0.8125rem] -outline-offset-2 max-md:border-t md:border-l"
        >
          {chosen && <ChosenPick run={run} pick={chosen} />}
          <RunFindings run={run} figures={run.figures} preview={preview} />
        </div>
      </div>
      <AcceptBar run={run} figures={run.figures} preview={preview} />
    </>
  );
}

/** A run's preview or, once it is accepted, its record. */
export function RunPane(): ReactElement {
  const t = useTranslations('magnetic');
  const { address } = useWorkspace();
  const { run, error } = useOpenRun();
  const id = useId();
  const heading = useRef<HTMLHeadingElement>(null);
  const acceptedAt = run?.accepted?.at;
  // The link that led here has gone, and so has the Accept button once it is used.
  useEffect(() => heading.current?.focus({ preventScroll: true }), [run?.id, acceptedAt]);

  const layer = run?.layerId;
  const showLayer = useEffectEvent(() => layer && address.go({ layer }, { replace: true }));
  useEffect(() => void showLayer(), [layer]);

  function close(): void {
    document.querySelector<HTMLElement>('main h1')?.focus({ preventScroll: true });
    address.go({
      mode: undefined,
      run: undefined,
      pick: undefined,
      layer: undefined,
      chosen: run?.flightId,
    });
  }

  return (
    <section aria-labelledby={id} className="flex min-h-0 min-w-0 flex-col bg-surface">
      <div className="box-content flex min-h-11 shrink-0 items-center gap-2 border-b border-line pr-1.5 pl-4">
        <div className="flex min-w-0 flex-1 flex-wrap items-center gap-x-2 py-1">
          <h2 ref={heading} id={id} tabIndex={-1} className="text-sm font-semibold">
            {run ? t('title', { flight: run.flightId }) : t('runs')}
          </h2>
          {run?.state === 'READY' && <RunBadge run={run} />}
        </div>
        <Button variant="quiet" size="sm" aria-label={t('close')} onClick={close}>
          <X aria-hidden />
        </Button>
      </div>
      <FaultNotice error={error} className="m-3" />
      <RunBody />
    </section>
  );
}

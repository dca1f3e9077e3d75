import { clsx } from 'clsx';
import { Check, CircleAlert, CircleHelp, CircleMinus, LoaderCircle, Shovel, X } from 'lucide-react';
import { useLocale, useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { Options } from '@/components/console/kit/forms/fields';
import { ConsoleLink } from '@/components/console/kit/links';
import { DroppedLogRun } from '@/components/console/kit/magnetic-runs';
import { ProgressBar } from '@/components/console/kit/values';
import { Button } from '@/components/ui/button';
import { Select } from '@/components/ui/field';
import { localePath } from '@/lib/i18n/routing';
import { fileKinds } from '@/lib/records/file-vocabulary';
import { DestinationSelect, type DestinationProps } from './destination-select';
import { idleShare, isJob, kinds, type DroppedFile } from './dropped-file';
import { LogQuestion } from './log-question';
import { BoxesLayer, MosaicFlight } from './mosaic-parts';

/** What an open file waits for. One that is `next` can be shown in place of the one that is. */
export type FileStep =
  | 'needsKind'
  | 'needsTelling'
  | 'needsSensor'
  | 'needsFlight'
  | 'needsLayer'
  | 'awaitsLog'
  | 'awaitsLayer'
  | 'ready'
  | 'next'
  | 'shown';

interface FileRowProps extends DestinationProps {
  missionId: string;
  step: FileStep;
  onShow(): void;
}

function StateIcon({ file }: { file: DroppedFile }): ReactElement {
  const { state, kind, listId } = file;
  const looks = {
    open: kind
      ? ([kinds[kind].icon, 'text-accent'] as const)
      : ([CircleHelp, 'text-fault'] as const),
    done: idleShare(file)
      ? ([CircleAlert, 'text-caution'] as const)
      : ([Check, 'text-ok'] as const),
    stopped: [CircleAlert, 'text-fault'],
    left: [CircleMinus, 'text-muted'],
  } as const;
  const [Icon, tone] = listId
    ? [Shovel, 'text-accent']
    : state in looks
      ? looks[state as keyof typeof looks]
      : [LoaderCircle, 'text-accent motion-safe:animate-spin'];
  return <Icon aria-hidden className={clsx('size-4.5 shrink-0', tone)} />;
}

function Status({ missionId, drop, file, step, onShow }: FileRowProps): ReactElement {
  const t = useTranslations('drop.states');
  const missionPath = localePath(useLocale(), `/dashboard/missions/${missionId}`);
  const { state, flown, imported, listId } = file;
  const showButton = (onClick: () => void): ReactElement => (
    <button type="button" className="-my-1 cursor-pointer py-1 text-link" onClick={onClick}>
      {t('next')}
    </button>
  );
  if (listId)
    return (
      <>
        {t('sheet', { id: listId })} {showButton(() => drop.update(file.key, { state: 'open' }))} ·{' '}
        <ConsoleLink href={`${missionPath}?stage=dig&chosen=${listId}`} className="text-link">
          {t('openList', { id: listId })}
        </ConsoleLink>
      </>
    );
  if (flown) {
    const { lengthM = 0, fixes = 0 } = flown.track ?? {};
    const share = idleShare(file);
    return (
      <>
        {t('flown', { id: flown.flightId, km: lengthM / 1000, fixes })}
        {share && <span className="text-caution"> · {t('idle', { share })}</span>}
      </>
    );
  }
  if (file.layerId && state !== 'left' && state !== 'stopped')
    return <>{t(state === 'done' ? 'layered' : 'layering', { id: file.layerId })}</>;
  if (imported) {
    const { detections, zones, repeats, skippedCount: skipped, corrected, flightId } = imported;
    const sentences = [
      t('imported', { detections, zones, repeats, skipped }),
      corrected > 0 && t('corrected', { count: corrected }),
      flightId && t('resultsOf', { flight: flightId }),
    ];
    return <>{sentences.filter(Boolean).join(' ')}</>;
  }
  if (state !== 'open') return <>{state !== 'done' && t(state)}</>;
  if (step !== 'next')
    return <span className={clsx(step.startsWith('needs') && 'text-fault')}>{t(step)}</span>;
  return (
    <>
      {t('ready')} · {showButton(onShow)}
    </>
  );
}

/** One dropped file: what it is, where it goes, how far it has come, and its question if it has one. */
export function FileRow(props: FileRowProps): ReactElement {
  const { file, drop, step } = props;
  const t = useTranslations('drop');
  const { key, state, kind, identity, stop, listId } = file;
  const { name: filename, size } = file.sender.file;
  const isFree = (state === 'open' || state === 'stopped') && !listId;
  const Destination =
    kind === 'mosaic' ? MosaicFlight : kind === 'boxes' ? BoxesLayer : DestinationSelect;
  const flown = props.flights.find(({ id }) => id === file.flown?.flightId);
  const losesFinds = kind && kinds[kind].only && identity?.hasFinds;

  return (
    <li
      aria-label={filename}
      aria-current={step === 'shown' || undefined}
      className="grid grid-cols-[minmax(0,1fr)_auto] items-start gap-x-3 gap-y-2 py-2 pr-2 pl-3 aria-[current]:bg-raised aria-[current]:shadow-[inset_2px_0_var(--color-accent)] @2xl:grid-cols-[minmax(0,1fr)_minmax(0,28rem)_auto]"
    >
      <div className={clsx('flex min-h-10 items-center gap-3', !isFree && 'col-span-full')}>
        <StateIcon file={file} />
        <div className="min-w-0">
          <p className={clsx('font-medium wrap-anywhere', state === 'left' && 'text-muted')}>
            {filename}{' '}
            <span className="ml-1 text-xs font-normal whitespace-nowrap text-muted">
              {t('size', { kb: Math.ceil(size / 1000) })}
            </span>
          </p>
          <p role="status" className="text-xs text-muted">
            <Status {...props} />
          </p>
          {file.photos && (
            <p
              className={clsx(
                'text-xs',
                file.photos.unplaced + file.photos.ofOtherCameras > 0
                  ? 'text-caution'
                  : 'text-muted',
              )}
            >
              {t('photos.read', file.photos)}{' '}
              {file.photos.ofOtherCameras > 0 && t('photos.otherCameras', file.photos)}
            </p>
          )}
        </div>
      </div>
      {isFree && identity && !file.layerId && (
        <div className="col-span-full row-start-2 grid items-start gap-2 pr-1 @md:grid-cols-[2fr_3fr] @2xl:col-[2] @2xl:row-start-1 @2xl:pr-0">
          <Select
            hideLabel
            label={t('kindOf', { filename })}
            value={kind ?? ''}
            onChange={({ target }) =>
              drop.choose(key, { kind: fileKinds.find((one) => one === target.value) })
            }
          >
            {!kind && <option value="">{t('chooseKind')}</option>}
            <Options
              values={fileKinds.filter(
                (one) => (one === 'mosaic') === (identity.kind === 'mosaic'),
              )}
              labelOf={(one) => t(`kinds.${one}`)}
            />
          </Select>
          {props.destinations.has(key) ? (
            <Destination {...props} />
          ) : (
            kind && (
              <p
                className={clsx('self-center text-xs', losesFinds ? 'text-caution' : 'text-muted')}
              >
                {t(losesFinds ? 'losesFinds' : kind === 'plan' ? 'planGives' : 'zonesGive')}
              </p>
            )
          )}
        </div>
      )}
      {isFree && (
        <Button
          variant="quiet"
          className="col-[-2] row-start-1 px-2.5!"
          aria-label={t('leaveOut', { filename })}
          title={t('leaveOut', { filename })}
          onClick={() => drop.leaveOut(file)}
        >
          <X aria-hidden />
        </Button>
      )}
      {(state === 'preparing' || state === 'sending' || isJob(file)) && (
        <div className="col-span-full">
          <ProgressBar label={filename} value={file.share ?? 0} />
        </div>
      )}
      {flown?.sensor === 'magnetometer' && <DroppedLogRun flightId={flown.id} />}
      {stop && (
        <LogQuestion
          {...stop}
          earlier={file.log?.answers}
          isMosaic={kind === 'mosaic'}
          onAnswer={(answers) => drop.retry(file, answers)}
          onResults={() => drop.choose(key, { kind: 'results' })}
        />
      )}
    </li>
  );
}

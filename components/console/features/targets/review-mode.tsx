import { clsx } from 'clsx';
import { ChevronLeft, ChevronRight, ScanEye, X } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useEffect, useRef, type KeyboardEvent, type MouseEvent, type ReactElement } from 'react';
import { isShortcut, moveFor } from '@/components/console/kit/keys';
import { PhotoImage } from '@/components/console/kit/photo-image';
import { Coordinates, ProgressBar } from '@/components/console/kit/values';
import { useWorkspace, type ShownTarget } from '@/components/console/workspace/context';
import { Slot } from '@/components/console/workspace/feature';
import { Gallery } from '@/components/console/workspace/photos';
import { Button } from '@/components/ui/button';
import { Empty } from '@/components/ui/panel';
import { hasLimits } from '@/lib/records/measures';
import { JudgedBy, useColleagueVerdict } from './colleague-verdict';
import { CloseUp, photosOf, Reasons, TargetDetections, Warnings } from './evidence';
import { TargetMeasures } from './measures';
import { TargetPictures } from './pictures/target-pictures';
import { usePictures, useReadyLayers } from './pictures/use-pictures';
import { onVerdictKey, useTargets } from './provider';
import { useReviewQueue, type ReviewQueue } from './use-review-queue';
import { TakeBackButton, VerdictNote, VerdictStatus } from './verdict-controls';

export function ReviewButton(): ReactElement {
  const t = useTranslations('targets.mode');
  const { mission, address } = useWorkspace();
  const { verdicts } = useTargets();
  const fresh = { status: undefined, cursor: undefined, chosen: undefined };
  return (
    <Button
      variant="primary"
      className="flex-1 px-2 leading-tight"
      aria-disabled={mission.targetCounts.unreviewed === 0}
      onClick={() => {
        verdicts.forgetUnsaved();
        address.go({ ...fresh, stage: 'review', mode: 'review' });
      }}
    >
      <ScanEye aria-hidden />
      {t('start')}
    </Button>
  );
}

/** All the evidence for one target. The ground's pictures, or else its photo, are as large as fits. */
function ReviewCard({ target }: { target: ShownTarget }): ReactElement {
  const t = useTranslations('targets');
  const photos = photosOf(target);
  const pictures = usePictures([target], useReadyLayers());
  const hasGround = pictures.length > 0;
  return (
    <div
      className={clsx(
        'grid min-h-0 flex-1 grid-cols-1 gap-x-4 px-4 text-[0.8125rem]',
        hasGround
          ? 'gap-y-2 pt-3 pb-1 md:max-lg:grid-rows-[minmax(0,5fr)_minmax(0,2fr)] lg:grid-cols-[minmax(0,1fr)_16rem] lg:grid-rows-1'
          : 'gap-y-4 py-4 sm:grid-cols-[minmax(0,1fr)_19rem] sm:grid-rows-1',
      )}
    >
      {hasGround ? (
        <TargetPictures large target={target} pictures={pictures} />
      ) : photos.length > 0 ? (
        <div className="min-h-0 max-sm:h-64">
          <Gallery large photos={photos} />
        </div>
      ) : (
        <figure className="flex min-h-0 flex-col items-center justify-center gap-2 max-sm:h-48">
          <CloseUp target={target} className="max-h-96 min-h-0 w-full flex-1" />
          <figcaption className="text-center text-xs text-muted">{t('photos.none')}</figcaption>
        </figure>
      )}
      <div
        role="group"
        aria-label={t('mode.evidence')}
        tabIndex={0}
        className={clsx(
          'relative grid min-h-0 auto-rows-max grid-cols-1 content-start gap-3 overflow-y-auto px-0.5 -outline-offset-2',
          hasGround && 'md:max-lg:grid-cols-3 md:max-lg:gap-x-5',
        )}
      >
        <div className="grid grid-cols-1 content-start gap-3">
          <Warnings target={target} />
          <TargetMeasures target={target} />
          <Slot name="targetCharts" target={target} />
          {hasGround && <Gallery photos={photos} />}
          <Reasons target={target} />
        </div>
        <TargetDetections target={target} />
        <div className="grid grid-cols-1 content-start gap-3">
          <div className="flex items-center gap-4">
            {!hasGround && photos.length > 0 && (
              <CloseUp target={target} className="size-24 shrink-0" />
            )}
            <p>
              <Coordinates position={target} />
              <span className="block text-muted">
                {t('searchRadius')} {t('metres', { value: target.searchRadiusM })}
              </span>
            </p>
          </div>
          <VerdictNote id={target.id} />
        </div>
      </div>
    </div>
  );
}

/** Why review mode has no target to show, and the way on. */
function ReviewPause({
  queue: { ended, show, restart },
  onLeave,
}: {
  queue: ReviewQueue;
  onLeave: () => void;
}): ReactElement {
  const t = useTranslations('targets.mode');
  const { verdicts, page, chosen } = useTargets();
  const error = chosen.error ?? page.error;
  const left = page.data?.total ?? 0;
  const again = <Button onClick={restart}>{t('restart')}</Button>;

  // Going back by itself would put another target under a key that is already on its way down.
  const [id] = verdicts.unsaved;
  if (id) {
    const goBack = (): void => {
      verdicts.forgetUnsaved();
      show(id);
    };
    return (
      <Empty title={t('unsaved')} text={t('unsavedText', { ids: verdicts.unsaved.join(', ') })}>
        <Button variant="primary" onClick={goBack}>
          {t('backTo', { id })}
        </Button>
      </Empty>
    );
  }
  if (!ended) return <Empty title={error ?? t('loading')}>{error && again}</Empty>;
  return (
    <Empty title={t('ended')} text={t('endedText', { count: left })}>
      {left > 0 && again}
      <Button onClick={onLeave}>{t('leave')}</Button>
    </Empty>
  );
}

/** A second tap this soon is the other half of a double tap, and was not meant for the next target. */
const DOUBLE_TAP_MS = 500;
const TARGETS_AHEAD = 2;
const sideways: Record<string, number> = { ArrowRight: 1, ArrowLeft: -1 };
const verdictKeys = { DISMISSED: 'D', CONFIRMED: 'C' } as const;

/** Goes down the unreviewed targets, with one key or tap for each verdict. */
export function ReviewMode(): ReactElement {
  const t = useTranslations('targets.mode');
  const steps = useTranslations('mission.review.steps');
  const { mission, address, filters } = useWorkspace();
  const { verdicts, page } = useTargets();
  const queue = useReviewQueue();
  const { target, upcoming, forward, back, show } = queue;
  const { judged, isHeld, holdLonger } = useColleagueVerdict(target, verdicts.isOwn, forward);
  usePictures(upcoming.slice(0, TARGETS_AHEAD), useReadyLayers());
  const pane = useRef<HTMLElement>(null);
  const lastTap = useRef(-Infinity);
  // The keys must go on working when what had the focus leaves with its target.
  useEffect(() => {
    const active = document.activeElement;
    if (!pane.current?.contains(active) && !active?.closest('dialog'))
      pane.current?.focus({ preventScroll: true });
  }, [target?.id]);

  const leave = (): void => address.go({ mode: undefined, cursor: undefined });
  function takeBack(): undefined {
    const id = verdicts.takeBack();
    if (id) show(id);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === 'Escape' && isShortcut(event)) return leave();
    const move = moveFor(event) ?? (isShortcut(event) ? sideways[event.key] : undefined);
    if (move) {
      event.preventDefault();
      return move < 0 ? back?.() : target && forward();
    }
    if (isHeld) return holdLonger();
    const outcome = onVerdictKey(event, verdicts, target ? [target] : []);
    if (outcome?.tookBack) show(outcome.tookBack);
    else if (outcome?.sent) forward();
  }

  function tap({ detail, timeStamp }: MouseEvent, status: keyof typeof verdictKeys): void {
    if (isHeld || (detail > 0 && timeStamp - lastTap.current < DOUBLE_TAP_MS)) return;
    lastTap.current = timeStamp;
    if (target && verdicts.give([target], status)) forward();
  }

  const { unreviewed, ...reviewed } = mission.targetCounts;
  const done = Object.values(reviewed).reduce((sum, count) => sum + count);
  const isFiltered = Boolean(filters.category ?? filters.zone ?? filters.q) || hasLimits(filters);
  return (
    <section
      ref={pane}
      data-reviewing
      tabIndex={-1}
      aria-label={t('title')}
      onKeyDown={onKeyDown}
      className="flex min-h-0 min-w-0 flex-col bg-surface outline-none"
    >
      <div className="flex min-h-11 shrink-0 flex-wrap items-center gap-x-3 border-b border-line pr-1.5 pl-4">
        <h2 aria-live="polite" className="text-sm font-semibold">
          {target?.id ?? t('title')}
        </h2>
        {target && <VerdictStatus item={target} />}
        <p
          role="status"
          className={clsx(
            'flex min-w-0 items-center gap-2 rounded-sm px-2 py-1 text-[0.8125rem] empty:p-0 max-sm:not-empty:order-last max-sm:not-empty:mb-1.5 max-sm:not-empty:w-full',
            isHeld && judged ? 'bg-accent font-medium text-on-accent' : 'text-muted',
          )}
        >
          {judged && <JudgedBy key={judged.id} target={judged} />}
        </p>
        <p className="ml-auto text-[0.8125rem] text-muted tabular-nums">
          {t(isFiltered ? 'leftFiltered' : 'left', { count: page.data?.total ?? unreviewed })}
        </p>
        <div className="w-36 max-sm:hidden">
          <ProgressBar label={t('progress')} value={done / (done + unreviewed) || 0} />
        </div>
        <Button size="sm" variant="quiet" aria-label={t('leave')} onClick={leave}>
          <X aria-hidden />
        </Button>
      </div>
      {target ? (
        <ReviewCard key={target.id} target={target} />
      ) : (
        <ReviewPause queue={queue} onLeave={leave} />
      )}
      <div className="sticky bottom-0 grid shrink-0 grid-cols-[3rem_minmax(0,1fr)_minmax(0,1fr)_3rem] gap-2 border-t border-line bg-surface px-4 pt-3 pb-1 *:touch-manipulation">
        <Button aria-label={t('previous')} aria-disabled={!back} onClick={back}>
          <ChevronLeft aria-hidden />
        </Button>
        {(['CONFIRMED', 'DISMISSED'] as const).map((status) => (
          <Button
            key={status}
            variant={status === 'CONFIRMED' ? 'primary' : 'secondary'}
            className="h-14 max-sm:px-1 sm:text-base"
            aria-keyshortcuts={verdictKeys[status]}
            aria-disabled={isHeld || target?.status !== 'UNREVIEWED'}
            onClick={(event) => tap(event, status)}
          >
            {steps(status)}
            <kbd
              aria-hidden
              className="rounded-sm border px-1.5 font-sans text-xs max-sm:hidden pointer-coarse:hidden"
            >
              {verdictKeys[status]}
            </kbd>
          </Button>
        ))}
        <Button aria-label={t('skip')} aria-disabled={!target} onClick={forward}>
          <ChevronRight aria-hidden />
        </Button>
        <TakeBackButton verdicts={{ ...verdicts, takeBack }} className="col-span-4" />
      </div>
      {/* The browser keeps a picture that the page holds, so the next one shows at once. */}
      <div hidden>
        {[target, ...upcoming.slice(0, TARGETS_AHEAD)].flatMap((each) =>
          photosOf(each)
            .slice(0, 1)
            .map(({ id }) => <PhotoImage key={id} id={id} alt="" />),
        )}
      </div>
    </section>
  );
}

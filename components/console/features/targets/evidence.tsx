import { useFormatter, useTranslations } from 'next-intl';
import type { ReactElement, ReactNode } from 'react';
import { useSave } from '@/components/console/kit/data/use-save';
import { Status } from '@/components/console/kit/status';
import { useWorkspace, type ShownTarget } from '@/components/console/workspace/context';
import { AddressLink } from '@/components/console/workspace/navigation';
import { PhotoDrop, type ShownPhoto } from '@/components/console/workspace/photos';
import { Button } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';
import { eastNorthM } from '@/lib/geo/offset';
import type { TargetDetection } from '@/lib/records/schemas/target';
import { useMeasureTexts } from './measures';

export function photosOf(target: ShownTarget | undefined): ShownPhoto[] {
  return (target?.detections ?? []).flatMap(({ id: detectionId, photoIds }) =>
    photoIds.map((id) => ({ id, detectionId })),
  );
}

/** The unreviewed detections of a target whose other detections already have a verdict. */
function newEvidence({ detections }: ShownTarget): string[] {
  const unreviewed = detections.filter(({ status }) => status === 'UNREVIEWED');
  return unreviewed.length < detections.length ? unreviewed.map(({ id }) => id) : [];
}

/** The search circle's radius in the drawing's own units. */
const RADIUS = 97;

/** A target from above, north up: its search circle, and each detection in its own error circle. */
export function CloseUp({
  target,
  className,
}: {
  target: ShownTarget;
  className?: string;
}): ReactElement {
  const t = useTranslations('targets');
  const scale = RADIUS / target.searchRadiusM;
  return (
    <svg
      role="img"
      aria-label={t('closeUp', { count: target.detections.length, radius: target.searchRadiusM })}
      viewBox="-100 -100 200 200"
      className={className}
    >
      <circle r={RADIUS} strokeDasharray="5 4" className="fill-ground stroke-ink" />
      <path d="M-6 0H6M0-6V6" className="stroke-edge" />
      {target.detections.map((detection, index) => {
        const { eastM, northM } = eastNorthM(target, detection);
        // Rounded, so that the server and the browser write the same numbers.
        const place = [eastM, -northM].map((metres) => (metres * scale).toFixed(1)).join(' ');
        return (
          <g key={detection.id} transform={`translate(${place})`}>
            <circle
              r={(detection.accuracyM * scale).toFixed(1)}
              className="fill-accent/12 stroke-accent"
            />
            <circle r={8} className="fill-accent" />
            <text dy={4} textAnchor="middle" className="fill-on-accent text-[11px] font-semibold">
              {index + 1}
            </text>
          </g>
        );
      })}
    </svg>
  );
}

/** A target's priority as the sum that it is. */
export function Reasons({ target }: { target: ShownTarget }): ReactElement {
  const t = useTranslations('targets');
  const format = useFormatter();
  const shown = target.reasons.filter(({ kind, points }) => kind !== 'verdict' || points !== 0);
  return (
    <div>
      <h3 className="flex justify-between border-b border-line pb-1 font-semibold">
        {t('priority')} <span className="tabular-nums">{target.priority}</span>
      </h3>
      <ul className="mt-1 grid gap-0.5">
        {shown.map(({ text, points, kind }) => (
          <li key={text} className="flex justify-between gap-3">
            <span className={kind === 'silent' ? 'text-muted' : undefined}>{text}</span>
            <span className="text-muted tabular-nums">
              {format.number(points, { signDisplay: 'exceptZero' })}
            </span>
          </li>
        ))}
      </ul>
    </div>
  );
}

/** What a reviewer must know before giving a verdict. */
export function Warnings({ target }: { target: ShownTarget }): ReactElement {
  const t = useTranslations('targets');
  const { canChange } = useWorkspace();
  const { save, saving } = useSave();
  const { id, status, version } = target;
  const fresh = newEvidence(target);
  const values = { ids: fresh.join(', ') };
  const accept = (): unknown =>
    save(`${t('accept')} · ${id}`, (api) =>
      api('PATCH /targets/{id}', { params: { id }, body: { status: 'CONFIRMED', version } }),
    );
  return (
    <>
      {target.mayBeSeveral && (
        <Notice tone="caution">
          <strong className="font-semibold">{t('mayBeSeveral')}.</strong>{' '}
          {t(
            target.detections.some((each) => each.mayBeSeveral)
              ? 'mayBeSeveralUnfitted'
              : 'mayBeSeveralWhy',
          )}
        </Notice>
      )}
      {fresh.length > 0 && status === 'UNREVIEWED' && (
        <Notice tone="caution">{t('reopened', values)}</Notice>
      )}
      {fresh.length > 0 && status === 'CONFIRMED' && (
        <Notice>
          <p>{t('joined', values)}</p>
          {canChange && (
            <Button size="sm" className="mt-2" aria-disabled={saving} onClick={accept}>
              {t('accept')}
            </Button>
          )}
        </Notice>
      )}
    </>
  );
}

/** What a detection says, in one line. */
export function DetectionSummary({ detection }: { detection: TargetDetection }): ReactElement {
  const t = useTranslations();
  const format = useFormatter();
  const { sensor, flightId, confidence, accuracyM, category, ordnanceModel, depthM } = detection;
  const { mark } = detection;
  const sizes = useMeasureTexts({ ...detection, depthM: null });
  const parts = [
    sensor && t(`console.sensors.${sensor}`),
    mark?.byPerson
      ? t('layers.mark.byPerson', { layer: mark.layerId })
      : (flightId ?? t('targets.noFlight')),
    confidence !== null && format.number(confidence, { style: 'percent' }),
    flightId && t('targets.accuracy', { value: accuracyM }),
    category && t(`console.categories.${category}`),
    ordnanceModel,
    depthM !== null && t('targets.depth', { value: depthM }),
    ...sizes.map(([, text]) => text),
    detection.ref,
  ];
  return <>{parts.filter(Boolean).join(' · ')}</>;
}

/** A target's detections, numbered as in its close-up. A photo can be dropped on each. */
export function TargetDetections({ target }: { target: ShownTarget }): ReactElement {
  const { canChange } = useWorkspace();
  const isMixed = target.detections.some(({ status }) => status !== target.status);

  const entry = (detection: TargetDetection, index: number, button?: ReactNode): ReactElement => (
    <div className="grid grid-cols-[1.25rem_minmax(0,1fr)] items-center gap-x-2 py-1">
      <span
        aria-hidden
        className="grid size-5 place-items-center rounded-full bg-accent text-xs font-semibold text-on-accent"
      >
        {index + 1}
      </span>
      <div className="flex min-h-8 flex-wrap items-center gap-x-2">
        <AddressLink
          to={{ chosen: detection.id, mode: undefined }}
          className="mr-auto py-1 font-medium text-accent underline"
        >
          {detection.id}
        </AddressLink>
        {isMixed && <Status status={detection.status} />}
        {button}
      </div>
      <p className="col-start-2 text-xs wrap-anywhere text-muted">
        <DetectionSummary detection={detection} />
      </p>
      {detection.notes && (
        <p className="col-start-2 line-clamp-4 wrap-anywhere whitespace-pre-wrap">
          {detection.notes}
        </p>
      )}
    </div>
  );
  return (
    <ol className="divide-y divide-line">
      {target.detections.map((detection, index) => (
        <li key={detection.id}>
          {canChange ? (
            <PhotoDrop detectionId={detection.id}>
              {(button) => entry(detection, index, button)}
            </PhotoDrop>
          ) : (
            entry(detection, index)
          )}
        </li>
      ))}
    </ol>
  );
}

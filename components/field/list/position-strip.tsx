import { clsx } from 'clsx';
import { LocateFixed, LocateOff, TriangleAlert } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useEffect, useMemo, type ReactElement } from 'react';
import type { Whereabouts } from '@/components/field/use-fix';
import { formatPosition } from '@/lib/geo/format';
import { hazardsNear, type Hazard } from './ground';

/** Always in view and always as high, so that a warning never moves a button under a finger. */
export function PositionStrip({
  fix,
  denied,
  hazards,
}: Whereabouts & { hazards: Hazard[] }): ReactElement {
  const t = useTranslations('field.position');
  const near = useMemo(() => (fix ? hazardsNear(fix, hazards) : []), [fix, hazards]);
  const [nearest] = near;
  const warnedOf = nearest && `${nearest.lat} ${nearest.lon}`;
  useEffect(() => {
    // Some browsers cannot vibrate, and none may before the screen has been touched.
    if (warnedOf && navigator.userActivation?.hasBeenActive) navigator.vibrate?.([300, 100, 300]);
  }, [warnedOf]);

  const Icon = nearest ? TriangleAlert : fix ? LocateFixed : LocateOff;
  return (
    <div
      className={clsx(
        'sticky top-0 z-20 flex min-h-20 items-center gap-3 border-b-2 border-ink px-3 text-base leading-tight',
        nearest ? 'bg-hazard text-white' : 'bg-surface',
      )}
    >
      <Icon aria-hidden className="size-8 shrink-0" />
      <div className="min-w-0">
        <p role="alert" className="text-lg leading-tight font-bold">
          {nearest &&
            t(near.some(({ isLive }) => isLive) ? 'nearLive' : 'near', {
              count: new Set(near.map((one) => one.targetId ?? `${one.lat} ${one.lon}`)).size,
            })}
        </p>
        {nearest && (
          <p className="font-semibold">
            {t('nearest', {
              name: nearest.targetId ?? t('notListed'),
              metres: Math.round(nearest.rangeM),
            })}
          </p>
        )}
        <p className={fix ? 'tabular-nums' : 'font-semibold'}>
          {fix
            ? t('fix', { position: formatPosition(fix, 'mgrs'), metres: Math.ceil(fix.accuracyM) })
            : t(denied ? 'denied' : 'searching')}
        </p>
      </div>
    </div>
  );
}

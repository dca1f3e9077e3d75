'use client';

import { useMutation } from '@tanstack/react-query';
import { useLocale, useTranslations } from 'next-intl';
import type { ReactElement, ReactNode } from 'react';
import { useErrorText } from '@/components/console/kit/data/use-api-query';
import { FilePicker } from '@/components/console/kit/files/choose-files';
import { Coordinates } from '@/components/console/kit/values';
import { OutlinePicture } from '@/components/map/outline-picture';
import { Button } from '@/components/ui/button';
import { Choice } from '@/components/ui/field';
import { FaultNotice, Notice } from '@/components/ui/notice';
import { ApiError, send } from '@/lib/api/client';
import { hectares } from '@/lib/geo/hectares';
import { looksSwapped } from '@/lib/geo/position';
import { withAxesSwapped, type Shape } from '@/lib/geo/shape';
import { areaAround } from '@/lib/records/mission-area';
import type { Boundary, Mission, NewMission } from '@/lib/records/schemas/mission';
import { DEFAULT_RADIUS_KM } from '@/lib/records/vocabulary';
import { NumberInput, PositionInput, readPosition } from './fields';

interface SummaryProps {
  shapes: Shape[];
  areaM2: number;
  children?: ReactNode;
}

export function FieldSummary({ shapes, areaM2, children }: SummaryProps): ReactElement {
  const t = useTranslations('mission.boundary');
  const centre = areaAround(shapes);
  return (
    <div className="flex items-center gap-4 text-sm">
      <OutlinePicture shapes={shapes} className="size-14" />
      <div className="min-w-0 grow">
        <p className="font-semibold tabular-nums">
          {t('area', { ha: hectares(areaM2, useLocale()) })}
        </p>
        <div className="text-xs wrap-anywhere text-muted">
          {children} · <Coordinates position={centre} />
        </div>
        {looksSwapped(centre) && <p className="mt-1 text-xs text-caution">{t('swapped')}</p>}
      </div>
    </div>
  );
}

/** An offer, since such a place may be meant. `swappedZones` reads the answer. */
export function SwapChoice({ shapes }: { shapes: Shape[] }): ReactNode {
  const t = useTranslations('mission.boundary');
  return looksSwapped(areaAround(shapes)) && <Choice name="swap">{t('swap')}</Choice>;
}

export function swappedZones<Zone extends { geometry: Shape }>(
  value: (name: string) => string,
  zones: Zone[],
): Zone[] | undefined {
  if (!value('swap')) return undefined;
  return zones.map((zone) => ({ ...zone, geometry: withAxesSwapped(zone.geometry) }));
}

export function PositionAndRadius({ initial }: { initial?: Mission }): ReactElement {
  const t = useTranslations('mission.form');
  return (
    <>
      <PositionInput label={t('position')} initial={initial} />
      <NumberInput
        name="radiusKm"
        label={t('radius')}
        hint={t('radiusHint')}
        required
        min={0.01}
        defaultValue={initial?.radiusKm ?? DEFAULT_RADIUS_KM}
      />
    </>
  );
}

/** Where a new mission is: the zones of a boundary file, or else a position and a radius. */
export function BoundaryOrPosition(): ReactElement {
  const t = useTranslations('mission.boundary');
  const locale = useLocale();
  const explain = useErrorText();
  const {
    data,
    error,
    isPending,
    variables: file,
    mutate,
    reset,
  } = useMutation({
    mutationFn: (body: File) => send(locale, 'POST /boundaries', { body }) as Promise<Boundary>,
  });
  const shapes = data?.zones.map(({ geometry }) => geometry) ?? [];
  return (
    <>
      <div className="grid gap-3 rounded-sm border border-dashed border-edge p-3">
        <div role="status">
          {data ? (
            <FieldSummary shapes={shapes} areaM2={data.areaM2}>
              {t('zones', { count: data.zones.length })} · {file?.name}
            </FieldSummary>
          ) : (
            <p className="text-xs text-muted">{t(isPending ? 'reading' : 'hint')}</p>
          )}
          {data && data.passedOver > 0 && (
            <Notice tone="caution" className="mt-3">
              {t('passedOver', { count: data.passedOver })}
            </Notice>
          )}
        </div>
        {data && <SwapChoice shapes={shapes} />}
        <div className="flex flex-wrap gap-2">
          <FilePicker onFiles={([chosen]) => chosen && mutate(chosen)}>{t('choose')}</FilePicker>
          {data && (
            <Button size="sm" variant="quiet" onClick={reset}>
              {t('remove')}
            </Button>
          )}
        </div>
        {/* The whole message names the outline at fault, which its fields alone do not. */}
        <FaultNotice
          error={error && ((error instanceof ApiError && error.refusal.message) || explain(error))}
        />
      </div>
      {data && <input type="hidden" name="zones" value={JSON.stringify(data.zones)} />}
      {isPending && <input type="hidden" name="unfinished" value={t('wait')} />}
      {/* Hidden, not removed, so that a typed position is still there if the file is dropped. */}
      <fieldset disabled={Boolean(data)} hidden={Boolean(data)} className="grid min-w-0 gap-4">
        <PositionAndRadius />
      </fieldset>
    </>
  );
}

export function readPlace(
  value: (name: string) => string,
): Pick<NewMission, 'zones' | 'lat' | 'lon' | 'radiusKm'> {
  if (value('unfinished')) throw new Error(value('unfinished'));
  if (value('zones')) {
    const zones: Boundary['zones'] = JSON.parse(value('zones'));
    return { zones: swappedZones(value, zones) ?? zones };
  }
  return { ...readPosition(value), radiusKm: Number(value('radiusKm')) };
}

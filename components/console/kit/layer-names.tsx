import { useFormatter, useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import type { ColourScale, Layer } from '@/lib/records/schemas/layer';

/** A layer's sensor or kind, with its id. */
export function useLayerName(): (layer: Layer) => string {
  const t = useTranslations();
  return ({ id, sensor, kind, isAnomalyMap }) => {
    if (isAnomalyMap) return `${t('layers.kinds.anomaly')} · ${id}`;
    const isKnown = sensor !== null && sensor !== 'other';
    const name = t(isKnown ? `console.sensors.${sensor}` : `layers.kinds.${kind}`);
    return `${name.charAt(0).toUpperCase()}${name.slice(1)} · ${id}`;
  };
}

/** What the colours of a single band stand for. */
export function ScaleKey({ scale }: { scale: ColourScale }): ReactElement {
  const t = useTranslations('layers');
  const format = useFormatter();
  // Enough decimals to tell the two ends apart, however narrow the range.
  const decimals = 1 - Math.floor(Math.log10(Math.abs(scale.high - scale.low) || 1));
  const digits = { maximumFractionDigits: Math.max(0, Math.min(8, decimals)) };
  const low = format.number(scale.low, digits);
  const unit = scale.unit === 'nT' ? t('nT') : scale.unit;
  const high = [format.number(scale.high, digits), unit].filter(Boolean).join(' ');
  return (
    <span
      role="img"
      aria-label={t('scale', { low, high })}
      className="inline-flex items-center gap-1.5 whitespace-nowrap tabular-nums"
    >
      {low}
      <span
        className="h-2 w-14 rounded-xs ring-1 ring-edge"
        style={{ background: `linear-gradient(to right, ${scale.colours.join()})` }}
      />
      {high}
    </span>
  );
}

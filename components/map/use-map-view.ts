import { useLocale, useMessages, useTranslations } from 'next-intl';
import type { RiskZone } from '@/lib/site/risk-zones';
import type { MapView } from './map-view';

/** Puts the zones and the map's words into the reader's language. */
export function useMapView(zones: RiskZone[], tileUrl: string | null): MapView {
  const t = useTranslations('riskMapping');
  const locale = useLocale();
  const { map, levels, regions, surroundings } = useMessages().riskMapping;
  return {
    zones: zones.map(({ name, level, lat, lon, radiusKm }, index) => ({
      id: String(index),
      level,
      lat,
      lon,
      radiusKm,
      name: name[locale],
      radius: t('radius', { km: radiusKm }),
      centre: t('centre', { lat, lon }),
    })),
    tileUrl,
    text: map,
    levelNames: levels,
    placeNames: { ...regions, ...surroundings },
  };
}

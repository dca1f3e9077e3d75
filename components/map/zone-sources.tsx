import { useLocale, useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { longDate } from '@/lib/i18n/long-date';
import type { RiskZone } from '@/lib/site/risk-zones';

/** Where each zone's level comes from, and when. Zones that share a source share a line. */
export function ZoneSources({ zones }: { zones: RiskZone[] }): ReactElement {
  const t = useTranslations('riskMapping.sources');
  const locale = useLocale();
  const groups = new Map<string, { source: RiskZone['source']; names: string[] }>();
  for (const { name, source } of zones) {
    const key = JSON.stringify([source?.[locale], source?.date, source?.url]);
    groups.set(key, { source, names: [...(groups.get(key)?.names ?? []), name[locale]] });
  }
  return (
    <div className="min-w-0">
      <h3 className="type-heading">{t('title', { count: zones.length })}</h3>
      <dl className="mt-4 divide-y divide-line border-t border-line text-sm leading-relaxed wrap-anywhere">
        {[...groups].map(([key, { source, names }]) => (
          <div key={key} className="py-3">
            <dt className="font-medium">{names.join(', ')}</dt>
            <dd className="mt-1 text-muted">
              {source?.url ? (
                <a href={source.url} rel="noreferrer" className="text-link">
                  {source[locale]}
                </a>
              ) : (
                source?.[locale]
              )}
              {source ? `, ${t('dated', { date: longDate(source.date, locale) })}` : t('none')}
            </dd>
          </div>
        ))}
      </dl>
    </div>
  );
}

import { getFormatter, getTranslations } from 'next-intl/server';
import type { ReactElement } from 'react';
import { Section } from '@/components/site/section';
import { siteContent } from '@/lib/site/content';

/** It has no grand total, from which the regions that are not shown could be worked out. */
export async function OurWork(): Promise<ReactElement | null> {
  const { ourWork } = await siteContent();
  if (ourWork.length === 0) return null;
  const t = await getTranslations('riskMapping.ourWork');
  const format = await getFormatter();
  return (
    <Section id="our-work" title={t('title')} text={t('text')} split>
      <table className="w-full text-right text-sm tabular-nums sm:text-[0.9375rem]">
        <caption className="caption-bottom pt-5 text-left text-sm text-muted">{t('basis')}</caption>
        <thead>
          <tr className="border-b border-ink text-sm *:pb-3 *:align-bottom *:font-medium">
            <th scope="col" className="text-left max-sm:text-xs">
              {t('region')}
            </th>
            {(['missions', 'surveyedHa', 'finds'] as const).map((name) => (
              <th key={name} scope="col" className="pl-3 max-sm:w-px max-sm:text-xs">
                {t(name)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {ourWork.map(({ region, missions, surveyedHa, finds }) => (
            <tr key={region} className="border-b border-line *:py-3">
              <th scope="row" className="text-left font-medium wrap-anywhere">
                {region}
              </th>
              <td>{format.number(missions)}</td>
              <td>{format.number(surveyedHa, { minimumFractionDigits: 1 })}</td>
              <td>{format.number(finds)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </Section>
  );
}

import { useLocale, useMessages, useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { Icon } from '@/components/site/icon';
import { PageIntro } from '@/components/site/page-intro';
import { fieldLimits } from '@/lib/enquiries/limits';
import { settings } from '@/lib/settings';
import { Guide, OtherWays, PrivacyNote } from './form-parts';
import { formText } from './form-text';
import { sendWithoutScript } from './send-without-script';
import { SurveyForm } from './survey-form';

function SafetyFirst(): ReactElement {
  const { site, requestSurvey } = useMessages();
  return (
    <section
      aria-labelledby="safety"
      className="mt-8 border-t-2 border-hazard bg-surface p-5 sm:p-7"
    >
      <h2 id="safety" className="flex gap-3 type-heading">
        <Icon name="warning" className="mt-1 size-5 text-hazard" />
        {requestSurvey.safety.title}
      </h2>
      <p className="mt-3 leading-relaxed">{requestSurvey.safety.text}</p>
      <h3 className="mt-5 font-medium">{site.safety.title}</h3>
      <ol className="mt-2 grid list-decimal gap-1.5 pl-5 *:pl-2 marker:font-medium marker:text-hazard">
        {Object.values(site.safety.steps).map((step) => (
          <li key={step}>{step}</li>
        ))}
      </ol>
      <p className="mt-5 border-t border-line pt-4 text-sm text-muted">
        {site.safety.official}{' '}
        <a href="https://mine.dsns.gov.ua/" className="text-link">
          mine.dsns.gov.ua
        </a>
      </p>
    </section>
  );
}

/** On a phone too, the safety advice comes before the form. */
export function SurveyPage(): ReactElement {
  const t = useTranslations('errors.boundary');
  const locale = useLocale();
  const { requestSurvey: page, riskMapping } = useMessages();
  const { zoomIn, zoomOut, tileCredit } = riskMapping.map;
  return (
    <div className="page-width grid grid-cols-1 gap-x-8 gap-y-10 pt-10 pb-16 lg:grid-cols-2 lg:grid-rows-[auto_1fr] lg:gap-y-14 lg:pt-20 lg:pb-28">
      <div className="lg:max-w-lg">
        <PageIntro page="requestSurvey" title={page.title} text={page.text} />
        <SafetyFirst />
      </div>
      <div className="self-start border border-line bg-surface p-5 sm:p-10 lg:row-span-2">
        <h2 className="type-heading text-2xl">{page.formTitle}</h2>
        <p className="mt-1 mb-6 text-sm text-muted">{page.formText}</p>
        <SurveyForm
          source="survey-request"
          locale={locale}
          text={formText(locale, 'survey-request')}
          otherWays={<OtherWays />}
          action={sendWithoutScript}
          words={{
            ...page.outline,
            tooLarge: t('tooLarge', { limit: fieldLimits.fileBytes / 2 ** 20 }),
          }}
          map={{
            text: { ...page.map, zoomIn, zoomOut, tileCredit },
            placeNames: { ...riskMapping.regions, ...riskMapping.surroundings },
            tileUrl: settings().mapTileUrl,
          }}
        />
        <PrivacyNote />
      </div>
      <div className="lg:max-w-lg">
        <Guide {...page.steps} />
      </div>
    </div>
  );
}

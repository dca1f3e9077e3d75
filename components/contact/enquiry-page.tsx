import { useLocale, useTranslations } from 'next-intl';
import type { ReactElement, ReactNode } from 'react';
import { ContactDetails, hasContactDetails } from '@/components/site/contact-details';
import { PageLink } from '@/components/site/links';
import type { EnquirySource } from '@/lib/enquiries/limits';
import { EnquiryForm } from './enquiry-form';
import { formText } from './form-text';
import { sendWithoutScript } from './send-without-script';

interface Props {
  source: EnquirySource;
  intro: ReactNode;
  formTitle: string;
  guide: { title: string; items: Record<string, string> };
}

/** The layout of both form pages. On a phone the form comes straight after the introduction. */
export function EnquiryPage({ source, intro, formTitle, guide }: Props): ReactElement {
  const t = useTranslations('contact');
  const locale = useLocale();
  const link = (words: ReactNode): ReactElement => (
    <PageLink page="privacy" locale={locale} className="text-link">
      {words}
    </PageLink>
  );
  const otherWays = hasContactDetails() && (
    <>
      <p className="mt-3">{t('otherWays.failed')}</p>
      <ContactDetails />
    </>
  );
  return (
    <div className="page-width grid grid-cols-1 gap-x-8 gap-y-10 pt-10 pb-16 lg:grid-cols-2 lg:grid-rows-[auto_1fr] lg:gap-y-14 lg:pt-20 lg:pb-28">
      <div className="lg:max-w-lg">{intro}</div>
      <div className="self-start border border-line bg-surface p-5 sm:p-10 lg:row-span-2">
        <h2 className="type-heading text-2xl">{formTitle}</h2>
        <p className="mt-1 mb-6 text-sm text-muted">{t('form.required')}</p>
        <EnquiryForm
          source={source}
          locale={locale}
          text={formText(locale)}
          otherWays={otherWays}
          action={sendWithoutScript}
        />
        <p className="mt-6 text-sm text-muted">{t.rich('privacy', { link })}</p>
      </div>
      <div className="lg:max-w-lg">
        <h2 className="font-medium">{guide.title}</h2>
        <ol className="mt-4 divide-y divide-line border-y border-line">
          {Object.values(guide.items).map((item, index) => (
            <li key={item} className="flex items-baseline gap-4 py-4 text-muted">
              <span aria-hidden="true" className="text-sm font-medium text-accent tabular-nums">
                0{index + 1}
              </span>
              {item}
            </li>
          ))}
        </ol>
        {hasContactDetails() && (
          <>
            <h2 className="mt-10 font-medium">{t('otherWays.title')}</h2>
            <ContactDetails className="mt-2" />
          </>
        )}
        <p className="mt-8 border-l-2 border-hazard pl-4 text-sm leading-relaxed">
          {t('emergency')}
        </p>
      </div>
    </div>
  );
}

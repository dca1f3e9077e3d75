import { useLocale, useTranslations } from 'next-intl';
import type { ReactElement, ReactNode } from 'react';
import type { EnquirySource } from '@/lib/enquiries/limits';
import { EnquiryForm } from './enquiry-form';
import { Guide, OtherWays, PrivacyNote } from './form-parts';
import { formText } from './form-text';
import { sendWithoutScript } from './send-without-script';

interface Props {
  source: EnquirySource;
  intro: ReactNode;
  formTitle: string;
  guide: { title: string; items: Record<string, string> };
}

/** The layout of the contact and portal pages. On a phone the form comes straight after the introduction. */
export function EnquiryPage({ source, intro, formTitle, guide }: Props): ReactElement {
  const t = useTranslations('contact');
  const locale = useLocale();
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
          otherWays={<OtherWays />}
          action={sendWithoutScript}
        />
        <PrivacyNote />
      </div>
      <div className="lg:max-w-lg">
        <Guide {...guide} />
        <p className="mt-8 border-l-2 border-hazard pl-4 text-sm leading-relaxed">
          {t('emergency')}
        </p>
      </div>
    </div>
  );
}

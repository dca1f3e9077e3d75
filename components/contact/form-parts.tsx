import { useLocale, useTranslations } from 'next-intl';
import type { ReactElement, ReactNode } from 'react';
import { ContactDetails, hasContactDetails } from '@/components/site/contact-details';
import { PageLink } from '@/components/site/links';

/** For the notice that says sending failed. */
export function OtherWays(): ReactNode {
  const t = useTranslations('contact');
  const locale = useLocale();
  return (
    hasContactDetails() && (
      <>
        <p className="mt-3">{t('otherWays.failed')}</p>
        <ContactDetails locale={locale} />
      </>
    )
  );
}

export function PrivacyNote(): ReactElement {
  const t = useTranslations('contact');
  const locale = useLocale();
  const link = (words: ReactNode): ReactElement => (
    <PageLink page="privacy" locale={locale} className="text-link">
      {words}
    </PageLink>
  );
  return <p className="mt-6 text-sm text-muted">{t.rich('privacy', { link })}</p>;
}

/** Numbered points beside a form, and the other ways to reach the company. */
export function Guide({
  title,
  items,
}: {
  title: string;
  items: Record<string, string>;
}): ReactElement {
  const t = useTranslations('contact');
  const locale = useLocale();
  return (
    <>
      <h2 className="font-medium">{title}</h2>
      <ol className="mt-4 divide-y divide-line border-y border-line">
        {Object.values(items).map((item, index) => (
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
          <ContactDetails locale={locale} className="mt-2" />
        </>
      )}
    </>
  );
}

import type { ReactElement } from 'react';
import { defaultLocale, type Locale } from '@/lib/i18n/routing';
import { contactDetails } from '@/lib/site/company';

export const hasContactDetails = (): boolean =>
  Object.values(contactDetails(defaultLocale)).some(Boolean);

/** A mailbox's name may hold `?`, `#` or `%`, which mean something else in a link. */
const mailLink = (email: string): string =>
  `mailto:${encodeURIComponent(email).replace('%40', '@')}`;

/** The company's public email address, phone and postal address: those that are set. */
export function ContactDetails({
  locale,
  className = '',
}: {
  locale: Locale;
  className?: string;
}): ReactElement | null {
  if (!hasContactDetails()) return null;
  const { email, phone, address } = contactDetails(locale);
  return (
    <address className={`flex flex-col items-start wrap-anywhere not-italic *:py-1.5 ${className}`}>
      {email && (
        <a href={mailLink(email)} className="text-link">
          {email}
        </a>
      )}
      {phone && (
        <a href={`tel:${phone.replace(/[^+\d]/g, '')}`} className="text-link">
          {phone}
        </a>
      )}
      {address && <span>{address}</span>}
    </address>
  );
}

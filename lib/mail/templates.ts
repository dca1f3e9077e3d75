import type { Role } from '@/lib/access/actor';
import { LINK_MINUTES } from '@/lib/access/sign-in-terms';
import { translator } from '@/lib/i18n/catalogues';
import { localePath, type Locale } from '@/lib/i18n/routing';
import { settings } from '@/lib/settings';
import { company } from '@/lib/site/company';
import type { Message } from './transport';

// Mail is plain text, so nothing that a visitor writes can become markup.

export function signInMail(to: string, link: string, locale: Locale): Message {
  const t = translator(locale);
  return {
    to,
    subject: t('mail.signIn.subject', { company: company.name }),
    text: t('mail.signIn.text', { company: company.name, link, minutes: LINK_MINUTES }),
  };
}

/** It leads to the sign-in page and holds no token, so it can wait in the outbox. */
export function invitationMail(to: string, role: Role, locale: Locale): Message {
  const t = translator(locale);
  const link = settings().siteUrl + localePath(locale, '/sign-in');
  return {
    to,
    subject: t('mail.invitation.subject', { company: company.name }),
    text: t('mail.invitation.text', {
      company: company.name,
      role: t(`mail.invitation.roles.${role}`),
      link,
      email: to,
    }),
  };
}

interface Enquiry {
  reference: string;
  name: string;
  email: string;
  message: string;
  source: 'contact' | 'client-portal';
  locale: Locale;
}

/** To the company, in the language of the page that the visitor wrote on. */
export function enquiryMail(enquiry: Enquiry, { suspect = false } = {}): Message {
  const { reference, name, email, message, source } = enquiry;
  const t = translator(enquiry.locale);
  const subject = `[${source}] ${t(`mail.enquiry.subject.${source}`, { name, reference })}`;
  return {
    replyTo: { name, address: email },
    subject: suspect ? `[${t('mail.enquiry.suspect')}] ${subject}` : subject,
    text: t('mail.enquiry.text', { name, email, source, reference, message }),
  };
}

import { useLocale, useTranslations } from 'next-intl';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { PhoneLink } from '@/components/console/kit/phone-link';
import { useWorkspace } from '@/components/console/workspace/context';
import { localePath } from '@/lib/i18n/routing';

/** Who asked for the mission and what they wrote, if it was made from an enquiry that is still kept. */
export function MissionContact(): ReactNode {
  const t = useTranslations('mission.contact');
  const locale = useLocale();
  const { contact } = useWorkspace().mission;
  if (!contact) return null;
  const { name, email, phone, place, message, enquiry } = contact;
  const words = [place, message].filter(Boolean).join('\n\n');
  return (
    <section
      aria-label={t('title')}
      className="grid gap-1.5 border-b border-line p-4 text-sm wrap-anywhere"
    >
      <h3 className="text-xs text-muted">{t('title')}</h3>
      <p className="font-medium">{name}</p>
      <p>{email}</p>
      {phone && (
        <p>
          <PhoneLink phone={phone} />
        </p>
      )}
      {words && (
        <>
          <h4 className="mt-1.5 text-xs text-muted">{t('words')}</h4>
          <blockquote className="border-l-2 border-edge pl-3 whitespace-pre-line">
            {words}
          </blockquote>
          <p className="text-xs text-muted">{t('wordsHint')}</p>
        </>
      )}
      {enquiry && (
        <Link
          href={localePath(locale, `/dashboard/enquiries?state=all&q=${enquiry}`)}
          prefetch={false}
          className="justify-self-start text-link"
        >
          {t('enquiry', { reference: enquiry })}
        </Link>
      )}
    </section>
  );
}

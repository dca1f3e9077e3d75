import { useLocale, useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { company } from '@/lib/site/company';
import { Section } from './section';

/** The people whom admins have listed. With none there is no section. */
export function Team(): ReactElement | null {
  const t = useTranslations('about');
  const isUkrainian = useLocale() === 'uk';
  const { team } = company.details;
  if (team.length === 0) return null;
  return (
    <Section title={t('team.title')} text={t('team.text', { company: company.name })}>
      <ul className="grid grid-cols-1 gap-x-8 sm:grid-cols-2 lg:grid-cols-3">
        {team.map(({ name, role, nameUk, roleUk, photo }, index) => (
          <li key={index} className="flex items-center gap-5 border-t border-line py-6">
            {photo && (
              // eslint-disable-next-line @next/next/no-img-element -- it was sized when it was stored
              <img src={photo} alt="" loading="lazy" className="size-24 shrink-0 object-cover" />
            )}
            <div className="min-w-0 wrap-anywhere">
              <h3 className="text-lg font-medium">{(isUkrainian && nameUk) || name}</h3>
              <p className="mt-1 text-muted">{(isUkrainian && roleUk) || role}</p>
            </div>
          </li>
        ))}
      </ul>
    </Section>
  );
}

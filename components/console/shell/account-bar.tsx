'use client';

import { useLocale, useTranslations } from 'next-intl';
import { useSelectedLayoutSegment } from 'next/navigation';
import { useState, type ReactElement } from 'react';
import { forgetAll } from '@/components/console/kit/data/tab-memory';
import { ConsoleLink } from '@/components/console/kit/links';
import { dropCopies } from '@/components/field/store/copies';
import { Button } from '@/components/ui/button';
import type { Role } from '@/lib/access/actor';
import { FIELD_APP } from '@/lib/access/return-path';
import { localePath } from '@/lib/i18n/routing';

const adminSections = ['enquiries', 'people'] as const;

const sectionLink =
  '-mb-px flex items-center border-b-2 border-transparent py-2 text-sm text-muted hover:text-ink aria-[current]:border-accent aria-[current]:text-ink';

export function AccountBar({ email, role }: { email: string; role: Role }): ReactElement {
  const t = useTranslations('console.shell');
  const locale = useLocale();
  const segment = useSelectedLayoutSegment();
  const [failed, setFailed] = useState(false);
  const current = adminSections.find((section) => section === segment) ?? 'operations';
  const sections = ['operations', ...(role === 'admin' ? adminSections : [])] as const;

  async function signOut(): Promise<void> {
    const response = await fetch('/api/auth/sign-out', {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: '{}',
    }).catch(() => null);
    if (!response?.ok) return setFailed(true);
    forgetAll();
    // This browser may hold the field app's lists. One that refuses storage holds none.
    await dropCopies().catch(() => undefined);
    window.location.assign(localePath(locale, '/sign-in'));
  }

  return (
    <div className="flex flex-wrap-reverse items-center justify-between gap-x-6 px-4 xl:contents">
      <nav aria-label={t('sections')} className="flex flex-wrap gap-x-5 xl:-order-1 xl:ml-4">
        {sections.map((section) => (
          <ConsoleLink
            key={section}
            href={localePath(
              locale,
              section === 'operations' ? '/dashboard' : `/dashboard/${section}`,
            )}
            aria-current={section === current ? 'page' : undefined}
            className={sectionLink}
          >
            {t(section)}
          </ConsoleLink>
        ))}
        {/* A page load, as only the field app's own page may use the camera and location. */}
        {role !== 'client' && (
          <a href={localePath(locale, FIELD_APP)} className={sectionLink}>
            {t('field')}
          </a>
        )}
      </nav>
      <div className="flex min-w-0 items-center gap-2 text-[0.8125rem] text-muted">
        {failed && (
          <span role="alert" className="text-fault">
            {t('signOutFailed')}
          </span>
        )}
        <span className="truncate">{email}</span>
        <span className="shrink-0 rounded-sm bg-raised px-1.5 py-0.5 text-xs">
          {t(`roles.${role}`)}
        </span>
        <Button variant="quiet" size="sm" className="shrink-0" onClick={signOut}>
          {t('signOut')}
        </Button>
      </div>
    </div>
  );
}

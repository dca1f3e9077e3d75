'use client';

import { useQuery } from '@tanstack/react-query';
import { clsx } from 'clsx';
import { CircleAlert, CircleCheck, CircleDashed } from 'lucide-react';
import { useLocale, useTranslations } from 'next-intl';
import { usePathname, useRouter, useSearchParams, useSelectedLayoutSegment } from 'next/navigation';
import { useEffect, useState, type ReactElement } from 'react';
import { JobsButton } from '@/components/console/features/jobs/jobs-button';
import { forgetAll } from '@/components/console/kit/data/tab-memory';
import { ConsoleLink } from '@/components/console/kit/links';
import { dropCopies } from '@/components/field/store/copies';
import { Button, buttonClass } from '@/components/ui/button';
import type { Role } from '@/lib/access/actor';
import { FIELD_APP } from '@/lib/access/return-path';
import { localePath } from '@/lib/i18n/routing';

/**
 * A `#` link makes a history entry that Next.js knows nothing of, and ignores on Back: the address
 * would change and the page would not. So the router is told of each such entry as it is reached.
 */
export function FollowAddress(): null {
  const router = useRouter();
  useEffect(() => {
    const follow = ({ state }: PopStateEvent): void => {
      if (!state) router.replace(window.location.href, { scroll: false });
    };
    window.addEventListener('popstate', follow);
    return () => window.removeEventListener('popstate', follow);
  }, [router]);
  return null;
}

/** The same page, with the same filters, in the other language. */
export function LanguageLink(): ReactElement {
  const t = useTranslations('console.shell');
  const other = useLocale() === 'en' ? 'uk' : 'en';
  const path = usePathname().replace(/^\/(en|uk)(?=\/)/, '');
  const query = useSearchParams().toString();
  return (
    <a
      href={localePath(other, path) + (query && `?${query}`)}
      lang={other}
      hrefLang={other}
      className={`ml-auto self-center ${buttonClass({ variant: 'quiet', size: 'sm' })}`}
    >
      <span className="sm:hidden">{t('otherLanguageShort')}</span>
      <span className="max-sm:hidden">{t('otherLanguage')}</span>
    </a>
  );
}

const CHECK_MS = 15_000;

type Health = 'checking' | 'ok' | 'degraded' | 'down';

async function readHealth(): Promise<Health> {
  try {
    const response = await fetch('/api/health', { signal: AbortSignal.timeout(CHECK_MS) });
    const { status } = await response.json();
    return status === 'ok' || status === 'degraded' ? status : 'down';
  } catch {
    return 'down';
  }
}

/** Follows `/api/health` when `live`. On the sample console it is part of the sample. */
export function SystemLight({ live }: { live: boolean }): ReactElement {
  const t = useTranslations('console.health');
  const { data: health = live ? 'checking' : 'ok' } = useQuery({
    queryKey: ['health'],
    queryFn: readHealth,
    enabled: live,
    refetchInterval: CHECK_MS,
  });

  const Icon = {
    checking: CircleDashed,
    ok: CircleCheck,
    degraded: CircleAlert,
    down: CircleAlert,
  }[health];
  const tone = health === 'checking' ? 'text-muted' : health === 'ok' ? 'text-ok' : 'text-fault';
  return (
    <p
      aria-live="polite"
      className={clsx(
        'mr-auto flex items-center gap-1.5 text-[0.8125rem] font-medium sm:mr-2',
        tone,
      )}
    >
      <Icon aria-hidden className="size-4" />
      {t(health)}
    </p>
  );
}

const adminSections = ['enquiries', 'people', 'site'] as const;

const sectionLink =
  '-mb-px flex items-center border-b-2 border-transparent py-2 text-sm text-muted hover:text-ink aria-[current]:border-accent aria-[current]:text-ink';

export function AccountBar({ email, role }: { email: string; role: Role }): ReactElement {
  const t = useTranslations('console.shell');
  const locale = useLocale();
  const segment = useSelectedLayoutSegment();
  const [failed, setFailed] = useState(false);
  const sections = ['operations', 'results', ...(role === 'admin' ? adminSections : [])] as const;
  const current = sections.find((section) => section === segment) ?? 'operations';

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
      <nav
        aria-label={t('sections')}
        className="flex flex-wrap gap-x-2.5 sm:gap-x-5 xl:-order-1 xl:ml-4 xl:shrink-0 xl:flex-nowrap xl:max-2xl:gap-x-4"
      >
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
        <JobsButton />
      </nav>
      <div className="flex min-w-0 items-center gap-2 text-[0.8125rem] text-muted xl:max-w-max xl:grow xl:basis-28">
        {failed && (
          <span role="alert" className="text-fault">
            {t('signOutFailed')}
          </span>
        )}
        <span title={email} className="truncate">
          {email}
        </span>
        {/* An admin's sections need its room, and say as much. */}
        <span
          className={clsx(
            'shrink-0 rounded-sm bg-raised px-1.5 py-0.5 text-xs',
            role === 'admin' && 'xl:max-2xl:sr-only',
          )}
        >
          {t(`roles.${role}`)}
        </span>
        <Button variant="quiet" size="sm" className="shrink-0" onClick={signOut}>
          {t('signOut')}
        </Button>
      </div>
    </div>
  );
}

import { ChevronRight } from 'lucide-react';
import { useFormatter, useLocale, useNow, useTranslations } from 'next-intl';
import { useMemo, type ReactElement } from 'react';
import { localePath } from '@/lib/i18n/routing';
import type { DigListSummary } from '@/lib/records/schemas/dig-list';
import { LanguageLink } from './account';
import { useField } from './context';
import { card, Note, Part, plainButton, Screen, useAgo } from './controls';
import { groundOf, isToDo } from './list/ground';
import { KEEP_DAYS, readList, type Account } from './store/copies';
import { useStored } from './store/use-stored';
import { Drafts } from './unsent';

/** Counted from the phone's copy and unsent findings if it has one, as the list's own screen is. */
function ListProgress({ id, progress }: Pick<DigListSummary, 'id' | 'progress'>): ReactElement {
  const t = useTranslations('field.home');
  const { own } = useField();
  const list = useStored(['list', id], () => readList(id));
  const { total } = progress;
  const done = useMemo(() => {
    if (!list) return progress.done;
    const ground = groundOf(list, own);
    return list.entries.filter((entry) => !isToDo(entry, ground)).length;
  }, [list, own, progress]);
  return (
    <>
      <span aria-hidden className="mt-2 block h-3 rounded-sm border-2 border-ink">
        <span style={{ width: `${(100 * done) / total}%` }} className="block h-full bg-accent" />
      </span>
      <span className="block">{t('progress', { done, total })}</span>
    </>
  );
}

/** A session that ends in the field takes the lists with it, so the warning comes a day ahead. */
const WARN_AHEAD_MS = 86_400_000;

export function Home({ account }: { account: Account }): ReactElement {
  const t = useTranslations('field.home');
  const words = useTranslations();
  const [format, locale, ago] = [useFormatter(), useLocale(), useAgo()];
  const now = useNow({ updateInterval: 60_000 });
  const { installed, persistent, reached, fault } = useField();
  const { lists, copiedAt, email, role } = account;
  const endsAt = new Date(account.endsAt);

  return (
    <Screen title={t('title')}>
      {endsAt.getTime() - now.getTime() < WARN_AHEAD_MS && (
        <>
          <Note>
            {endsAt > now
              ? t('sessionEnds', { when: format.relativeTime(endsAt, now) })
              : t('sessionEnded', { now })}
          </Note>
          <a href="#sign-in" className={plainButton}>
            {t('signInAgain')}
          </a>
        </>
      )}
      <Drafts />
      {lists === null && !fault && (
        <Note>
          {reached === false ? t('noContact', { days: KEEP_DAYS }) : words('field.opening')}
        </Note>
      )}
      {lists?.length === 0 && <Note>{t('none')}</Note>}
      {Object.keys(copiedAt).length === 0 && (reached === false || lists?.length === 0) && (
        <Note>{words('field.byCall')}</Note>
      )}
      <ul className="grid grid-cols-1 gap-3 empty:hidden">
        {lists?.map(({ id, name, location, example, progress }) => (
          <li key={id}>
            <a href={`#${id}`} className={card}>
              <span className="flex items-center justify-between gap-2 text-2xl font-bold">
                {name ? `${id} · ${name}` : id}
                <ChevronRight aria-hidden className="size-8 shrink-0" />
              </span>
              <span className="block">{location}</span>
              {example && (
                <span className="block font-semibold">{words('field.list.example')}</span>
              )}
              <ListProgress {...{ id, progress }} />
              <span className="block text-base font-semibold">
                {copiedAt[id]
                  ? words('field.list.copied', { ago: ago(copiedAt[id]) })
                  : t('notCopied')}
              </span>
            </a>
          </li>
        ))}
      </ul>
      <Part title={t('phone')}>
        <p>{t('signedIn', { email })}</p>
        <p>{t(installed ? 'installed' : 'notInstalled')}</p>
        {persistent === false && <Note>{t('notPersistent')}</Note>}
        <LanguageLink />
        {role !== 'team' && (
          <a href={localePath(locale, '/dashboard')} className={plainButton}>
            {t('console')}
          </a>
        )}
        <a href="#sign-out" className={plainButton}>
          {words('field.signOut.title')}
        </a>
      </Part>
    </Screen>
  );
}

import { useLocale, useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { Icon } from '@/components/site/icon';
import { buttonClass } from '@/components/ui/button';
import { localePath } from '@/lib/i18n/routing';
import { listPath, postPath, textFor, type PublicPost } from '@/lib/site/news/terms';
import { Byline } from './byline';

function Row({ post }: { post: PublicPost }): ReactElement {
  const t = useTranslations('news');
  const locale = useLocale();
  const { title, summary, lang } = textFor(post, locale);
  return (
    <li className="group relative grid grid-cols-1 gap-x-8 gap-y-3 py-8 lg:grid-cols-3 lg:py-10">
      <Byline kind={post.kind} publishedAt={post.publishedAt} />
      <div className="flex justify-between gap-8 lg:col-span-2">
        <div className="max-w-2xl min-w-0 wrap-break-word">
          <h2 lang={lang} className="type-heading text-2xl group-hover:text-accent lg:text-3xl">
            <a
              href={localePath(locale, postPath(post.slug))}
              className="after:absolute after:inset-0"
            >
              {title}
            </a>
          </h2>
          <p lang={lang} className="mt-3 type-body">
            {summary}
          </p>
          {lang !== locale && <p className="mt-3 text-sm font-medium">{t(`onlyIn.${lang}`)}</p>}
        </div>
        <Icon name="arrow" className="mt-2.5 size-5 text-accent max-sm:hidden" />
      </div>
    </li>
  );
}

export function PostList({ posts }: { posts: PublicPost[] }): ReactElement {
  const t = useTranslations('news');
  if (posts.length === 0) return <p className="py-10 type-lead">{t('empty')}</p>;
  return (
    <ol className="divide-y divide-line border-b border-line">
      {posts.map((post) => (
        <Row key={post.slug} post={post} />
      ))}
    </ol>
  );
}

export function PostPager({ page, pages }: { page: number; pages: number }): ReactElement | null {
  const t = useTranslations('news.pager');
  const locale = useLocale();
  if (pages === 1) return null;
  return (
    <nav aria-label={t('label')} className="mt-10 flex flex-wrap items-center gap-3">
      <p className="mr-auto text-sm text-muted">{t('position', { page, pages })}</p>
      {page > 1 && (
        <a href={localePath(locale, listPath(page - 1))} rel="prev" className={buttonClass()}>
          {t('newer')}
        </a>
      )}
      {page < pages && (
        <a href={localePath(locale, listPath(page + 1))} rel="next" className={buttonClass()}>
          {t('older')}
        </a>
      )}
    </nav>
  );
}

import { useLocale, useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { Invitation } from '@/components/site/invitation';
import { PageIntro } from '@/components/site/page-intro';
import { SitePage } from '@/components/site/site-page';
import { localePath } from '@/lib/i18n/routing';
import { FEED_PATH, listPath, type NewsPage } from '@/lib/site/news/terms';
import { PostList, PostPager } from './post-list';

export function NewsListPage({ posts, page, pages }: NewsPage): ReactElement {
  const t = useTranslations('news');
  const locale = useLocale();
  return (
    <SitePage page="news" path={page > 1 ? listPath(page) : undefined}>
      <div data-theme="dark" className="bg-[url(/pictures/contours.svg)] bg-cover bg-right">
        <div className="page-width pt-10 pb-14 lg:py-20">
          <PageIntro page="news" title={t('title')} text={t('text')} />
        </div>
      </div>
      <div className="page-width pt-4 pb-16 lg:pt-10 lg:pb-28">
        <PostList posts={posts} />
        <PostPager page={page} pages={pages} />
        {posts.length > 0 && (
          <a href={localePath(locale, FEED_PATH)} className="mt-8 inline-block py-2 text-link">
            {t('feed')}
          </a>
        )}
      </div>
      <Invitation page="news" />
    </SitePage>
  );
}

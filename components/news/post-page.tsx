import './post-body.css';
import { useLocale, useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { Icon } from '@/components/site/icon';
import { Invitation } from '@/components/site/invitation';
import { PageLink } from '@/components/site/links';
import { Breadcrumb, LinkedData } from '@/components/site/page-intro';
import { SitePage } from '@/components/site/site-page';
import { buttonClass } from '@/components/ui/button';
import { renderMarkdown } from '@/lib/site/news/markdown';
import { postStructuredData } from '@/lib/site/news/metadata';
import { postPath, textFor, type PostWithPictures } from '@/lib/site/news/terms';
import { Byline } from './byline';

export function PostPage({ post, pictures }: PostWithPictures): ReactElement {
  const t = useTranslations('news');
  const locale = useLocale();
  const { title, summary, body, lang } = textFor(post, locale);
  return (
    <SitePage page="news" path={postPath(post.slug)}>
      <LinkedData things={postStructuredData(post, pictures, locale)} />
      <article>
        <div data-theme="dark">
          <div className="page-width pt-10 pb-12 lg:py-20">
            <Breadcrumb page="news" below />
            <h1 lang={lang} className="mt-6 max-w-5xl type-display lg:mt-8">
              {title}
            </h1>
            <p lang={lang} className="mt-6 max-w-2xl type-lead wrap-break-word">
              {summary}
            </p>
          </div>
        </div>
        <div className="page-width grid grid-cols-1 gap-8 pt-8 pb-16 lg:grid-cols-3 lg:pt-16 lg:pb-28">
          <Byline kind={post.kind} publishedAt={post.publishedAt} />
          <div className="max-w-2xl lg:col-span-2">
            {lang !== locale && (
              <p className="mb-8 flex gap-3 bg-raised p-5 leading-relaxed">
                <Icon name="notice" className="mt-0.5 size-5" />
                {t(`notTranslated.${lang}`)}
              </p>
            )}
            <div
              lang={lang}
              className="post-body"
              dangerouslySetInnerHTML={{ __html: renderMarkdown(body, pictures) }}
            />
            <PageLink page="news" locale={locale} className={`mt-12 ${buttonClass()}`}>
              {t('all')}
            </PageLink>
          </div>
        </div>
      </article>
      <Invitation page="news" />
    </SitePage>
  );
}

import './post-body.css';
import { useLocale, useTranslations } from 'next-intl';
import type { ReactElement, ReactNode } from 'react';
import { Icon } from '@/components/site/icon';
import type { Locale } from '@/lib/i18n/routing';
import type { PostKind } from '@/lib/site/news/terms';
import { Byline } from './byline';

interface Props {
  kind: PostKind;
  publishedAt: string;
  title: string;
  summary: string;
  /** From `renderMarkdown`, and from nowhere else. */
  html: string;
  lang: Locale;
  /** The preview is part of a page that has its own `h1`. */
  titleAs?: 'h1' | 'p';
  above?: ReactNode;
  below?: ReactNode;
}

/** A post, on its page and in the editor's preview. It is laid out by its own width. */
export function PostArticle({ titleAs: Title = 'h1', lang, ...post }: Props): ReactElement {
  const t = useTranslations('news');
  const isTranslated = useLocale() === lang;
  return (
    <article className="@container">
      <div data-theme="dark">
        <div className="page-width pt-10 pb-12 @5xl:py-20">
          {post.above}
          <Title lang={lang} className="mt-6 max-w-5xl type-display @5xl:mt-8">
            {post.title}
          </Title>
          <p lang={lang} className="mt-6 max-w-2xl type-lead wrap-break-word">
            {post.summary}
          </p>
        </div>
      </div>
      <div className="page-width grid grid-cols-1 gap-8 pt-8 pb-16 @5xl:grid-cols-3 @5xl:pt-16 @5xl:pb-28">
        <Byline kind={post.kind} publishedAt={post.publishedAt} />
        <div className="max-w-2xl @5xl:col-span-2">
          {!isTranslated && (
            <p className="mb-8 flex gap-3 bg-raised p-5 leading-relaxed">
              <Icon name="notice" className="mt-0.5 size-5" />
              {t(`notTranslated.${lang}`)}
            </p>
          )}
          <div lang={lang} className="post-body" dangerouslySetInnerHTML={{ __html: post.html }} />
          {post.below}
        </div>
      </div>
    </article>
  );
}

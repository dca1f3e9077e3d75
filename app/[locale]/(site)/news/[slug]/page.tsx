import type { Metadata } from 'next';
import { getLocale, getTranslations } from 'next-intl/server';
import type { ReactElement } from 'react';
import { NoSuchPage } from '@/components/news/no-such-page';
import { PostArticle } from '@/components/news/post-article';
import { Invitation } from '@/components/site/invitation';
import { PageLink } from '@/components/site/links';
import { Breadcrumb, LinkedData } from '@/components/site/page-intro';
import { SitePage } from '@/components/site/site-page';
import { buttonClass } from '@/components/ui/button';
import { publishedPost } from '@/lib/site/content/news';
import { renderMarkdown } from '@/lib/site/news/markdown';
import { postMetadata, postStructuredData } from '@/lib/site/news/metadata';
import { postPath, textFor } from '@/lib/site/news/terms';

export const revalidate = 30;

/** Each is rendered on its first visit, so that the build does not grow with the posts. */
export const generateStaticParams = (): never[] => [];

interface Props {
  params: Promise<{ slug: string }>;
}

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  const { post, pictures } = await publishedPost((await params).slug);
  return post ? postMetadata(post, pictures, await getLocale()) : {};
}

export default async function PostPage({ params }: Props): Promise<ReactElement> {
  const { post, pictures } = await publishedPost((await params).slug);
  if (!post) return <NoSuchPage />;
  const locale = await getLocale();
  const t = await getTranslations('news');
  const { body, ...text } = textFor(post, locale);
  return (
    <SitePage page="news" path={postPath(post.slug)}>
      <LinkedData things={postStructuredData(post, pictures, locale)} />
      <PostArticle
        {...text}
        kind={post.kind}
        publishedAt={post.publishedAt}
        html={renderMarkdown(body, pictures)}
        above={<Breadcrumb page="news" below />}
        below={
          <PageLink page="news" locale={locale} className={`mt-12 ${buttonClass()}`}>
            {t('all')}
          </PageLink>
        }
      />
      <Invitation page="news" />
    </SitePage>
  );
}

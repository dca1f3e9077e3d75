import { atomFeed } from '@/components/news/feed';
import { locales, toLocale } from '@/lib/i18n/routing';
import { siteContent } from '@/lib/site/content';

export const revalidate = 30;

export function generateStaticParams(): { locale: string }[] {
  return locales.map((locale) => ({ locale }));
}

export async function GET(
  _request: Request,
  { params }: { params: Promise<{ locale: string }> },
): Promise<Response> {
  const { posts } = (await siteContent()).news;
  return new Response(atomFeed(posts, toLocale((await params).locale)), {
    headers: { 'content-type': 'application/atom+xml; charset=utf-8' },
  });
}

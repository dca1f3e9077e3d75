import { shareImage } from '@/components/site/share-image';
import { locales, toLocale } from '@/lib/i18n/routing';
import { siteContent } from '@/lib/site/content';
import { pageNames } from '@/lib/site/pages';

export const revalidate = 30;
export const dynamicParams = false;

interface Params {
  locale: string;
  image: string;
}

export function generateStaticParams(): Params[] {
  return locales.flatMap((locale) => pageNames.map((page) => ({ locale, image: `${page}.png` })));
}

export async function GET(
  _request: Request,
  { params }: { params: Promise<Params> },
): Promise<Response> {
  await siteContent();
  const { locale, image } = await params;
  const page = pageNames.find((name) => `${name}.png` === image);
  return page ? shareImage(page, toLocale(locale)) : new Response(null, { status: 404 });
}

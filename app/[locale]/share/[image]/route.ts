import { shareImage } from '@/components/site/share-image';
import { locales, toLocale } from '@/lib/i18n/routing';
import { pageNames } from '@/lib/site/pages';

export const dynamic = 'force-static';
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
  const { locale, image } = await params;
  const page = pageNames.find((name) => `${name}.png` === image);
  return page ? shareImage(page, toLocale(locale)) : new Response(null, { status: 404 });
}

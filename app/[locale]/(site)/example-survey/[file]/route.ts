import { pageFiles } from '@/components/example/files';
import { locales, toLocale } from '@/lib/i18n/routing';
import { siteContent } from '@/lib/site/content';

export const revalidate = 30;
export const dynamicParams = false;

interface Params {
  locale: string;
  file: string;
}

export async function generateStaticParams(): Promise<Params[]> {
  const params: Params[] = [];
  for (const locale of locales)
    for (const { name } of await pageFiles(locale)) params.push({ locale, file: name });
  return params;
}

export async function GET(
  _request: Request,
  context: { params: Promise<Params> },
): Promise<Response> {
  await siteContent();
  const params = await context.params;
  const file = (await pageFiles(toLocale(params.locale))).find(({ name }) => name === params.file);
  if (!file) return new Response(null, { status: 404 });
  const headers = { 'Content-Type': file.type, 'X-Robots-Tag': 'noindex' };
  return new Response(Buffer.from(await file.make()), { headers });
}

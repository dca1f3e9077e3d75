import type { MetadataRoute } from 'next';
import { FIELD_APP } from '@/lib/access/return-path';
import { translator } from '@/lib/i18n/catalogues';
import { localePath, locales, toLocale } from '@/lib/i18n/routing';
import { company } from '@/lib/site/company';
import { siteContent } from '@/lib/site/content';

export const revalidate = 30;

export function generateStaticParams(): { locale: string }[] {
  return locales.map((locale) => ({ locale }));
}

export async function GET(
  _request: Request,
  { params }: { params: Promise<{ locale: string }> },
): Promise<Response> {
  const locale = toLocale((await params).locale);
  await siteContent();
  const t = translator(locale);
  const manifest: MetadataRoute.Manifest = {
    id: FIELD_APP,
    name: `${t('field.title')} · ${company.name}`,
    short_name: company.name,
    description: t('field.description'),
    lang: locale,
    start_url: localePath(locale, FIELD_APP),
    // The two languages share no longer path, and changing language must stay inside the app.
    scope: '/',
    display: 'standalone',
    background_color: '#ffffff',
    theme_color: '#ffffff',
    icons: (['any', 'maskable'] as const).flatMap((purpose) =>
      [192, 512].map((side) => ({
        src: `/icons/field-${side}.png`,
        sizes: `${side}x${side}`,
        type: 'image/png',
        purpose,
      })),
    ),
  };
  return Response.json(manifest, { headers: { 'content-type': 'application/manifest+json' } });
}

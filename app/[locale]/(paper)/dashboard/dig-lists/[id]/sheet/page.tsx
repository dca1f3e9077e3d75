import type { Metadata } from 'next';
import { NextIntlClientProvider } from 'next-intl';
import { getLocale, getMessages, getTranslations } from 'next-intl/server';
import type { ReactElement } from 'react';
import type { RenderedSheet } from '@/components/console/features/digs/sheet/render';
import { SheetToolbar } from '@/components/console/features/digs/sheet/toolbar';
import { PageFooter } from '@/components/console/kit/print';
import { buttonClass } from '@/components/ui/button';
import { isTeam } from '@/lib/access/actor';
import { FIELD_APP } from '@/lib/access/return-path';
import { asViewer } from '@/lib/access/viewer';
import { translator } from '@/lib/i18n/catalogues';
import { localePath } from '@/lib/i18n/routing';
import { inThread } from '@/lib/jobs/threads';

interface Props {
  params: Promise<{ id: string }>;
  searchParams: Promise<{ part?: string }>;
}

export const dynamic = 'force-dynamic';

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  const t = await getTranslations('digSheets');
  return { title: t('title', { id: (await params).id }), robots: { index: false, follow: false } };
}

/** It stands outside the console's layout, so that a team can open the sheet of its own list. */
export default async function SheetPage({ params, searchParams }: Props): Promise<ReactElement> {
  const [{ id }, { part }, locale] = await Promise.all([params, searchParams, getLocale()]);
  const { sheet, forTeam } = await asViewer(
    async (person) => ({
      sheet: await inThread<RenderedSheet>({
        name: 'dig-sheet',
        input: { actor: person, id, part: Number(part ?? 1), locale },
      }),
      forTeam: isTeam(person),
    }),
    { teamsToo: true },
  );
  const t = translator(locale);
  const { printing } = (await getMessages()).digSheets.sheet;
  const { list, parts } = sheet;
  const back = forTeam
    ? `${FIELD_APP}#${list.id}`
    : `/dashboard/missions/${list.missionId}?stage=dig&chosen=${list.id}`;

  return (
    <main className="mx-auto grid w-full max-w-[210mm] grid-cols-1 gap-3 py-3 print:block print:max-w-none print:p-0">
      <NextIntlClientProvider messages={{ digSheets: { sheet: { printing } } }}>
        <SheetToolbar>
          <a href={localePath(locale, back)} className={buttonClass({ size: 'sm' })}>
            {t('digSheets.sheet.back', { id: list.id })}
          </a>
        </SheetToolbar>
      </NextIntlClientProvider>
      {parts.length > 1 && (
        <nav
          aria-labelledby="parts"
          className="flex flex-wrap gap-x-4 gap-y-2 px-2 text-sm print:hidden"
        >
          <p id="parts">{t('digSheets.sheet.parts')}</p>
          {parts.map(({ from, to }, index) => (
            <a
              key={from}
              href={`?part=${index + 1}`}
              aria-current={from === sheet.part.from ? 'page' : undefined}
              className="text-link aria-[current]:text-ink aria-[current]:no-underline"
            >
              {from}–{to}
            </a>
          ))}
        </nav>
      )}
      <PageFooter text={sheet.footer} />
      {/* React wrote this markup, and has escaped all text in it. */}
      <div dangerouslySetInnerHTML={{ __html: sheet.html }} />
    </main>
  );
}

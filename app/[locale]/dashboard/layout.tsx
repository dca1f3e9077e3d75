import type { Metadata } from 'next';
import { NextIntlClientProvider } from 'next-intl';
import { getMessages, getTranslations } from 'next-intl/server';
import type { ReactElement, ReactNode } from 'react';
import { DataProvider } from '@/components/console/kit/data/provider';
import { ConsoleShell } from '@/components/console/shell/console-shell';
import { ValidationWords } from '@/components/ui/validation-words';
import { currentPerson } from '@/lib/access/viewer';
import { retryMailSoon } from '@/lib/mail';
import { settings } from '@/lib/settings';
import { company } from '@/lib/site/company';

export const dynamic = 'force-dynamic';

/** The catalogues of text that are sent to the browser. */
const sampleCatalogues = ['console', 'config'] as const;
const signedInCatalogues = [
  ...sampleCatalogues,
  'mission',
  'office',
  'flights',
  'drop',
  'coverage',
  'targets',
  'digs',
  'trial',
  'digStage',
  'imports',
  'digSheets',
  'report',
  'packs',
  'results',
  'jobs',
  'layers',
  'boxes',
  'magnetic',
  'siteEditor',
  'newsEditor',
  'enquiries',
  'people',
  'staffing',
] as const;

export async function generateMetadata(): Promise<Metadata> {
  const t = await getTranslations('console.shell');
  return {
    title: {
      absolute: `${t('label')} · ${company.name}`,
      template: `%s · ${t('label')} · ${company.name}`,
    },
    description: t('description'),
    robots: { index: false, follow: false },
  };
}

export default async function ConsoleLayout({
  children,
}: {
  children: ReactNode;
}): Promise<ReactElement> {
  const person = await currentPerson();
  const all = await getMessages();
  const sent = person ? signedInCatalogues : sampleCatalogues;
  const messages = Object.fromEntries(sent.map((name) => [name, all[name]]));
  // The address may hold a tile service's key, so visitors are not given it.
  const tileUrl = person ? settings().consoleTileUrl : null;
  if (person) retryMailSoon();

  return (
    <NextIntlClientProvider messages={messages}>
      <ValidationWords words={all.validation} />
      <DataProvider personId={person?.id ?? null} tileUrl={tileUrl} companyName={company.name}>
        <ConsoleShell person={person}>{children}</ConsoleShell>
      </DataProvider>
    </NextIntlClientProvider>
  );
}

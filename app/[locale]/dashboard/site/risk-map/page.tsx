import type { Metadata } from 'next';
import { getMessages, getTranslations } from 'next-intl/server';
import type { ReactElement } from 'react';
import { SiteEditorFrame } from '@/components/console/features/site/frame';
import { ZonesEditor } from '@/components/console/features/site/zones/zones-editor';
import { asViewer } from '@/lib/access/viewer';
import { readRiskMap } from '@/lib/site/content/zones';

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await getTranslations('newsEditor'))('zones.title') };
}

export default async function RiskMapPage(): Promise<ReactElement> {
  const { levels } = (await getMessages()).riskMapping;
  return (
    <SiteEditorFrame tab="riskMap">
      <ZonesEditor saved={await asViewer(readRiskMap)} levelWords={levels} />
    </SiteEditorFrame>
  );
}

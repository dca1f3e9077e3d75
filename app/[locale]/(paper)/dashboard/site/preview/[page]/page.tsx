import type { Metadata } from 'next';
import { getLocale, getMessages, getTranslations } from 'next-intl/server';
import { notFound } from 'next/navigation';
import type { ReactElement, ReactNode } from 'react';
import about from '@/app/[locale]/(site)/about/page';
import contact from '@/app/[locale]/(site)/contact/page';
import exampleSurvey from '@/app/[locale]/(site)/example-survey/page';
import login from '@/app/[locale]/(site)/login/page';
import news from '@/app/[locale]/(site)/news/page';
import home from '@/app/[locale]/(site)/page';
import privacy from '@/app/[locale]/(site)/privacy/page';
import requestSurvey from '@/app/[locale]/(site)/request-survey/page';
import customSolutions from '@/app/[locale]/(site)/services/custom-solutions/page';
import droneDetection from '@/app/[locale]/(site)/services/drone-detection/page';
import services from '@/app/[locale]/(site)/services/page';
import riskMapping from '@/app/[locale]/(site)/services/risk-mapping/page';
import terms from '@/app/[locale]/(site)/terms/page';
import { PreviewBanner } from '@/components/console/features/site/preview-banner';
import { PostPage } from '@/components/news/post-page';
import { asViewer } from '@/lib/access/viewer';
import { shownCatalogues } from '@/lib/i18n/catalogues';
import { company, shownCompany } from '@/lib/site/company';
import { getPreview } from '@/lib/site/content/preview';
import { pageNames, type PageName } from '@/lib/site/pages';
import { previewedZones } from '@/lib/site/risk-zones';
import { editedCatalogues } from '@/lib/site/text';

export const dynamic = 'force-dynamic';

const pages: Record<PageName, () => ReactNode | Promise<ReactNode>> = {
  ...{ home, services, droneDetection, riskMapping, customSolutions, exampleSurvey },
  ...{ about, news, contact, requestSurvey, login, privacy, terms },
};

export async function generateMetadata(): Promise<Metadata> {
  const t = await getTranslations('siteEditor.preview');
  return { title: t('action'), robots: { index: false, follow: false } };
}

/** A public page itself, rendered with an admin's unsaved changes. */
export default async function PreviewPage({
  params,
}: {
  params: Promise<{ page: string }>;
}): Promise<ReactElement> {
  const unsaved = await asViewer(getPreview);
  const wanted = (await params).page;
  const page = pageNames.find((name) => name === wanted);
  const post = wanted === 'post' && unsaved.post;
  if (!page && !post) notFound();
  const Page = pages[page ?? 'news'];

  if (unsaved.zones) previewedZones.preview(unsaved.zones);
  shownCompany.preview(unsaved.company);
  const edited = editedCatalogues(unsaved.text, company.name);
  shownCatalogues.preview(edited);
  // The root layout has already taken this request's messages.
  Object.assign(await getMessages(), edited[await getLocale()]);

  return (
    <>
      <PreviewBanner page={page ?? 'post'} />
      {/* So that no form here sends a real enquiry. */}
      <fieldset disabled role="none" className="min-w-0">
        {post ? <PostPage {...post} /> : <Page />}
      </fieldset>
    </>
  );
}

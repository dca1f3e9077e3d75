import type { Metadata } from 'next';
import { getLocale, getTranslations } from 'next-intl/server';
import type { ReactElement } from 'react';
import type { RenderedReport } from '@/components/console/features/hand-over/render-report';
import { BackToMission, ConsoleLink } from '@/components/console/kit/links';
import { PageFooter, PrintButton } from '@/components/console/kit/print';
import { buttonClass } from '@/components/ui/button';
import { asViewer } from '@/lib/access/viewer';
import { inThread } from '@/lib/jobs/threads';
import '@/lib/report/report.css';

type Props = PageProps<'/[locale]/dashboard/missions/[id]/report'>;

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  const t = await getTranslations('report');
  return { title: t('title', { id: (await params).id }) };
}

export default async function ReportPage({ params, searchParams }: Props): Promise<ReactElement> {
  const { id } = await params;
  const [of, other] =
    (await searchParams).of === 'detections'
      ? (['detections', 'targets'] as const)
      : (['targets', 'detections'] as const);
  const locale = await getLocale();
  const report = await asViewer((actor) =>
    inThread<RenderedReport>({ name: 'report', input: { actor, id, of, locale } }),
  );
  const t = await getTranslations('report');
  return (
    <>
      <div className="mx-auto flex w-full max-w-[210mm] flex-wrap justify-between gap-2 print:hidden">
        <BackToMission id={report.missionId} />
        <ConsoleLink
          href={`?of=${other}`}
          className={`ml-auto ${buttonClass({ variant: 'quiet' })}`}
        >
          {t('show', { of: other })}
        </ConsoleLink>
        <PrintButton />
      </div>
      <PageFooter text={report.footer} />
      {/* React wrote this markup, and has escaped all text in it. */}
      <div className="contents" dangerouslySetInnerHTML={{ __html: report.html }} />
    </>
  );
}

import type { Metadata } from 'next';
import { getLocale, getTranslations } from 'next-intl/server';
import type { ReactElement } from 'react';
import { ConsoleLink } from '@/components/console/kit/links';
import { BackToMission } from '@/components/console/kit/links';
import { PageFooter } from '@/components/console/kit/print';
import { PrintButton } from '@/components/console/kit/print';
import { buttonClass } from '@/components/ui/button';
import { asViewer } from '@/lib/access/viewer';
import { translator } from '@/lib/i18n/catalogues';
import { Report, reportFooter } from '@/lib/report/report';
import '@/lib/report/report.css';
import { getReport } from '@/lib/survey/views/packs/snapshot';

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
  const report = await asViewer((person) => getReport(person, id, of));
  const t = await getTranslations('report');
  const locale = await getLocale();
  return (
    <>
      <div className="mx-auto flex w-full max-w-[210mm] flex-wrap justify-between gap-2 print:hidden">
        <BackToMission id={report.mission.id} />
        <ConsoleLink
          href={`?of=${other}`}
          className={`ml-auto ${buttonClass({ variant: 'quiet' })}`}
        >
          {t('show', { of: other })}
        </ConsoleLink>
        <PrintButton />
      </div>
      <PageFooter text={reportFooter(report.mission, translator(locale))} />
      <Report report={report} locale={locale} />
    </>
  );
}

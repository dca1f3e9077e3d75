import { renderToStaticMarkup } from 'react-dom/server';
import type { Actor } from '@/lib/access/actor';
import { translator } from '@/lib/i18n/catalogues';
import type { Locale } from '@/lib/i18n/routing';
import type { HazardKind } from '@/lib/report/contents';
import { Report, reportFooter } from '@/lib/report/report';
import { getReport } from '@/lib/survey/views/packs/snapshot';

export interface RenderedReport {
  missionId: string;
  footer: string;
  html: string;
}

/** It draws every track of the mission, so it runs in a worker thread. */
export async function renderReport(wanted: {
  actor: Actor;
  id: string;
  of: HazardKind;
  locale: Locale;
}): Promise<RenderedReport> {
  const { actor, id, of, locale } = wanted;
  const report = await getReport(actor, id, of);
  return {
    missionId: report.mission.id,
    footer: reportFooter(report.mission, translator(locale)),
    html: renderToStaticMarkup(<Report report={report} locale={locale} />),
  };
}

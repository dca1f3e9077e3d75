// The console's Report page and a pack's report.html are both this. So nothing here may use a hook
// or a class from outside report.css.
import type { ReactElement } from 'react';
import type { Translator } from '@/lib/i18n/catalogues';
import type { Locale } from '@/lib/i18n/routing';
import type { Mission } from '@/lib/records/schemas/mission';
import type { ReportContents } from './contents';
import { MapPatterns } from './map/marks';
import { Definitions, Figures, History, SignOffs } from './sections/closing';
import { Cover } from './sections/cover';
import { Coverage, Flights } from './sections/coverage';
import { Finds } from './sections/finds';
import { OpenHazards } from './sections/hazards';
import { Magnetics } from './sections/magnetics';
import { Maps } from './sections/maps';
import { TrialSection } from './sections/trial';
import { wordingIn } from './wording';

const sections = [
  ...[Maps, Flights, Magnetics, Coverage, Finds, OpenHazards, TrialSection],
  ...[SignOffs, Figures, Definitions, History],
];

export function isInterim({ status }: Mission): boolean {
  return status !== 'COMPLETE';
}

export function reportTitle(mission: Mission, t: Translator): string {
  return t(isInterim(mission) ? 'report.interimTitle' : 'report.title', { id: mission.id });
}

/** The line at the foot of every printed page. It holds nothing that a user typed. */
export function reportFooter(mission: Mission, t: Translator): string {
  return `${reportTitle(mission, t)} · ${t(mission.example ? 'report.example' : 'report.footer')}`;
}

interface ReportProps {
  report: ReportContents;
  locale: Locale;
  /** The live report has none. */
  packNumber?: number;
}

export function Report({ report, locale, packNumber }: ReportProps): ReactElement {
  const words = wordingIn(locale);
  const title = reportTitle(report.mission, words.t);
  return (
    <article className="report">
      <MapPatterns />
      <Cover {...{ report, words, title, packNumber }} />
      {sections.map((Section, index) => (
        <Section key={index} report={report} words={words} />
      ))}
    </article>
  );
}

import { renderToStaticMarkup } from 'react-dom/server';
import type { Actor } from '@/lib/access/actor';
import { translator } from '@/lib/i18n/catalogues';
import type { Locale } from '@/lib/i18n/routing';
import { getPaperSheet, type PaperSheet } from '@/lib/survey/features/digs/sheets/export';
import { DigSheet, sheetFooter } from './dig-sheet';

export interface RenderedSheet extends Pick<PaperSheet, 'part' | 'parts'> {
  list: Pick<PaperSheet['list'], 'id' | 'missionId'>;
  footer: string;
  html: string;
}

/** A crowded sheet has tens of thousands of marks, so it is drawn in a worker thread. */
export async function renderDigSheet(wanted: {
  actor: Actor;
  id: string;
  part: number;
  locale: Locale;
}): Promise<RenderedSheet> {
  const sheet = await getPaperSheet(wanted.actor, wanted.id, wanted.part);
  const { list, part, parts } = sheet;
  const t = translator(wanted.locale);
  return {
    ...{ list: { id: list.id, missionId: list.missionId }, part, parts },
    footer: sheetFooter(list, t),
    html: renderToStaticMarkup(<DigSheet sheet={sheet} t={t} />),
  };
}

'use client';

import { Plus } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { useLeaveWarning } from '@/components/console/kit/data/provider';
import { useLivePage } from '@/components/console/kit/data/refresh';
import { randomId } from '@/components/console/kit/data/use-save';
import { Button } from '@/components/ui/button';
import { FaultNotice } from '@/components/ui/notice';
import { Panel } from '@/components/ui/panel';
import type { RiskMap } from '@/lib/records/schemas/risk-map';
import { zoneLimits, type Level } from '@/lib/site/zones';
import { DraftBar } from '@/components/console/features/site/draft-bar';
import { SiteHistory } from '@/components/console/features/site/history';
import { useSiteDraft } from '@/components/console/features/site/use-site-draft';
import { entriesOf, toRow, zonesWith, type Entry, type Row, type ZoneChanges } from './rows';
import { ZoneFields } from './zone-fields';

export function ZonesEditor({
  saved,
  levelWords,
}: {
  saved: RiskMap;
  levelWords: Record<Level, string>;
}): ReactElement {
  const t = useTranslations('newsEditor.zones');
  useLivePage();
  const draft = useSiteDraft<ZoneChanges>('zones', saved.version, {
    save: (api, changes, version) =>
      api('PUT /site/zones', { body: { zones: zonesWith(saved.zones, changes), version } }),
    preview: (api, changes) =>
      api('PUT /site/preview', { body: { zones: zonesWith(saved.zones, changes) } }),
  });
  useLeaveWarning(Object.keys(draft.changes).length > 0);
  const entries = entriesOf(saved.zones, draft.changes);
  const kept = entries.filter(({ isRemoved }) => !isRemoved);

  function change({ key, saved: before }: Entry, row: Row | null): void {
    const isAsSaved = JSON.stringify(row) === JSON.stringify(before ?? null);
    draft.change({ [key]: isAsSaved ? undefined : row });
  }

  function problemsOf(entry: Entry): Record<string, string> {
    const prefix = `zones.${kept.indexOf(entry)}.`;
    return Object.fromEntries(
      Object.entries(draft.problems)
        .filter(([path]) => path.startsWith(prefix))
        .map(([path, reason]) => [path.slice(prefix.length), reason]),
    );
  }

  const add = (
    <Button
      size="sm"
      aria-disabled={kept.length >= zoneLimits.count}
      onClick={() => draft.change({ [randomId()]: toRow({}) })}
    >
      <Plus aria-hidden />
      {t('add')}
    </Button>
  );
  return (
    <div className="grid grid-cols-1 gap-4 lg:grid-cols-[minmax(0,1fr)_22rem]">
      <form
        noValidate
        autoComplete="off"
        className="grid grid-cols-1 content-start gap-4 **:scroll-mt-36"
        onSubmit={(event) => {
          event.preventDefault();
          draft.save(t('title'));
        }}
      >
        <DraftBar draft={draft} previewPage="riskMapping#map" />
        <FaultNotice error={kept.length === 0 ? t('none') : null} />
        <Panel title={t('title')} aside={add}>
          <p className="border-b border-line px-4 py-3 text-sm text-muted">{t('lead')}</p>
          {entries.map((entry) => (
            <ZoneFields
              key={entry.key}
              entry={entry}
              levelWords={levelWords}
              problems={problemsOf(entry)}
              onChange={(row) => change(entry, row)}
            />
          ))}
        </Panel>
      </form>
      <SiteHistory documentKey="zones" />
    </div>
  );
}

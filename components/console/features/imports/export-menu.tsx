'use client';

import { Download } from 'lucide-react';
import { useLocale, useTranslations } from 'next-intl';
import { useState, type ReactElement } from 'react';
import { DownloadRow } from '@/components/console/kit/download-link';
import { ViewButton } from '@/components/console/kit/forms/dialogs';
import { useWorkspace } from '@/components/console/workspace/context';
import { Choice, Choices } from '@/components/ui/field';
import { Notice } from '@/components/ui/notice';
import { exportFormats, type ExportFormat } from '@/lib/records/file-vocabulary';
import { separatorFor } from '@/lib/records/separators';

const kinds = ['targets', 'detections'] as const;

/** It offers first what the screen shows, with the screen's filters. */
export function ExportMenu(): ReactElement {
  const t = useTranslations('imports.export');
  const { mission, filters, shown } = useWorkspace();
  const [chosen, setChosen] = useState<(typeof kinds)[number]>();
  const of = chosen ?? (shown === 'detections' ? shown : 'targets');
  const usesSemicolons = separatorFor(useLocale()) === 'semicolon';

  function address(format: ExportFormat): string {
    const parameters = new URLSearchParams(filters);
    parameters.set('of', of);
    parameters.set('format', format);
    if (format === 'csv' && usesSemicolons) parameters.set('separator', 'semicolon');
    return `/api/v1/missions/${mission.id}/export?${parameters}`;
  }

  return (
    <ViewButton icon={Download} label={t('open')} title={t('title', { id: mission.id })}>
      <div className="grid gap-3 text-sm">
        <Choices legend={t('rows')}>
          {kinds.map((kind) => (
            <Choice
              key={kind}
              type="radio"
              name="of"
              checked={kind === of}
              onChange={() => setChosen(kind)}
            >
              {t(`of.${kind}`)}
            </Choice>
          ))}
        </Choices>
        <Notice>{t(Object.keys(filters).length > 0 ? 'filtered' : 'whole')}</Notice>
        <ul className="divide-y divide-line rounded-sm border border-line">
          {exportFormats.map((format) => (
            <DownloadRow
              key={format}
              href={address(format)}
              name={t(`formats.${format}.name`)}
              use={t(`formats.${format}.use`)}
            />
          ))}
        </ul>
        <p className="text-muted">{t('sensitive')}</p>
      </div>
    </ViewButton>
  );
}

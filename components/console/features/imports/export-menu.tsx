'use client';

import { Download } from 'lucide-react';
import { useLocale, useTranslations } from 'next-intl';
import { useState, type ReactElement } from 'react';
import { DownloadRow } from '@/components/console/kit/download-link';
import { DialogButton } from '@/components/console/kit/forms/dialogs';
import { Dialog } from '@/components/ui/dialog';
import { Choice, Choices } from '@/components/ui/field';
import { Notice } from '@/components/ui/notice';
import { exportFormats, separatorFor, type ExportFormat } from '@/lib/records/file-vocabulary';

const kinds = ['targets', 'detections'] as const;

interface ExportMenuProps {
  missionId: string;
  /** The current filters, as a query string. */
  query: string;
  /** What the screen shows, which the menu offers first. */
  shown: (typeof kinds)[number];
}

export function ExportMenu({ missionId, query, shown }: ExportMenuProps): ReactElement {
  const t = useTranslations('imports.export');
  const [chosen, setChosen] = useState<typeof shown>();
  const of = chosen ?? shown;
  const usesSemicolons = separatorFor(useLocale()) === 'semicolon';

  function address(format: ExportFormat): string {
    const parameters = new URLSearchParams(query);
    parameters.set('of', of);
    parameters.set('format', format);
    if (format === 'csv' && usesSemicolons) parameters.set('separator', 'semicolon');
    return `/api/v1/missions/${missionId}/export?${parameters}`;
  }

  const dialog = (close: () => void): ReactElement => (
    <Dialog title={t('title', { id: missionId })} onClose={close}>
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
        <Notice>{t(new URLSearchParams(query).toString() ? 'filtered' : 'whole')}</Notice>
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
    </Dialog>
  );

  return (
    <DialogButton size="sm" dialog={dialog}>
      <Download aria-hidden />
      {t('open')}
    </DialogButton>
  );
}

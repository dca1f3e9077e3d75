import { useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { KeptFileList, useKeptFiles } from '@/components/console/kit/files/kept-files';
import { FaultNotice } from '@/components/ui/notice';
import { Panel } from '@/components/ui/panel';

/** The files that seeds were imported from. The server lists them for admins alone. */
export function SeedFiles({ missionId }: { missionId: string }): ReactElement {
  const t = useTranslations('console.kept');
  const { files, error } = useKeptFiles(missionId);
  const seedFiles = files.filter(({ kind }) => kind === 'seeds');
  if (seedFiles.length === 0) return <FaultNotice error={error} />;
  return (
    <Panel title={t('seeds')}>
      <KeptFileList files={seedFiles} className="p-4" />
    </Panel>
  );
}

import { Download } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { useApiQuery } from '@/components/console/kit/data/use-api-query';
import { DownloadLink } from '@/components/console/kit/download-link';
import { Time } from '@/components/console/kit/values';
import { apiAddress } from '@/lib/api/client';
import type { KeptFile } from '@/lib/records/schemas/original';

/** The files that were sent to a mission, newest first. For operators and admins alone. */
export function useKeptFiles(missionId: string): { files: KeptFile[]; error?: string } {
  const { data, error } = useApiQuery('GET /missions/{id}/originals', {
    params: { id: missionId },
  });
  return { files: data?.items ?? [], error };
}

/** A file's name, which downloads it as it was sent. */
export function KeptFileLink({ file: { id, filename } }: { file: KeptFile }): ReactElement {
  const t = useTranslations('console.kept');
  return (
    <DownloadLink
      href={apiAddress('GET /originals/{id}', { params: { id } })}
      label={t('download', { filename })}
      className="inline-flex min-h-6 items-center gap-1.5 text-link wrap-anywhere"
    >
      <Download aria-hidden className="size-3.5 shrink-0" />
      {filename}
    </DownloadLink>
  );
}

interface KeptFileListProps {
  files: KeptFile[];
  /** What else to say of a file, such as that a newer one has replaced it. */
  noteOf?(file: KeptFile, index: number): string | false;
  className?: string;
}

export function KeptFileList({ files, noteOf, className = '' }: KeptFileListProps): ReactElement {
  const t = useTranslations('console.kept');
  return (
    <ul className={`grid grid-cols-1 gap-2 text-sm ${className}`}>
      {files.map((file, index) => {
        const size = t('size', { mb: Math.max(0.1, file.sizeBytes / 1e6) });
        const facts = [file.sentBy, size, noteOf?.(file, index)].filter(Boolean);
        return (
          <li key={file.id}>
            <KeptFileLink file={file} />
            <p className="text-xs wrap-anywhere text-muted">
              <Time value={file.sentAt} /> · {facts.join(' · ')}
            </p>
          </li>
        );
      })}
    </ul>
  );
}

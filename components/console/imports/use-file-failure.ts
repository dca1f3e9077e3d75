import { useTranslations } from 'next-intl';
import { NotOpened } from '@/components/console/data/send-file';
import { useExplain } from '@/components/console/data/use-explain';
import { ApiError } from '@/lib/api/client';
import { limits } from '@/lib/formats/limits';

/** Words why a file was not taken, and says whether sending it again is of no use. */
export function useFileFailure(): (error: unknown) => { text: string; isFinal: boolean } {
  const t = useTranslations('imports.failure');
  const explain = useExplain();
  return (error) => {
    if (error instanceof NotOpened) return { text: t('notOpened'), isFinal: true };
    if (!(error instanceof ApiError)) return { text: explain(error), isFinal: false };
    const { code, message } = error.refusal;
    const isFinal = code === 'unreadable' || code === 'too-large';
    if (error.status !== 413 || message) return { text: explain(error), isFinal };
    return { text: code ? t('tooLarge', { limit: limits.megabytes }) : t('hostLimit'), isFinal };
  };
}

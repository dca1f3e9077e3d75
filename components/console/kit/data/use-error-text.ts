import { useTranslations } from 'next-intl';
import { ApiError } from '@/lib/api/client';

/** Gives the label on screen for a member of a request, such as "Radius (km)" for `radiusKm`. */
export type LabelOf = (member: string) => string | undefined;

/** Puts a failure into the screen's words. */
export function useErrorText(): (error: unknown, labelOf?: LabelOf) => string {
  const t = useTranslations('console');
  return (error, labelOf) => {
    if (!(error instanceof ApiError)) return error instanceof Error ? error.message : String(error);
    const { code, message, fields = [] } = error.refusal;
    if (error.status === 0) return t('common.unreachable');
    if (code === 'unauthenticated') return t('saves.signedOut');
    if (code === 'forbidden') return t('saves.forbidden');
    if (code === 'not-found') return t('saves.gone');
    if (fields.length === 0) return message ?? t('common.failed', { status: error.status });

    const sentences = fields.map(({ path, reason }) => {
      const label = path
        .split('.')
        .map((member) => labelOf?.(member))
        .find(Boolean);
      const sentence = `${label ? `${label}: ` : ''}${reason.replace(/\.$/, '')}.`;
      return sentence.charAt(0).toUpperCase() + sentence.slice(1);
    });
    return [...new Set(sentences)].slice(0, 5).join(' ');
  };
}

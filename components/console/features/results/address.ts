import { useLocale } from 'next-intl';
import { localePath } from '@/lib/i18n/routing';
import type { Period } from '@/lib/records/periods';
import type { Narrowing } from '@/lib/records/schemas/results';

export function useResultsAddress(): (query?: Partial<Period> & Narrowing) => string {
  const path = localePath(useLocale(), '/dashboard/results');
  return (query = {}) => {
    const given = Object.entries(query).filter(([, value]) => value);
    return given.length > 0 ? `${path}?${new URLSearchParams(given)}` : path;
  };
}

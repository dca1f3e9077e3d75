import type { Metadata } from 'next';
import { getLocale } from 'next-intl/server';
import { pageMetadata } from './metadata';
import type { PageName } from './pages';

/** A page's `generateMetadata`. */
export function metadataFor(page: PageName): () => Promise<Metadata> {
  return async () => pageMetadata(page, await getLocale());
}

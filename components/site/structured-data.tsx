import { useLocale } from 'next-intl';
import type { ReactElement } from 'react';
import type { PageName } from '@/lib/site/pages';
import { structuredData } from '@/lib/site/structured-data';

export function StructuredData({ page }: { page: PageName }): ReactElement[] {
  return structuredData(page, useLocale()).map((thing, index) => (
    <script
      key={index}
      type="application/ld+json"
      dangerouslySetInnerHTML={{ __html: JSON.stringify(thing).replaceAll('<', '\\u003c') }}
    />
  ));
}

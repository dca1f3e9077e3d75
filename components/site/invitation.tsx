import { useLocale, useMessages } from 'next-intl';
import type { ReactElement } from 'react';
import type { Service } from '@/lib/site/pages';
import { Icon } from './icon';
import { PageLink } from './links';

/** The band that closes a page and leads to the contact form. */
export function Invitation({
  page,
}: {
  page: Service | 'home' | 'services' | 'about' | 'news' | 'exampleSurvey';
}): ReactElement {
  const { title, text, action } = useMessages()[page].invitation;
  return (
    <section className="bg-accent py-16 text-on-accent lg:py-24">
      <div className="page-width grid gap-x-8 gap-y-5 lg:grid-cols-2">
        <h2 className="max-w-lg type-title">{title}</h2>
        <div>
          <p className="max-w-xl text-lg leading-relaxed text-pretty lg:pt-1.5 lg:text-xl">
            {text}
          </p>
          <PageLink
            page="contact"
            locale={useLocale()}
            className="mt-8 inline-flex min-h-12 items-center gap-2.5 rounded-sm bg-surface px-6 font-medium text-ink outline-on-accent transition-colors hover:bg-raised"
          >
            {action}
            <Icon name="arrow" />
          </PageLink>
        </div>
      </div>
    </section>
  );
}

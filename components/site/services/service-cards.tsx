import { useLocale, useMessages } from 'next-intl';
import type { ReactElement } from 'react';
import { Icon } from '@/components/site/icon';
import { PageLink } from '@/components/site/page-link';
import { Picture } from '@/components/site/picture';
import { servicePictures, services } from '@/lib/site/pages';

/** The three services. `opening` is for where they come straight after the page's own heading. */
export function ServiceCards({ opening }: { opening?: boolean }): ReactElement {
  const { cards, more } = useMessages().services;
  const locale = useLocale();
  const Heading = opening ? 'h2' : 'h3';
  return (
    <ul className="grid gap-8 lg:grid-cols-3">
      {services.map((service, index) => (
        <li
          key={service}
          className="group relative grid bg-surface sm:max-lg:grid-cols-2 lg:grid-rows-[auto_1fr]"
        >
          <div data-theme="dark" className="grid items-center p-6">
            <Picture
              name={servicePictures[service]}
              alt=""
              eager={opening && index === 0}
              className="duration-500 motion-safe:transition-transform motion-safe:group-hover:scale-104"
            />
          </div>
          <div className="flex flex-col border border-line p-7 transition-colors group-hover:border-edge">
            <p className="type-label text-muted">{cards[service].scale}</p>
            <Heading className="mt-3 type-heading text-2xl">
              <PageLink page={service} locale={locale} className="after:absolute after:inset-0">
                {cards[service].title}
              </PageLink>
            </Heading>
            <p className="mt-3 grow type-body">{cards[service].text}</p>
            <p aria-hidden="true" className="mt-7 flex items-center gap-2 font-medium text-accent">
              {more}
              <Icon name="arrow" />
            </p>
          </div>
        </li>
      ))}
    </ul>
  );
}

import { useMessages } from 'next-intl';
import type { ReactElement } from 'react';
import { ActionLink } from '@/components/site/action-link';
import { Notes } from '@/components/site/notes';
import { Picture } from '@/components/site/picture';

export function Hero(): ReactElement {
  const { hero } = useMessages().home;
  return (
    <section data-theme="dark">
      <div className="page-width">
        <div className="grid grid-cols-1 items-center gap-y-10 pt-12 pb-10 lg:grid-cols-[47fr_53fr] lg:py-14">
          <div>
            <p className="type-label text-accent">{hero.label}</p>
            <h1 className="mt-6 type-display lg:text-[min(4.1vw,3.75rem)] lg:[&:lang(uk)]:text-[min(3.6vw,3.25rem)]">
              {hero.title}
            </h1>
            <p className="mt-7 max-w-lg type-lead">{hero.text}</p>
            <div className="mt-9 flex flex-wrap gap-3 max-sm:*:grow">
              <ActionLink page="contact">{hero.contact}</ActionLink>
              <ActionLink page="about" variant="secondary">
                {hero.about}
              </ActionLink>
            </div>
          </div>
          <Picture
            name="survey"
            alt={hero.picture}
            marked
            eager
            className="-mx-4 lg:-mr-7 lg:-ml-6"
          />
        </div>
        <div className="border-t border-line pt-9 pb-12">
          <Notes notes={Object.values(hero.notes)} />
        </div>
      </div>
    </section>
  );
}

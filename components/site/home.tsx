import { useMessages } from 'next-intl';
import type { ReactElement } from 'react';
import { ActionLink, ArrowLink } from './links';
import { Notes, Picture } from './picture';
import { Section } from './section';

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
            <div className="mt-4 flex flex-wrap gap-x-7">
              <ArrowLink page="requestSurvey">{hero.request}</ArrowLink>
              <ArrowLink page="exampleSurvey">{hero.example}</ArrowLink>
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

export function Challenge(): ReactElement {
  const { title, text, figures, bar, source } = useMessages().home.challenge;
  const share = Number(figures.share.value);
  const strokes = (from: number, count: number): string =>
    Array.from({ length: count }, (_, index) => `M${(from + index) * 10} 0h5v1h-5z`).join('');
  return (
    <Section title={title} text={text}>
      <figure>
        <svg
          viewBox="0 0 995 1"
          preserveAspectRatio="none"
          aria-hidden="true"
          className="h-14 w-full lg:h-24"
        >
          <path d={strokes(0, share)} className="fill-[#d9480f]" />
          <path d={strokes(share, 100 - share)} className="fill-line" />
        </svg>
        <ul className="mt-10 grid gap-8 md:grid-cols-3">
          {Object.values(figures).map(({ value, unit, text: meaning }) => (
            <li key={value}>
              <p className="text-5xl font-light tracking-tight md:max-lg:text-4xl xl:text-7xl">
                {value}{' '}
                <span className="text-xl font-normal tracking-normal whitespace-nowrap lg:text-2xl">
                  {unit}
                </span>
              </p>
              <p className="mt-2 text-muted">{meaning}</p>
            </li>
          ))}
        </ul>
        <figcaption className="mt-12 grid gap-x-8 gap-y-2 border-t border-line pt-5 text-sm text-muted lg:grid-cols-2">
          <p>{bar}</p>
          <p>{source}</p>
        </figcaption>
      </figure>
    </Section>
  );
}

import { useMessages } from 'next-intl';
import type { ReactElement } from 'react';
import { Section } from '@/components/site/section';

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

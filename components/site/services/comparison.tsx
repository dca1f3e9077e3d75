import { useMessages } from 'next-intl';
import type { ReactElement } from 'react';
import { Section } from '@/components/site/section';
import { services } from '@/lib/site/pages';

export function Comparison(): ReactElement {
  const { compare, cards } = useMessages().services;
  return (
    <Section title={compare.title} text={compare.text} tone="surface">
      <div className="grid gap-x-8 gap-y-12 md:grid-cols-3 md:gap-y-0">
        {services.map((service) => (
          <div key={service} className="row-span-5 grid grid-rows-subgrid gap-0">
            <p className="border-t border-ink pt-5 type-label text-accent">
              {cards[service].title}
            </p>
            <h3 className="pt-3 pb-7 type-heading lg:text-2xl">{compare[service].question}</h3>
            {(['input', 'output', 'limit'] as const).map((row) => (
              <dl key={row} className="border-t border-line py-5">
                <dt className="text-sm text-muted">{compare.rows[row]}</dt>
                <dd className="mt-1">{compare[service][row]}</dd>
              </dl>
            ))}
          </div>
        ))}
      </div>
    </Section>
  );
}

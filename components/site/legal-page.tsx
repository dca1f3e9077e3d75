import { useMessages, useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { company } from '@/lib/site/company';
import { Icon } from './icon';
import { PageIntro } from './page-intro';

export function LegalPage({ page }: { page: 'privacy' | 'terms' }): ReactElement {
  const t = useTranslations('legal');
  const { legal, meta } = useMessages();
  const sections = Object.entries(legal[page]).map(([id, { title }]) => ({
    id,
    title,
    // The id comes from this same catalogue, which the key's type cannot see.
    text: t(`${page}.${id}.text` as Parameters<typeof t>[0], { company: company.name }),
  }));
  return (
    <div className="page-width pt-10 pb-16 lg:pt-20 lg:pb-28">
      <PageIntro page={page} title={meta[page].title} />
      <div className="mt-10 grid grid-cols-1 items-start gap-8 border-t border-line pt-10 lg:mt-16 lg:grid-cols-3">
        <nav
          aria-label={legal.contents}
          className="top-28 flex flex-col items-start max-lg:hidden lg:sticky"
        >
          {sections.map(({ id, title }) => (
            <a key={id} href={`#${id}`} className="py-1.5 text-muted hover:text-accent">
              {title}
            </a>
          ))}
        </nav>
        <div className="max-w-2xl lg:col-span-2">
          <p className="flex gap-3 bg-raised p-5 leading-relaxed">
            <Icon name="notice" className="mt-0.5 size-5" />
            {legal.template}
          </p>
          {sections.map(({ id, title, text }) => (
            <section key={id} id={id} className="mt-12 scroll-mt-8">
              <h2 className="type-heading text-2xl">{title}</h2>
              {text.split('\n').map((paragraph) => (
                <p key={paragraph} className="mt-4 type-body">
                  {paragraph}
                </p>
              ))}
            </section>
          ))}
        </div>
      </div>
    </div>
  );
}

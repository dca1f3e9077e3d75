import { clsx } from 'clsx';
import { useLocale, useTranslations } from 'next-intl';
import type { ReactElement, ReactNode } from 'react';
import { fileAddress } from '@/components/example/addresses';
import type { DrawingName } from '@/components/example/drawing/drawings';
import { FRAME, MapLabels } from '@/components/example/drawing/plan';
import { groundOf } from '@/components/example/drawing/project';
import { Invented } from '@/components/example/explorer/frame';
import { translator } from '@/lib/i18n/catalogues';

const chapters = ['fly', 'look', 'fuse', 'dig', 'trial', 'pack'] as const;

interface Props {
  name: (typeof chapters)[number];
  title: string;
  text: string;
  children: ReactNode;
}

/** One step of the story. Each is marked as invented, since each can be seen or printed alone. */
export function Chapter({ name, title, text, children }: Props): ReactElement {
  const t = useTranslations();
  const place = chapters.indexOf(name);
  return (
    <section id={name} className={clsx('py-14 lg:py-24', place % 2 === 1 && 'bg-surface')}>
      <div className="page-width">
        <div className="flex flex-wrap items-center justify-between gap-2 border-t border-ink pt-4">
          <p className="type-label">
            <span className="mr-3 text-accent tabular-nums">0{place + 1}</span>
            {t(`exampleSurvey.${name}.step`)}
          </p>
          <Invented text={t('console.invented.example')} />
        </div>
        <div className="mt-8 mb-10 grid grid-cols-1 gap-x-8 gap-y-5 lg:mt-10 lg:mb-14 lg:grid-cols-2">
          <h2 className="max-w-xl type-title">{title}</h2>
          <p className="max-w-2xl type-lead lg:pt-1.5">{text}</p>
        </div>
        {children}
      </div>
    </section>
  );
}

export function StillMap({ name, alt }: { name: DrawingName; alt: string }): ReactElement {
  const t = translator(useLocale());
  return (
    <div className="relative">
      {/* eslint-disable-next-line @next/next/no-img-element -- next/image adds script and cannot shrink an SVG */}
      <img
        src={fileAddress(`${name}.svg`)}
        alt={alt}
        width={FRAME.width}
        height={FRAME.height}
        loading="lazy"
        className="w-full"
      />
      <MapLabels ground={groundOf(t)} scale={t('exampleSurvey.counts.metres', { value: 10 })} />
    </div>
  );
}

/** A piece of the console, set into a light page. */
export function Screen(props: { className?: string; children: ReactNode }): ReactElement {
  return (
    <div data-theme="dark" className={clsx('max-sm:-mx-5 sm:rounded-md', props.className)}>
      {props.children}
    </div>
  );
}

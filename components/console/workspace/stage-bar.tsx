import { clsx } from 'clsx';
import { Check, CircleDashed, CircleHelp, TriangleAlert } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { useWorkspace } from './context';
import { useFeatures } from './feature';
import { AddressLink } from './links';

const looks = {
  todo: [CircleDashed, 'text-muted'],
  done: [Check, 'text-muted'],
  caution: [CircleHelp, 'text-caution'],
  hazard: [TriangleAlert, 'text-hazard'],
} as const;

/** A stage's line in the stage bar. `caution` and `hazard` are for open detections alone. */
export function StageStatus({
  state,
  children,
}: {
  state: keyof typeof looks;
  children: string;
}): ReactElement {
  const [Icon, tone] = looks[state];
  return (
    <span className={clsx('flex gap-1 text-xs', tone)}>
      <Icon aria-hidden className="mt-0.5 size-3 shrink-0" />
      <span className="line-clamp-1">{children}</span>
    </span>
  );
}

/** The way through a mission, with what is left to do at each stage. */
export function StageBar(): ReactElement {
  const t = useTranslations('mission.stages');
  const { stage } = useWorkspace();
  const { stages } = useFeatures();
  return (
    <nav
      aria-label={t('label')}
      className="sticky top-0 z-20 flex shrink-0 flex-wrap gap-px border-y border-line bg-line"
    >
      {stages.map(({ name, Status }, index) => (
        <AddressLink
          key={name}
          to={{ stage: name, tab: undefined, mode: undefined, cursor: undefined }}
          aria-current={name === stage ? 'step' : undefined}
          className="group flex h-9 min-w-0 grow basis-[30%] items-center gap-3 bg-surface px-2 -outline-offset-2 hover:bg-raised aria-[current]:bg-raised aria-[current]:shadow-[inset_0_-2px_var(--color-accent)] sm:h-12 sm:basis-0 sm:px-4"
        >
          <span
            aria-hidden
            className="grid size-6 shrink-0 place-items-center rounded-full border border-edge text-xs font-semibold text-muted group-aria-[current]:border-accent group-aria-[current]:bg-accent group-aria-[current]:text-on-accent max-md:hidden"
          >
            {index + 1}
          </span>
          <span className="min-w-0">
            <span className="block truncate text-[0.8125rem] leading-tight font-semibold sm:text-sm">
              {t(`${name}.name`)}
            </span>{' '}
            <Status />
          </span>
        </AddressLink>
      ))}
    </nav>
  );
}

import { clsx } from 'clsx';
import { Check, CircleDashed, CircleHelp, TriangleAlert } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ComponentProps, ReactElement, ReactNode } from 'react';
import type { AddressChange } from './address';
import { useWorkspace } from './context';
import { useFeatures } from './feature';

/** A link to another view of the same mission. */
export function AddressLink({
  to,
  ...props
}: { to: AddressChange } & ComponentProps<'a'>): ReactElement {
  const { address } = useWorkspace();
  return (
    <a
      href={address.href(to)}
      onClick={(event) => {
        if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
        event.preventDefault();
        if (props['aria-disabled'] !== true) address.go(to);
      }}
      {...props}
    />
  );
}

/** A record's id, which chooses it. */
export function RecordLink({ id }: { id: string }): ReactElement {
  return (
    <AddressLink to={{ chosen: id }} className="text-link">
      {id}
    </AddressLink>
  );
}

/** An item of a list, which chooses a record. Its children stand in two columns. */
export function ChoiceRow({
  id,
  to,
  children,
}: {
  id: string;
  /** Where to go as well, such as to another list. */
  to?: AddressChange;
  children: ReactNode;
}): ReactElement {
  const { chosen, choose, address } = useWorkspace();
  return (
    <li className="border-b border-line">
      <button
        type="button"
        aria-current={id === chosen || undefined}
        onClick={({ detail }) =>
          to ? address.go({ ...to, chosen: id }) : choose(id, { focus: detail === 0 })
        }
        className="grid min-h-11 w-full cursor-pointer grid-cols-[minmax(0,1fr)_auto] items-center gap-x-3 gap-y-1 px-4 py-2 text-left text-[0.8125rem] tabular-nums -outline-offset-2 hover:bg-raised aria-[current]:bg-raised aria-[current]:shadow-[inset_2px_0_var(--color-accent)]"
      >
        {children}
      </button>
    </li>
  );
}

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
      <span className="min-w-0 leading-tight max-sm:line-clamp-1">{children}</span>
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
          className="group flex h-9 min-w-0 grow basis-[30%] items-center gap-3 bg-surface px-2 -outline-offset-2 hover:bg-raised aria-[current]:bg-raised aria-[current]:shadow-[inset_0_-2px_var(--color-accent)] sm:h-auto sm:min-h-12 sm:basis-0 sm:py-1 sm:max-lg:min-h-15 sm:max-lg:px-3 lg:px-4"
        >
          <span
            aria-hidden
            className="grid size-6 shrink-0 place-items-center rounded-full border border-edge text-xs font-semibold text-muted group-aria-[current]:border-accent group-aria-[current]:bg-accent group-aria-[current]:text-on-accent max-lg:hidden"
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

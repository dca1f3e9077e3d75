import { useIsMutating } from '@tanstack/react-query';
import { clsx } from 'clsx';
import { X } from 'lucide-react';
import { useTranslations } from 'next-intl';
import {
  useEffect,
  useId,
  useRef,
  type KeyboardEventHandler,
  type ReactElement,
  type ReactNode,
} from 'react';
import { Dash } from '@/components/console/kit/values';
import { Button } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';
import { useWorkspace } from './context';

interface InspectorProps {
  title: string;
  status?: ReactNode;
  /** They stay under the heading while the rest scrolls, so they are always in the same place. */
  actions?: ReactNode;
  /** A panel that hears keys takes the focus as it opens, unless something else has it. */
  onKeyDown?: KeyboardEventHandler;
  children: ReactNode;
}

/** The frame of the chosen record. */
export function Inspector({
  title,
  status,
  actions,
  onKeyDown,
  children,
}: InspectorProps): ReactElement {
  const t = useTranslations('mission.tabs');
  const { choose } = useWorkspace();
  const id = useId();
  const heading = useRef<HTMLHeadingElement>(null);
  const hearsKeys = onKeyDown !== undefined;
  // Nothing has the focus after a reload, or when the link that led here went with the last panel.
  useEffect(() => {
    if (hearsKeys && document.activeElement === document.body)
      heading.current?.focus({ preventScroll: true });
  }, [hearsKeys]);

  function close(): void {
    const main = document.querySelector('main');
    const row = main?.querySelector<HTMLElement>('tbody [aria-current]');
    (row ?? main?.querySelector('h1'))?.focus({ preventScroll: true });
    choose(undefined);
  }

  return (
    <section aria-labelledby={id} onKeyDown={onKeyDown} className="flex min-h-0 flex-col">
      <div className="box-content flex h-11 shrink-0 items-center gap-2 border-b border-line pr-1.5 pl-4">
        <h2
          ref={heading}
          id={id}
          tabIndex={-1}
          title={title}
          className="truncate text-sm font-semibold"
        >
          {title}
        </h2>
        {status}
        <Button
          variant="quiet"
          size="sm"
          className="ml-auto"
          aria-label={t('close')}
          onClick={close}
        >
          <X aria-hidden />
        </Button>
      </div>
      {actions && (
        <div className="grid shrink-0 grid-cols-2 gap-2 border-b border-line px-4 py-3">
          {actions}
        </div>
      )}
      <div
        tabIndex={0}
        className="relative grid min-h-0 grid-cols-1 content-start gap-4 overflow-y-auto p-4 text-[0.8125rem] -outline-offset-2"
      >
        {children}
      </div>
    </section>
  );
}

/** What an inspector shows while its record is on its way, or when it is not there. */
export function MissingRecord({ id, error }: { id: string; error?: string }): ReactElement {
  const t = useTranslations('mission.history');
  // A record that was just made is chosen before the lists have been read again.
  const isSaving = useIsMutating() > 0;
  return (
    <Inspector title={id}>
      {error && !isSaving ? <Notice>{error}</Notice> : <p className="text-muted">{t('loading')}</p>}
    </Inspector>
  );
}

export function Section({ title, children }: { title: string; children: ReactNode }): ReactElement {
  return (
    <div className="grid grid-cols-1 gap-2">
      <h3 className="font-semibold">{title}</h3>
      {children}
    </div>
  );
}

/** Names and values. Those with no value are left out. */
export function Facts({ facts }: { facts: [name: string, value: ReactNode][] }): ReactElement {
  return (
    <dl className="grid grid-cols-2 gap-x-4 gap-y-2.5">
      {facts.map(([name, value], index) =>
        value === null ? null : (
          <div key={index} className="min-w-0 wrap-anywhere">
            <dt className="text-xs text-muted">{name}</dt>
            <dd className="whitespace-pre-wrap">{value}</dd>
          </div>
        ),
      )}
    </dl>
  );
}

export function attributeText(value: unknown): string {
  return typeof value === 'string' ? value : JSON.stringify(value);
}

export function attributeFacts(attributes: Record<string, unknown>): [string, ReactNode][] {
  return Object.entries(attributes).map(([name, value]) => [
    name,
    value === null ? null : attributeText(value),
  ]);
}

interface OverviewPaneProps {
  title: string;
  className?: string;
  children: ReactNode;
}

/** The frame of what fills the `overview` slot. */
export function OverviewPane({ title, className, children }: OverviewPaneProps): ReactElement {
  return (
    <section
      aria-label={title}
      tabIndex={0}
      className={clsx('overflow-y-auto -outline-offset-2', className)}
    >
      <h2 className="box-content flex h-11 shrink-0 items-center border-b border-line px-4 text-sm font-semibold">
        {title}
      </h2>
      {children}
    </section>
  );
}

export type FigureRow = [name: string, value: ReactNode, method: string];

/** Figures, each with how it is computed. */
export function FigureRows({ rows }: { rows: FigureRow[] }): ReactElement {
  return (
    <dl>
      {rows.map(([name, value, method]) => (
        <div
          key={name}
          className="grid grid-cols-[1fr_auto] items-center gap-x-3 border-b border-line px-4 py-2.5"
        >
          <dt className="text-[0.8125rem] font-medium">{name}</dt>
          <dd className="row-span-2 text-lg font-medium tabular-nums">{value ?? <Dash />}</dd>
          <dd className="text-xs text-muted">{method}</dd>
        </div>
      ))}
    </dl>
  );
}

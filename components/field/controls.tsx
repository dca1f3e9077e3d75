import { clsx } from 'clsx';
import { CircleAlert, Info, TriangleAlert } from 'lucide-react';
import { useFormatter, useNow } from 'next-intl';
import {
  useCallback,
  useEffect,
  useId,
  useRef,
  type ComponentProps,
  type ReactElement,
  type ReactNode,
} from 'react';

// The field app's controls: at least 56 px high for a gloved finger, with heavy edges for sunlight.

const pressable =
  'inline-flex min-h-14 cursor-pointer items-center justify-center gap-2 rounded-md border-2 px-4 py-1 text-center leading-tight font-semibold aria-disabled:cursor-not-allowed aria-disabled:opacity-60 [&>svg]:size-6 [&>svg]:shrink-0';
export const plainButton = `${pressable} border-ink bg-surface text-ink aria-pressed:bg-ink aria-pressed:text-surface has-focus-visible:outline-2 has-focus-visible:outline-offset-2`;
export const mainButton = `${pressable} border-accent bg-accent text-on-accent`;
export const card = 'block rounded-md border-2 border-ink bg-surface p-3';
export const textBox =
  'min-h-14 w-full min-w-0 rounded-md border-2 border-ink bg-surface px-3 py-2 text-lg';

export function Button(props: ComponentProps<'button'>): ReactElement {
  return <button type="button" className={plainButton} {...props} />;
}

interface ScreenProps {
  title: string;
  /** The id of the row that the person has come back from. */
  startAt?: string;
  children?: ReactNode;
}

/** One screen. Its heading takes the focus, so that a screen reader hears of the change. */
export function Screen({ title, startAt, children }: ScreenProps): ReactElement {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    const row = startAt ? document.getElementById(startAt) : null;
    if (row) row.scrollIntoView({ block: 'center' });
    else window.scrollTo(0, 0);
    (row ?? heading.current)?.focus({ preventScroll: true });
  }, [title, startAt]);
  return (
    <div className="grid grid-cols-1 gap-4 p-4">
      <h1 ref={heading} tabIndex={-1} className="text-2xl leading-tight font-bold outline-none">
        {title}
      </h1>
      {children}
    </div>
  );
}

export function Part({ title, children }: { title: string; children: ReactNode }): ReactElement {
  return (
    <section className="grid grid-cols-1 gap-2">
      <h2 className="text-xl font-bold">{title}</h2>
      {children}
    </section>
  );
}

const tones = {
  plain: [Info, 'border-ink bg-surface'],
  hazard: [TriangleAlert, 'border-ink bg-[#ffe14d] font-semibold'],
  fault: [CircleAlert, 'border-fault bg-surface font-semibold text-fault'],
} as const;

export function Note({
  tone = 'plain',
  children,
}: {
  tone?: keyof typeof tones;
  children: ReactNode;
}): ReactElement {
  const [Icon, look] = tones[tone];
  return (
    <p
      role={tone === 'fault' ? 'alert' : undefined}
      className={clsx('flex gap-2 rounded-md border-2 p-3 text-base leading-snug', look)}
    >
      <Icon aria-hidden className="size-5 shrink-0" />
      <span className="min-w-0">{children}</span>
    </p>
  );
}

export function TextField({
  label,
  ...props
}: { label: string } & ComponentProps<'input'>): ReactElement {
  const id = useId();
  return (
    <div className="grid grid-cols-1 gap-1">
      <label htmlFor={id} className="font-semibold">
        {label}
      </label>
      <input id={id} className={textBox} {...props} />
    </div>
  );
}

/** A radio button or checkbox whose whole box can be pressed. */
export function Option({ children, ...props }: ComponentProps<'input'>): ReactElement {
  return (
    <label className="flex min-h-14 cursor-pointer items-center gap-3 rounded-md border-2 border-ink bg-surface px-3 py-1.5 leading-tight has-checked:bg-ink has-checked:text-surface has-focus-visible:outline-2 has-focus-visible:outline-offset-2 has-focus-visible:outline-accent">
      <input type="radio" className="size-6 shrink-0 accent-accent outline-none" {...props} />
      <span className="min-w-0">{children}</span>
    </label>
  );
}

export function Options({
  legend,
  children,
}: {
  legend: string;
  children: ReactNode;
}): ReactElement {
  return (
    <fieldset className="grid min-w-0 grid-cols-1 gap-2">
      <legend className="mb-1 font-semibold">{legend}</legend>
      {children}
    </fieldset>
  );
}

/** Words a past moment as "5 minutes ago", and keeps that true as time passes. */
export function useAgo(): (at: number | string) => string {
  const format = useFormatter();
  const now = useNow({ updateInterval: 20_000 });
  return (at) => format.relativeTime(Math.min(new Date(at).getTime(), now.getTime()), now);
}

/** A JPEG file from the phone's store. */
export function Picture({
  bytes,
  alt,
  className = 'aspect-4/3 w-full rounded-md border-2 border-ink object-contain',
}: {
  bytes: ArrayBuffer;
  alt: string;
  className?: string;
}): ReactElement {
  const show = useCallback(
    (image: HTMLImageElement) => {
      const address = URL.createObjectURL(new Blob([bytes], { type: 'image/jpeg' }));
      image.src = address;
      // Revoking an address that is still being read would fail the read.
      return () => void setTimeout(() => URL.revokeObjectURL(address), 5000);
    },
    [bytes],
  );
  return (
    // eslint-disable-next-line @next/next/no-img-element -- the optimiser runs on a server, and this file is on the phone
    <img ref={show} alt={alt} className={className} />
  );
}

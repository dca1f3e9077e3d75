import { clsx } from 'clsx';
import {
  useId,
  type ComponentProps,
  type ElementType,
  type ReactElement,
  type ReactNode,
} from 'react';

const control =
  'min-h-10 w-full min-w-0 rounded-sm border border-edge bg-ground px-2.5 py-1.5 text-sm text-ink placeholder:text-muted disabled:opacity-50';

interface Labelled {
  label: string;
  hint?: ReactNode;
  /** For toolbars, where the value or placeholder says what the control is. */
  hideLabel?: boolean;
  /** For the wrapper, not the control. */
  className?: string;
}

function Field({
  as: Control,
  label,
  hint,
  hideLabel,
  className,
  ...props
}: Labelled & { as: ElementType; rows?: number }): ReactElement {
  const id = useId();
  const hintId = hint ? `${id}-hint` : undefined;
  return (
    <div className={clsx('relative grid min-w-0 content-start gap-1', className)}>
      <label htmlFor={id} className={hideLabel ? 'sr-only' : 'text-[0.8125rem] font-medium'}>
        {label}
      </label>
      <Control id={id} aria-describedby={hintId} className={control} {...props} />
      {hint && (
        <p id={hintId} className="text-xs text-muted">
          {hint}
        </p>
      )}
    </div>
  );
}

export function Input(props: Labelled & ComponentProps<'input'>): ReactElement {
  return <Field as="input" {...props} />;
}

export function Select(props: Labelled & ComponentProps<'select'>): ReactElement {
  return <Field as="select" {...props} />;
}

export function Textarea(props: Labelled & ComponentProps<'textarea'>): ReactElement {
  return <Field as="textarea" rows={3} {...props} />;
}

/** A checkbox or radio button, with its label as the children. */
export function Choice({
  children,
  type = 'checkbox',
  ...props
}: ComponentProps<'input'>): ReactElement {
  return (
    <label className="flex min-h-8 cursor-pointer items-center gap-2.5 text-sm">
      <input type={type} className="size-4 shrink-0 accent-accent" {...props} />
      <span className="min-w-0 wrap-anywhere">{children}</span>
    </label>
  );
}

export function Choices({
  legend,
  children,
}: {
  legend: string;
  children: ReactNode;
}): ReactElement {
  return (
    <fieldset className="min-w-0">
      <legend className="mb-1 text-[0.8125rem] font-medium">{legend}</legend>
      {children}
    </fieldset>
  );
}

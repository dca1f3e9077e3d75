import { clsx } from 'clsx';
import { CircleAlert, CircleCheck, Info, TriangleAlert } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { tones } from './badge';

const icons = { accent: Info, ok: CircleCheck, fault: CircleAlert, caution: TriangleAlert };
const roles = { accent: undefined, ok: 'status', fault: 'alert', caution: undefined };

/** A line of information (`accent`), success (`ok`), failure (`fault`) or a hazard's warning (`caution`). */
export function Notice({
  tone = 'accent',
  className,
  children,
}: {
  tone?: keyof typeof icons;
  className?: string;
  children: ReactNode;
}): ReactElement {
  const Icon = icons[tone];
  return (
    <div
      role={roles[tone]}
      className={clsx(
        'flex gap-2.5 rounded-sm border border-current/35 bg-current/8 px-3 py-2.5 text-sm',
        tones[tone],
        className,
      )}
    >
      <Icon aria-hidden className="mt-0.5 size-4 shrink-0" />
      <div className="min-w-0 flex-1 wrap-anywhere text-ink">{children}</div>
    </div>
  );
}

/** Why something could not be read or saved, if it could not. */
export function FaultNotice({
  error,
  className,
}: {
  error?: string | null;
  className?: string;
}): ReactNode {
  return error ? (
    <Notice tone="fault" className={className}>
      {error}
    </Notice>
  ) : null;
}

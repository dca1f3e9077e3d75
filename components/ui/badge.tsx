import { clsx } from 'clsx';
import type { ReactElement, ReactNode } from 'react';

export const tones = {
  neutral: 'text-muted',
  accent: 'text-accent',
  ok: 'text-ok',
  fault: 'text-fault',
  hazard: 'text-hazard',
  caution: 'text-caution',
};
export type Tone = keyof typeof tones;

/** A status: always a word and an icon, never colour alone. */
export function Badge({
  tone = 'neutral',
  icon,
  children,
}: {
  tone?: Tone;
  icon: ReactNode;
  children: ReactNode;
}): ReactElement {
  return (
    <span
      className={clsx(
        'inline-flex items-center gap-1.5 rounded-sm bg-current/10 px-1.5 py-0.5 text-xs font-medium tracking-wide whitespace-nowrap [&>svg]:size-3.5 [&>svg]:shrink-0',
        tones[tone],
      )}
    >
      {icon}
      {children}
    </span>
  );
}

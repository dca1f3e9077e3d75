import type { ReactElement } from 'react';
import { company, markPath } from '@/lib/site/company';

interface LogoProps {
  /** It needs no network. */
  embedded?: boolean;
  /** A name that does not fit is cut short, not wrapped. */
  oneLine?: boolean;
}

/** The logo and the company's name, without a link. */
export function Logo({ embedded, oneLine }: LogoProps): ReactElement {
  const { name, logo } = company.details;
  const size = name.length > 20 ? 'text-sm leading-tight' : 'text-xl';
  return (
    <span
      className={`inline-flex min-w-0 items-center gap-2.5 font-semibold tracking-tight wrap-anywhere text-ink ${size}`}
    >
      {logo ? (
        // eslint-disable-next-line @next/next/no-img-element -- it was sized when it was stored
        <img
          src={embedded ? logo.dataUri : logo.src}
          alt=""
          width={logo.width}
          height={logo.height}
          className="h-8 w-auto max-w-24 shrink-0 object-contain"
        />
      ) : (
        <svg viewBox="0 0 28 28" aria-hidden="true" className="size-6 shrink-0">
          <path d={markPath} stroke="currentColor" strokeWidth="3.5" />
          <circle cx="20.5" cy="14" r="4.5" className="fill-accent" />
        </svg>
      )}
      <span className={oneLine ? 'max-w-64 truncate' : 'line-clamp-3 max-w-64'}>{name}</span>
    </span>
  );
}

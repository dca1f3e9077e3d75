import type { ReactElement, ReactNode } from 'react';

/** The look shared by the 404 and error pages: survey lines that break off. */
export function DeadEnd({
  label,
  title,
  text,
  children,
}: {
  label: string;
  title: string;
  text: string;
  children: ReactNode;
}): ReactElement {
  return (
    <div className="page-width grid grid-cols-1 items-center gap-x-8 gap-y-12 py-16 lg:grid-cols-2 lg:py-32">
      <div>
        <p className="type-label text-accent">{label}</p>
        <h1 className="mt-6 type-display">{title}</h1>
        <p className="mt-6 max-w-lg type-lead">{text}</p>
        {children}
      </div>
      <svg
        viewBox="0 0 560 300"
        aria-hidden="true"
        fill="none"
        strokeLinecap="round"
        className="w-full max-w-xl stroke-2"
      >
        <path
          d="M330 150h190a35 35 0 010 70H40a35 35 0 000 70h516"
          strokeDasharray="1 10"
          className="stroke-edge"
        />
        <path d="M4 10h516a35 35 0 010 70H40a35 35 0 000 70h246" className="stroke-accent" />
        <circle cx="304" cy="150" r="18" className="stroke-accent" />
        <path d="M298 144l12 12m0-12l-12 12" className="stroke-accent" />
      </svg>
    </div>
  );
}

import type { ReactElement } from 'react';

/** A number as someone typed it. It is a link only if it is nothing but one number. */
export function PhoneLink({ phone }: { phone: string }): ReactElement {
  const dialled = phone.replace(/[\s().-]/g, '');
  if (!/^\+?\d{5,15}$/.test(dialled)) return <>{phone}</>;
  return (
    <a href={`tel:${dialled}`} className="text-link">
      {phone}
    </a>
  );
}

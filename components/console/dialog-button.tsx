'use client';

import { useState, type ComponentProps, type ReactElement, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';

/** A button that mounts a dialog until the dialog closes itself. */
export function DialogButton({
  dialog,
  ...button
}: ComponentProps<typeof Button> & { dialog: (close: () => void) => ReactNode }): ReactElement {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button aria-haspopup="dialog" onClick={() => setOpen(true)} {...button} />
      {open && dialog(() => setOpen(false))}
    </>
  );
}

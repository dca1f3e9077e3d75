import type { ComponentProps, ReactElement, ReactNode } from 'react';
import type { AddressChange } from './address';
import { useWorkspace } from './context';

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

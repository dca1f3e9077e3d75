import { useEffect, useSyncExternalStore, type RefObject } from 'react';

const neverChanges = (): (() => void) => () => undefined;

function isChosen(field: HTMLSelectElement | HTMLInputElement): boolean {
  if (field instanceof HTMLInputElement) return Boolean(field.files?.length);
  const served = [...field.options].find((option) => option.defaultSelected) ?? field.options[0];
  return field.value !== served?.value;
}

/**
 * On a slow link a list or a file can be chosen before React listens. This sends that change again.
 * Give a form `autoComplete="off"`, or a value that the browser restores would count as a choice.
 */
export function useEarlyChoice(container: RefObject<HTMLElement | null>): void {
  const hydrating = useSyncExternalStore(
    neverChanges,
    () => false,
    () => true,
  );
  useEffect(() => {
    if (!hydrating) return;
    const fields = container.current?.querySelectorAll<HTMLSelectElement | HTMLInputElement>(
      'select, input[type=file]',
    );
    [...(fields ?? [])].find(isChosen)?.dispatchEvent(new Event('change', { bubbles: true }));
  }, [container, hydrating]);
}

import { createContext, use } from 'react';
import type { Link, LinkState } from './link/contact';
import type { Account } from './store/copies';
import type { FindingDraft, Waiting } from './store/outbox';

/** A line above the bottom bar. It shows at one place only, so it never covers the next form. */
export interface Toast {
  text: string;
  place: string;
}

interface Field extends LinkState {
  link: Link;
  account: Account | null;
  /** Every unsent finding on this phone, whoever recorded it. */
  waiting: Waiting[];
  /** Those of the person who is signed in. */
  own: Waiting[];
  drafts: FindingDraft[];
  /** Every unfinished form of ordnance on this phone, whoever started it. */
  liveDrafts: FindingDraft[];
  /** The app itself will open without a network. */
  installed: boolean;
  /** The browser has promised to keep the app's store. Null until it answers. */
  persistent: boolean | null;
  /** Shows it for a few seconds. */
  showToast(toast: Toast): void;
}

export const FieldContext = createContext<Field | null>(null);

export function useField(): Field {
  const field = use(FieldContext);
  if (!field) throw new Error('This belongs inside the field app');
  return field;
}

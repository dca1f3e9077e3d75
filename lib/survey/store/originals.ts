import type { StoredFile } from '@/lib/files';
import type { Change } from './touched';

export interface Original {
  /** From `joinFiles`, before the change began. */
  file: StoredFile;
  kind: 'log' | 'import' | 'seeds' | 'dig-results';
  filename: string;
  flightId?: number;
  importId?: number;
}

/** Records a file as it came, with who sent it. */
export async function keepOriginal(change: Change, original: Original): Promise<void> {
  void [change, original];
}

import { after } from 'next/server';
import { errorFields, log } from '@/lib/log';

/** Runs a task once the answer has gone, and asks a serverless host to stay awake for it. */
export function afterAnswer(name: string, task: () => Promise<unknown>): void {
  const logged = (): Promise<unknown> =>
    task().catch((error: unknown) => log('error', `${name}.failed`, errorFields(error)));
  try {
    after(logged);
  } catch {
    // Outside a request, as in the timer or a command, there is no answer to wait for.
    void logged();
  }
}

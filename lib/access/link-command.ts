import { askHolder } from '@/lib/db/folder-lock';
import { isAppError } from '@/lib/errors/app-error';
import { describeError } from '@/lib/errors/describe';
import { settings } from '@/lib/settings';
import { printableLink } from './sign-in';

type Outcome = { link: string } | { refusal: string; inUse: boolean };

async function attempt(email: string): Promise<Outcome> {
  try {
    return { link: await printableLink(email) };
  } catch (error) {
    if (!isAppError(error)) throw error;
    // The message of a settings error is already written for whoever runs the server.
    const refusal = error.code === 'misconfigured' ? error.message : describeError(error, 'en');
    return { refusal, inUse: error.code === 'database-in-use' };
  }
}

/** The running server's side of the command. */
export async function answerLinkRequest(email: string): Promise<string> {
  return JSON.stringify(await attempt(email));
}

/** A sign-in link. Only one process may open the embedded database, so a running server is asked. */
export async function linkForCommand(email: string): Promise<Outcome> {
  const outcome = await attempt(email);
  if ('link' in outcome || !outcome.inUse) return outcome;
  const answer = await askHolder(settings().dataDir, email);
  return answer ? (JSON.parse(answer) as Outcome) : outcome;
}

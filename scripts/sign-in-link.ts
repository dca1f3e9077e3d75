// Prints a sign-in link, for when mail is down. Run it with the server's settings.
import { linkForCommand } from '@/lib/access/link-command';
import { closeDatabase } from '@/lib/db';
import { prepareCommand } from './database-command';

const [email] = process.argv.slice(2);
if (!email) {
  console.error('Give the address of the person who is to sign in: sign-in-link name@example.com');
  process.exit(2);
}

prepareCommand();
const outcome = await linkForCommand(email).finally(closeDatabase);
if ('link' in outcome) console.log(outcome.link);
else {
  console.error(outcome.refusal);
  process.exitCode = 1;
}

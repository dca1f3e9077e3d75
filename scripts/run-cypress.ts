// Runs the Cypress suite against an existing production build.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { withSite } from './with-site';

// Through its command: importing Cypress would put its global types into the whole project.
process.exitCode = await withSite(async (url) => {
  const args = ['node_modules/cypress/bin/cypress', 'run', '--config', `baseUrl=${url}`];
  const [code] = await once(spawn(process.execPath, args, { stdio: 'inherit' }), 'close');
  return code ?? 1;
});

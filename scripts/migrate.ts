// Applies new migrations ahead of a deployment, with no time limit. See docs/hosting.md.
import { parseArgs } from 'node:util';
import { migrate } from '@/lib/db/migrate';
import { rehearseMigration, type Rehearsal } from '@/lib/db/rehearse';
import { translator } from '@/lib/i18n/catalogues';
import { formatId } from '@/lib/records/ids';
import { runOnEitherDatabase, runOnPostgres } from './database-command';

function describe({ migrations, voided }: Rehearsal): string {
  const t = translator('en');
  const lines = voided.map(({ missionId, location, zoneId, signedOffBy, cause, isInPack }) => {
    const id = formatId('zone', zoneId);
    return [
      `${formatId('mission', missionId)} ${JSON.stringify(location)}`,
      t('mission.history.actions.sign-off-voided', { id, cause }),
      `signed by ${signedOffBy}${isInPack ? ', and shown in a pack' : ''}`,
    ].join(', ');
  });
  return [
    `Migrations to apply: ${migrations}. Sign-offs that they void: ${voided.length}.`,
    ...lines,
    'Nothing was changed.',
  ].join('\n');
}

const { values } = parseArgs({ options: { 'dry-run': { type: 'boolean' } } });

if (values['dry-run']) {
  await runOnEitherDatabase(async ({ db }) => describe(await rehearseMigration(db)));
} else {
  await runOnPostgres(async ({ db }) => {
    const applied = await migrate(db);
    return `Migrations applied: ${applied}. The database is up to date.`;
  });
}

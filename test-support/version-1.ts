// The database that the first release filled, in lib/db/fixtures.
import { readFileSync } from 'node:fs';
import { sql } from 'drizzle-orm';
import { listAudit } from '@/lib/access/audit';
import { listKeys } from '@/lib/access/sensor-keys';
import { listPeople } from '@/lib/access/people';
import { openEmbedded } from '@/lib/db/embedded';
import { listEnquiries } from '@/lib/enquiries/inbox';
import { settings } from '@/lib/settings';
import { listDetections } from '@/lib/survey/features/detections/read';
import { listImports } from '@/lib/survey/features/imports/stored';
import { listHistory } from '@/lib/survey/features/missions/history';
import { listMissions } from '@/lib/survey/features/missions/read';
import { listMissionClients } from '@/lib/survey/features/missions/sharing';
import { getZone } from '@/lib/survey/features/zones/read';
import { queryPostgres } from './postgres';
import { allTargets } from './targets';

export const admin = { kind: 'person', id: 'x', email: 'admin@company.example', role: 'admin' };

/** The settings under which it was filled. */
export const version1Settings = {
  SITE_URL: 'http://localhost:3000',
  ADMIN_EMAILS: admin.email,
  AUTH_SECRET: 'signs-only-the-sessions-of-this-fixture',
};

/** Puts its tables and records into the empty database of the settings, unmigrated. */
export async function restoreVersion1() {
  const script = ['version-1-schema.sql', 'version-1.sql'].map((name) =>
    readFileSync(`lib/db/fixtures/${name}`, 'utf8'),
  );
  const { databaseUrl, dataDir } = settings();
  if (databaseUrl) return void (await queryPostgres(databaseUrl, script.join('\n')));
  const { db, close } = await openEmbedded(dataDir);
  for (const statement of script.flatMap((part) => part.split('--> statement-breakpoint'))) {
    await db.execute(sql.raw(statement));
  }
  await close();
}

/** Every kind of record that it holds, as today's use cases give them. */
export async function readVersion1() {
  return {
    missions: await listMissions(admin),
    zones: await Promise.all(['Z-001', 'Z-002', 'Z-003'].map((id) => getZone(admin, id))),
    detections: (await listDetections(admin, 'M-001')).items,
    targets: await allTargets(admin, 'M-001'),
    imports: await listImports(admin, 'M-001'),
    history: (await listHistory(admin, 'M-001', {})).items,
    clients: await listMissionClients(admin, 'M-001'),
    people: await listPeople(admin),
    keys: await listKeys(admin),
    audit: (await listAudit(admin, {})).items,
    enquiries: (await listEnquiries(admin, { state: 'all' })).items,
  };
}

import { eq } from 'drizzle-orm';
import { z } from 'zod';
import { requireAdmin, type Actor } from '@/lib/access/actor';
import { recordAudit } from '@/lib/access/audit';
import { admit } from '@/lib/access/people';
import { database, type Transaction } from '@/lib/db';
import { people } from '@/lib/db/schema/access';
import { enquiries } from '@/lib/db/schema/enquiries';
import { missionClients } from '@/lib/db/schema/survey';
import { AppError } from '@/lib/errors/app-error';
import { parseInput } from '@/lib/errors/parse-input';
import { partsOf, shapeFromParts } from '@/lib/geo/shape';
import { translator } from '@/lib/i18n/catalogues';
import { retryMailSoon } from '@/lib/mail';
import { formatId } from '@/lib/records/ids';
import {
  newMission,
  newMissionMembers,
  type Mission,
  type NewMission,
} from '@/lib/records/schemas/mission';
import { changeNoMission } from '@/lib/survey/change';
import { getMissionWithContact } from '@/lib/survey/features/missions/contact';
import { insertPlanned, planMission, type Plan } from '@/lib/survey/features/missions/plan';
import { lockEnquiry, signInAddress, type EnquiryRow } from './handling';

/** The sender's own words may name them, so none of those go into the mission. */
async function planFor(
  { reference, locale, field }: EnquiryRow,
  given: Partial<NewMission>,
): Promise<Plan> {
  const parts = field ? partsOf(field) : [];
  const zones = given.zones ?? parts.map((part) => ({ geometry: shapeFromParts([part]) }));
  if (zones.length === 0 && given.lat === undefined && given.lon === undefined)
    throw new AppError('invalid', { key: 'boundary.needed' });
  const location = given.location ?? translator(locale)('enquiries.mission.name', { reference });
  return planMission(parseInput(newMission, { ...given, location, zones }));
}

/** A sender with whom the mission is already shared is not invited again. */
async function inviteSender(
  tx: Transaction,
  actor: Actor,
  enquiry: EnquiryRow,
  missionId: number,
): Promise<void> {
  const email = signInAddress(enquiry);
  const [known] = await tx.select().from(people).where(eq(people.email, email));
  if (known && known.role !== 'client')
    throw new AppError('conflict', { key: 'boundary.otherRole', values: { email } });
  const invite = async (): Promise<string> =>
    (await admit(tx, actor, { email, role: 'client', locale: enquiry.locale })).id;
  const personId = known?.id ?? (await invite());
  const added = await tx
    .insert(missionClients)
    .values({ missionId, personId })
    .onConflictDoNothing()
    .returning();
  if (added.length === 0) return;
  if (known) await invite();
  await recordAudit(tx, actor, 'mission-shared', `${formatId('mission', missionId)} · ${email}`);
}

/** Makes the enquiry's one mission, or finds it. It is all or nothing, the invitation included. */
export async function makeMission(
  actor: Actor,
  reference: string,
  input: unknown,
): Promise<{ mission: Mission; isRepeat: boolean }> {
  requireAdmin(actor);
  const { invite, ...given } = parseInput(makeMission.body, input);
  const db = await database();
  const found = await db.transaction((tx) => lockEnquiry(tx, reference));
  if (found.state === 'spam') throw new AppError('conflict', { key: 'boundary.spam' });
  const plan = found.missionId === null ? await planFor(found, given) : null;

  const { id, isRepeat } = await changeNoMission(
    actor,
    async (change) => {
      const { tx } = change;
      const enquiry = await lockEnquiry(tx, reference);
      const missionId = enquiry.missionId ?? (plan && (await insertPlanned(change, plan)));
      if (missionId === null) throw new AppError('not-found');
      if (enquiry.missionId === null) {
        await tx
          .update(enquiries)
          .set({ missionId, state: 'handled' })
          .where(eq(enquiries.id, enquiry.id));
        await recordAudit(
          tx,
          actor,
          'enquiry-mission',
          `${reference} · ${formatId('mission', missionId)}`,
        );
      }
      if (invite) await inviteSender(tx, actor, enquiry, missionId);
      return { id: missionId, isRepeat: enquiry.missionId !== null };
    },
    { locksAllGround: Boolean(plan?.zones.length) },
  );
  if (invite) retryMailSoon();
  return { mission: await getMissionWithContact(actor, formatId('mission', id)), isRepeat };
}
makeMission.body = newMissionMembers
  .partial()
  .extend({
    invite: z
      .boolean()
      .optional()
      .describe(
        'Invite the sender as a client and share the mission, also if it was made earlier.',
      ),
  })
  .default({});

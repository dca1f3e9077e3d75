import { eq } from 'drizzle-orm';
import { isAdmin, isStaff, type Actor } from '@/lib/access/actor';
import { database } from '@/lib/db';
import { enquiries } from '@/lib/db/schema/enquiries';
import { idNumber } from '@/lib/records/ids';
import type { Mission } from '@/lib/records/schemas/mission';
import { getMission } from './read';

/** Exports and packs use `getMission`, so that erasing the enquiry leaves no copy of the contact. */
export async function getMissionWithContact(actor: Actor, id: string): Promise<Mission> {
  const mission = await getMission(actor, id);
  if (!isStaff(actor)) return mission;
  const { name, email, phone, place, message, reference } = enquiries;
  const [sender] = await (
    await database()
  )
    .select({ name, email, phone, place, message, enquiry: reference })
    .from(enquiries)
    .where(eq(enquiries.missionId, idNumber('mission', mission.id)));
  const contact = sender && { ...sender, enquiry: isAdmin(actor) ? sender.enquiry : null };
  return { ...mission, contact: contact ?? null };
}

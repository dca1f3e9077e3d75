import { eq } from 'drizzle-orm';
import type { Database } from '@/lib/db';
import { people } from '@/lib/db/schema/access';
import { missionClients, missionOperators, missions } from '@/lib/db/schema/survey';
import { translator } from '@/lib/i18n/catalogues';
import { localePath, locales, type Locale } from '@/lib/i18n/routing';
import { retryMailSoon } from '@/lib/mail';
import { enqueue } from '@/lib/mail/outbox';
import type { Message } from '@/lib/mail/transport';
import { formatId } from '@/lib/records/ids';
import { settings } from '@/lib/settings';
import { withDefaults } from '@/lib/site/company';
import { readCompany } from '@/lib/site/content/read-document';
import type { Role } from './actor';
import { currentRole } from './listed-admins';
import { LINK_MINUTES } from './sign-in-terms';

export async function signInMail(
  db: Database,
  to: string,
  link: string,
  code: string,
  locale: Locale,
): Promise<Message> {
  const company = withDefaults(await readCompany(db));
  const t = translator(locale);
  return {
    to,
    subject: t('mail.signIn.subject', { company: company.name }),
    text: t('mail.signIn.text', { company: company.name, link, code, minutes: LINK_MINUTES }),
  };
}

/** It leads to the sign-in page and holds no token, so it can wait in the outbox. */
export async function invitationMail(
  db: Database,
  to: string,
  role: Role,
  locale: Locale,
): Promise<Message> {
  const company = withDefaults(await readCompany(db));
  const t = translator(locale);
  const link = settings().siteUrl + localePath(locale, '/sign-in');
  return {
    to,
    subject: t('mail.invitation.subject', { company: company.name }),
    text: t('mail.invitation.text', {
      company: company.name,
      role: t(`mail.invitation.roles.${role}`),
      link,
      email: to,
    }),
  };
}

interface Notice {
  /** Its subject and text are under this name in the `mail` catalogue. */
  name: 'liveOrdnance' | 'listStopped' | 'signOffVoided' | 'qualityCheck';
  /** What follows the mission's own address in the link. */
  page: string;
  /** The text is also given `mission` and `link`. */
  values: Record<string, string | number>;
}

/**
 * Queues a mail about a mission for everyone with one of the roles. Of clients and operators, only
 * those who may read the mission get it. Pass the transaction that stores what it is about. We keep nobody's
 * language, so the mail has each in turn. Nobody is mailed about the invented example.
 */
export async function mailPeople(
  tx: Database,
  { missionId, roles }: { missionId: number; roles: Exclude<Role, 'team'>[] },
  { name, page, values }: Notice,
): Promise<void> {
  const [mission] = await tx.select().from(missions).where(eq(missions.id, missionId));
  if (!mission || mission.example) return;

  const given = [
    ...(await tx.select().from(missionClients).where(eq(missionClients.missionId, missionId))),
    ...(await tx.select().from(missionOperators).where(eq(missionOperators.missionId, missionId))),
  ];
  const chosen = (await tx.select().from(people)).filter((person) => {
    const role = roles.find((each) => each === currentRole(person));
    if (role === 'admin' || (role === 'operator' && person.allMissions)) return true;
    return role && given.some(({ personId }) => personId === person.id);
  });
  // A listed admin has no record until their first sign-in.
  const listed = roles.includes('admin') ? settings().adminEmails : [];

  const id = formatId('mission', missionId);
  const versions = locales.map((locale) => {
    const t = translator(locale);
    const link = settings().siteUrl + localePath(locale, `/dashboard/missions/${id}${page}`);
    const all = { ...values, mission: id, link };
    return { subject: t(`mail.${name}.subject`, all), text: t(`mail.${name}.text`, all) };
  });
  const subject = versions.map((version) => version.subject).join(' / ');
  const text = versions.map((version) => version.text).join('\n----\n\n');
  for (const to of new Set([...chosen.map(({ email }) => email), ...listed]))
    await enqueue(tx, { message: { to, subject, text } });
  retryMailSoon();
}

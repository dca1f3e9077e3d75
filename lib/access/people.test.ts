import { beforeEach, expect, test } from '@jest/globals';
import { sql } from 'drizzle-orm';
import { database } from '@/lib/db';
import { sendersIdle } from '@/lib/mail';
import { setShared } from '@/lib/survey/features/missions/sharing';
import { createMission } from '@/lib/survey/features/missions/write';
import { requireMission } from '@/lib/survey/store/permissions';
import { createPerson, describeOnDatabases } from '@/test-support/databases';
import { sessionOf, spend, withCapturedLog, withMailServer } from '@/test-support/in-process';
import { listAudit } from './audit';
import { changeRole, invitePerson, listPeople, removePerson, resendInvitation } from './people';
import { personFromHeaders } from './session';
import { printableLink } from './sign-in';

withCapturedLog();

describeOnDatabases('people', () => {
  const mail = withMailServer();
  let admin;
  beforeEach(async () => {
    await (await database()).execute(sql`delete from people`);
    admin = await createPerson('admin');
  });

  test('an address is invited once, whatever its case, and the mail holds no token', async () => {
    const invite = (email) => invitePerson(admin, { email, role: 'operator' });
    expect(await invite(' New@Example.com')).toMatchObject({ email: 'new@example.com' });
    await expect(invite('NEW@example.com')).rejects.toMatchObject({ code: 'already-invited' });
    await expect(invite('nobody')).rejects.toMatchObject({ status: 422 });
    await sendersIdle();
    expect(mail.received.map(({ text }) => text.match(/http\S+/g))).toEqual([
      ['http://localhost:3000/sign-in'],
    ]);
  });

  test('a refused invitation is shown, and can be sent again', async () => {
    mail.behaviour.replyCode = 550;
    const { id } = await invitePerson(admin, { email: 'new@example.com', role: 'client' });
    async function delivery() {
      await sendersIdle();
      return (await listPeople(admin)).find((person) => person.id === id).invitation.state;
    }
    expect(await delivery()).toBe('failed');
    await mail.reset();
    await resendInvitation(admin, id);
    expect(await delivery()).toBe('sent');
  });

  test('a new role and a removal hold from the next request, and are recorded', async () => {
    const { id, email } = await createPerson('operator');
    const headers = new Headers(await sessionOf(email));
    const unusedLink = await printableLink(email);
    await changeRole(admin, id, { role: 'client' });
    expect((await personFromHeaders(headers)).role).toBe('client');
    await removePerson(admin, id);
    expect(await personFromHeaders(headers)).toBeNull();
    expect((await spend(unusedLink)).status).toBe(401);
    expect((await listAudit(admin, {})).items.slice(0, 2)).toMatchObject([
      { actor: admin.email, action: 'person-removed', subject: email },
      { actor: admin.email, action: 'made-client', subject: email },
    ]);
  });

  test.each([
    [
      'removed and invited again',
      async ({ id, email }) => {
        await removePerson(admin, id);
        return invitePerson(admin, { email, role: 'client' });
      },
    ],
    [
      'made an operator and then a client again',
      async ({ id }) => {
        await changeRole(admin, id, { role: 'operator' });
        return changeRole(admin, id, { role: 'client' });
      },
    ],
  ])('a client who is %s has none of their old missions', async (_, leaveAndReturn) => {
    const client = await createPerson('client');
    const mission = await createMission(admin, { location: 'Field', lat: 49, lon: 36 });
    await setShared(admin, mission.id, client.id, true);
    await requireMission(client, mission.id, 'read');
    const { id } = await leaveAndReturn(client);
    await expect(requireMission({ ...client, id }, mission.id, 'read')).rejects.toMatchObject({
      status: 404,
    });
  });

  test('the last admin can be neither removed nor demoted', async () => {
    const refused = { code: 'last-admin', status: 409 };
    await expect(removePerson(admin, admin.id)).rejects.toMatchObject(refused);
    await expect(changeRole(admin, admin.id, { role: 'client' })).rejects.toMatchObject(refused);
  });

  test('two admins who remove each other at once leave one', async () => {
    const other = await createPerson('admin');
    await Promise.allSettled([removePerson(admin, other.id), removePerson(other, admin.id)]);
    expect(await listPeople(admin)).toMatchObject([{ role: 'admin' }]);
  });

  test('a listed admin is shown as such before signing in, and cannot be changed here', async () => {
    process.env.ADMIN_EMAILS = 'chief@example.com';
    const chief = (await listPeople(admin)).find(({ email }) => email === 'chief@example.com');
    expect(chief).toMatchObject({ role: 'admin', listed: 'ADMIN_EMAILS' });
    await expect(removePerson(admin, chief.id)).rejects.toMatchObject({ code: 'listed-admin' });
    process.env.ADMIN_EMAILS = '';
    expect(await listPeople(admin)).toHaveLength(1);
  });
});

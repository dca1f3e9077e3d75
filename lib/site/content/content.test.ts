import { beforeEach, expect, test } from '@jest/globals';
import { sql } from 'drizzle-orm';
import sharp from 'sharp';
import { invitationMail } from '@/lib/access/mails';
import { database } from '@/lib/db';
import { putFile } from '@/lib/files';
import { messagesIn, translator } from '@/lib/i18n/catalogues';
import { inThread } from '@/lib/jobs/threads';
import { company, shownCompany } from '@/lib/site/company';
import { editableTexts } from '@/lib/site/text';
import { textProblem } from '@/lib/site/text-problem';
import { createPerson, describeOnOneDatabase } from '@/test-support/databases';
import { withSettings } from '@/test-support/in-process';
import { plainPicture } from '@/test-support/pictures';
import { planSurvey, refusal } from '@/test-support/survey';
import { changeCompany, getCompany } from './company';
import { listRevisions, restoreRevision, saveDocument } from './documents';
import { pictureBytes } from './picture-files';
import { addPicture } from './pictures';
import { changeText, getText } from './text';

test('every default text would be accepted as an edit of itself', () => {
  const refused = [...editableTexts()].filter(([, { original }]) =>
    textProblem(original, original),
  );
  expect(refused).toEqual([]);
});

describeOnOneDatabase('editing the site', () => {
  withSettings({ PUBLIC_PHONE: '+44 20 7946 0000', PUBLIC_EMAIL: 'office@example.com' });
  let admin;
  beforeEach(async () => {
    admin = await createPerson('admin');
    await (await database()).execute(sql`truncate site_documents, site_revisions`);
  });
  const upload = (use: string, body: Buffer) =>
    addPicture(admin, { use }, new Request('http://localhost', { method: 'POST', body }));

  test('contact details follow their settings until an admin changes or clears them', async () => {
    const before = await getCompany(admin);
    await changeCompany(admin, { ...before, name: 'Clearfield', email: null });
    process.env.PUBLIC_PHONE = '+44 20 7946 0001';
    expect(company.details).toMatchObject({ email: null, phone: '+44 20 7946 0001' });
  });

  test('of two saves from one version, one is refused, and a repeat stores nothing', async () => {
    const rename = (name: string) => changeCompany(admin, { name, version: 0 });
    const results = await Promise.allSettled([rename('One'), rename('Two')]);
    expect(results.filter(({ reason }) => reason?.status === 409)).toHaveLength(1);
    expect(await rename(company.name)).toMatchObject({ version: 1 });
  });

  test('an earlier version and the default can be restored, and the history keeps all', async () => {
    await changeCompany(admin, { name: 'One' });
    await changeCompany(admin, { name: 'Two', phone: null });
    await restoreRevision(admin, { key: 'company', to: 1, version: 2 });
    expect(company.details).toMatchObject({ name: 'One', phone: '+44 20 7946 0000' });
    await restoreRevision(admin, { key: 'company', to: 0, version: 3 });
    expect(company.name).toBe('Terrasift');
    const { items } = await listRevisions(admin, { key: 'company' });
    expect(items.map(({ version, isEmpty }) => [version, isEmpty])).toEqual([
      [4, true],
      [3, false],
      [2, false],
      [1, false],
    ]);
    expect(items[2]).toMatchObject({ savedBy: admin.email, changed: ['name', 'phone'] });
  });

  test.each([
    [{ name: 'One\r\nBcc: x@example.com' }, /name.*one line/],
    [{ name: ' ' }, /name.*required/],
    [{ phone: '044 000' }, /phone.*country code/],
    [{ social: [{ name: 'X', url: 'javascript:alert(1)' }] }, /social.0.url.*https/],
    [{ logo: 'https://example.com/logo.png' }, /logo.*uploaded/],
  ])('%j is refused with its cause', async (change, cause) => {
    expect((await refusal(changeCompany(admin, change))).message).toMatch(cause);
  });

  test('mail and reports take the name and logo from the database, not from memory', async () => {
    const { src } = await upload('logo', await plainPicture(40, 40).png().toBuffer());
    await changeCompany(admin, { name: 'A <b> & {c}', logo: src });
    const { id } = await planSurvey(admin);
    shownCompany.set({});
    const mail = await invitationMail(await database(), 'a@example.com', 'client', 'uk');
    expect(mail.subject).toContain('A <b> & {c}');
    const input = { actor: admin, id, of: 'targets', locale: 'en' };
    const { html } = await inThread<{ html: string }>({ name: 'report', input });
    expect(html).toMatch(/<img src="data:image\/png[^>]+>A &lt;b&gt; &amp; {c}/);
  });

  test('a picture loses its position, and no other stored file is served', async () => {
    const exif = { IFD3: { GPSLatitudeRef: 'N', GPSLatitude: '49/1 18/1 0/1' } };
    const { src } = await upload(
      'post',
      await plainPicture(40, 40).withExif(exif).jpeg().toBuffer(),
    );
    expect((await sharp(await pictureBytes(src)).metadata()).exif).toBeUndefined();
    const { sha256 } = await putFile(Buffer.from('private'));
    expect(await pictureBytes(`/media/${sha256}.png`)).toBeNull();
  });

  test.each([
    ['en.home.hero.title', 'We {are', /not closed.*We {are/],
    ['en.home.hero.title', 'We are {name}', /cannot use {name}. It can use {company}/],
    ['en.home.hero.title', 'We <b>are</b>', /cannot use <b>/],
    ['en.home.hero.title', "We are '{company}'", /apostrophe/],
    ['en.home.hero.title', ' ', /cannot be empty/],
    ['uk.contact.privacy', 'See <link>this', /tag.*not closed/],
    ['uk.contact.privacy', 'See {link}', /cannot use {link}/],
    ['en.about.who.text', '{company, date}', /cannot be formatted/],
    ['en.riskMapping.radius', '{km, number, ::currency}', /cannot be read/],
    ['en.mail.signIn.subject', 'Hello', /no such text/],
  ])('%s as “%s” is refused with its cause', async (key, text, cause) => {
    const changes = { 'en.about.title': 'Fine', [key]: text };
    expect((await refusal(changeText(admin, { changes }))).message).toMatch(cause);
    expect((await getText(admin)).version).toBe(0);
  });

  test('a rename reaches every {company} in edited text, and breaks none', async () => {
    const changes = { 'en.home.hero.title': 'By {company}', 'en.about.who.text': 'At {company}' };
    await changeText(admin, { changes });
    await changeCompany(admin, { name: 'Clear {field}' });
    expect(messagesIn('en').home.hero.title).toBe('By Clear (field)');
    expect(translator('en')('home.hero.title')).toBe('By Clear (field)');
    expect(translator('en')('about.who.text', { company: company.name })).toBe('At Clear {field}');
    expect(messagesIn('uk').home.hero.title).not.toContain('Clear');
  });

  test('an edit that no longer fits its message gives way to the default', async () => {
    const stored = { 'en.about.title': 'In {year}', 'en.gone.away': 'Gone' };
    await saveDocument(admin, 'text', undefined, () => stored);
    expect(messagesIn('en').about.title).toBe(editableTexts().get('en.about.title').original);
  });
});

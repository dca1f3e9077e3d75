import { beforeEach, expect, test } from '@jest/globals';
import { sql } from 'drizzle-orm';
import { SaxesParser } from 'saxes';
import { GET as media } from '@/app/[locale]/media/[name]/route';
import sitemap from '@/app/sitemap';
import { atomFeed } from '@/components/news/feed';
import { database } from '@/lib/db';
import { postMetadata } from '@/lib/site/news/metadata';
import { createPerson, describeOnDatabases } from '@/test-support/databases';
import { sessionOf, SITE, withCapturedLog } from '@/test-support/in-process';
import { plainPicture } from '@/test-support/pictures';
import { restoreRevision } from './documents';
import { newsPage, publishedPost } from './news';
import { addPicture } from './pictures';
import { changePost, createPost, deletePost, listPosts, readPost } from './posts';

const en = { title: 'Spring', summary: 'A field.', body: 'We flew.' };
const uk = { title: 'Весна', summary: 'Поле.', body: 'Ми літали.' };

withCapturedLog();

describeOnDatabases('posts', () => {
  let admin;
  beforeEach(async () => {
    await (await database()).execute(sql`truncate site_documents, site_revisions`);
    admin = await createPerson('admin');
  });
  const write = (post = {}) =>
    createPost(admin, { slug: 'spring', kind: 'news', published: true, en, ...post });
  const mapped = async () =>
    (await sitemap()).map(({ url }) => url.replace(SITE, '')).filter((path) => /news/.test(path));

  test('a draft is nowhere on the site, and a post keeps its first date when it is withdrawn', async () => {
    await write({ published: false, en: { ...en, body: '' } });
    expect([(await publishedPost('spring')).post, await mapped()]).toEqual([undefined, []]);
    await expect(changePost(admin, 'spring', { published: true })).rejects.toMatchObject({
      particulars: { fields: [{ path: 'en.body' }] },
    });

    const { publishedAt } = await changePost(admin, 'spring', { published: true, en });
    expect(await mapped()).toEqual(['/news', '/uk/news', '/news/spring']);
    await changePost(admin, 'spring', { published: false });
    expect(await mapped()).toEqual([]);
    expect(await changePost(admin, 'spring', { published: true })).toMatchObject({ publishedAt });
  });

  test('search engines are sent to the language that a post has', async () => {
    await write({ uk });
    await changePost(admin, 'spring', { en: null });
    const { post, pictures } = await publishedPost('spring');
    const { canonical, languages } = postMetadata(post, pictures, 'en').alternates;
    const url = `${SITE}/uk/news/spring`;
    expect([canonical, languages]).toEqual([url, { uk: url, 'x-default': url }]);
  });

  test.each([
    [{ slug: 'Two Words' }, 'slug'],
    [{ slug: 'feed.xml' }, 'slug'],
    [{ en: undefined }, 'en'],
    [{ en: { ...en, title: ' ' } }, 'en.title'],
    [{ en: { ...en, body: 'a'.repeat(50_001) } }, 'en.body'],
    [{ uk: { ...uk, body: `![x](/media/${'0'.repeat(64)}.webp)` } }, 'uk.body'],
  ])('a bad post is refused at its field (%#)', async (post, path) => {
    await expect(write(post)).rejects.toMatchObject({ particulars: { fields: [{ path }] } });
  });

  test('nobody overwrites a post unawares', async () => {
    const { version } = await write();
    await expect(write({ uk })).rejects.toMatchObject({ status: 409 });
    await changePost(admin, 'spring', { uk, version });
    const late = changePost(admin, 'spring', { kind: 'case-study', version });
    await expect(late).rejects.toMatchObject({ status: 409 });
  });

  test('a deleted post is listed apart, and its history brings it back', async () => {
    const post = await write();
    await deletePost(admin, 'spring');
    await expect(readPost(admin, 'spring')).rejects.toMatchObject({ status: 404 });
    expect((await listPosts(admin, {})).items).toEqual([]);
    const [deleted] = (await listPosts(admin, { deleted: 'true' })).items;
    expect(deleted.en).toEqual({ title: en.title, summary: en.summary });

    await restoreRevision(admin, { key: 'post:spring', to: 1, version: deleted.version });
    expect(await readPost(admin, 'spring')).toEqual({ ...post, published: false, version: 3 });
  });

  test.each([
    [true, true, true],
    [true, false, false],
    [false, true, false],
  ])(
    'a version published: %s, restored over one published: %s, is published: %s',
    async (was, is, published) => {
      await write({ published: was });
      const { version, publishedAt } = await changePost(admin, 'spring', { uk, published: is });
      await restoreRevision(admin, { key: 'post:spring', to: 1, version });
      const restored = await readPost(admin, 'spring');
      expect(restored).toMatchObject({ published, publishedAt });
      expect(restored.uk).toBeUndefined();
    },
  );

  test('a picture needs alt text, and is public only while its post is', async () => {
    const body = await plainPicture(8, 8).jpeg().toBuffer();
    const { src } = await addPicture(admin, {}, new Request(SITE, { method: 'POST', body }));
    const params = Promise.resolve({ name: src.split('/')[2] });
    const fetched = async (headers) =>
      (await media(new Request(SITE + src, { headers }), { params })).status;
    await expect(write({ en: { ...en, body: `![ ](${src})` } })).rejects.toMatchObject({
      particulars: { fields: [{ reason: { phrase: 'posts.noAlt' } }] },
    });

    await write({ published: false, en: { ...en, body: `![A field](${src})` } });
    const operator = await sessionOf((await createPerson('operator')).email);
    const visitors = [{}, operator, await sessionOf(admin.email)];
    expect(await Promise.all(visitors.map(fetched))).toEqual([404, 404, 200]);
    await changePost(admin, 'spring', { published: true });
    expect(await fetched({})).toBe(200);
    await deletePost(admin, 'spring');
    expect(await fetched({})).toBe(404);
  });

  test('the lists reach every post once', async () => {
    const slugs = Array.from({ length: 13 }, (_, index) => `post-${index}`);
    for (const slug of slugs) await write({ slug });
    const slugsOf = (...lists) =>
      lists
        .flat()
        .map(({ slug }) => slug)
        .sort();
    const pages = [await newsPage(1), await newsPage(2)];
    expect(pages.map(({ posts, pages }) => [posts.length, pages])).toEqual([
      [12, 2],
      [1, 2],
    ]);
    expect(slugsOf(pages[0].posts, pages[1].posts)).toEqual(slugs.toSorted());
    const first = await listPosts(admin, { limit: 10 });
    const second = await listPosts(admin, { limit: 10, cursor: first.next });
    expect(slugsOf(first.items, second.items)).toEqual(slugs.toSorted());
  });

  test('a title stays text in the feed', async () => {
    await write({ en: { ...en, title: ']]></title><b> & \u0001!' } });
    const texts = [];
    const parser = new SaxesParser();
    parser.on('text', (text) => texts.push(text));
    parser.write(atomFeed((await newsPage(1)).posts, 'uk')).close();
    expect(texts).toContain(']]></title><b> &  !');
  });
});

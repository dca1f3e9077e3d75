import { expect, test } from '@jest/globals';
import { renderMarkdown } from './markdown';

const src = `/media/${'a'.repeat(64)}.webp`;
const render = (text) => renderMarkdown(text, { [src]: { src, width: 4, height: 3 } }).trim();

test('markup stays text', () => {
  expect(render('<script>alert(1)</script> <b onclick="x">**so**</b>')).toBe(
    '<p>&lt;script&gt;alert(1)&lt;/script&gt; &lt;b onclick=&quot;x&quot;&gt;<strong>so</strong>&lt;/b&gt;</p>',
  );
});

test.each(['https://example.org/a', 'mailto:a@example.org', 'tel:+380441234567', '/contact'])(
  '%s becomes a link',
  (url) => expect(render(`[x](${url})`)).toBe(`<p><a href="${url}">x</a></p>`),
);

test.each([
  '[x](javascript:alert(1))',
  '[x](JaVa&#115;cript:alert(1))',
  '<javascript:alert(1)>',
  '[x](data:image/png;base64,AAAA)',
  '[x](file:///etc/hosts)',
  '![x](https://example.org/a.png)',
  '![x](constructor)',
  `![](${src})`,
])('%s is neither a link nor a picture', (text) => expect(render(text)).not.toMatch(/<(a|img) /));

test('our own picture has its alt text and its size', () => {
  expect(render(`![A "drone" \\[left\\]](${src})`)).toBe(
    `<p><img src="${src}" alt="A &quot;drone&quot; [left]" width="4" height="3" loading="lazy"></p>`,
  );
});

test.each([
  ['# a\n## b\n# c', 'h2 h3 h2'],
  ['### a\n###### b\n## c', 'h2 h3 h2'],
  ['a\n===', 'h2'],
])('the headings of %j begin below the title and skip no level', (text, tags) => {
  expect(
    render(text)
      .match(/(?<=<\/)h\d/g)
      .join(' '),
  ).toBe(tags);
});

test.each([
  ['www.example.org/a', 'https://www.example.org/a'],
  ['example.org', 'https://example.org'],
  ['/news/feed.xml', '/news/feed.xml'],
])('a link to %s leads to %s', (typed, address) =>
  expect(renderMarkdown(`[x](${typed})`, {})).toContain(`href="${address}"`),
);

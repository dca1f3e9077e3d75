import MarkdownIt, { type Token } from 'markdown-it';
import type { Pictures } from './terms';

const SAFE_PROTOCOLS = ['http:', 'https:', 'mailto:', 'tel:'];
/** Stands in for the site, so that a path or a `#part` reads as a web address. */
const BASE = 'https://site.invalid';

// A reference repeats its address at each use, so a short text could grow without bound.
const markdown = new MarkdownIt({ html: false }).disable('reference');
const { escapeHtml } = markdown.utils;

markdown.validateLink = (url) =>
  URL.canParse(url, BASE) && SAFE_PROTOCOLS.includes(new URL(url, BASE).protocol);

// People leave out `https://`, and a browser would then look for the address under /news.
markdown.renderer.rules.link_open = (tokens, index, options, _env, renderer) => {
  const link = tokens[index] as Token;
  const address = String(link.attrGet('href'));
  if (/^[\w-]+(?:\.[\w-]+)+(?:[/?#]|$)/.test(address)) link.attrSet('href', `https://${address}`);
  return renderer.renderToken(tokens, index, options);
};

function describe(image: Token): { address: string; alt: string } {
  const alt = markdown.renderer.renderInlineAsText(image.children ?? [], markdown.options, {});
  return { address: String(image.attrGet('src')), alt: alt.trim() };
}

markdown.renderer.rules.image = (tokens, index, _options, env) => {
  const { address, alt } = describe(tokens[index] as Token);
  const picture = (env?.pictures as Pictures)[address];
  if (!picture?.src || !alt) return escapeHtml(`![${alt}](${address})`);
  const { src, width, height } = picture;
  return `<img src="${escapeHtml(src)}" alt="${escapeHtml(alt)}" width="${width}" height="${height}" loading="lazy">`;
};

// A wide table scrolls by itself, and the keyboard must be able to reach it.
markdown.renderer.rules.table_open = () => '<div class="post-table" tabindex="0"><table>';
markdown.renderer.rules.table_close = () => '</table></div>';

// The title is the page's one `h1`. Headings begin at `h2` and skip no level, however they were typed.
markdown.core.ruler.push('outline', ({ tokens }) => {
  let above: string[] = [];
  for (const token of tokens) {
    if (token.type === 'heading_open')
      above = [...above.filter((tag) => tag < token.tag), token.tag];
    if (token.type.startsWith('heading_')) token.tag = `h${Math.min(above.length + 1, 6)}`;
  }
});

/** Every picture that a text asks for, in order. */
export function picturesIn(text: string): { address: string; alt: string }[] {
  return markdown
    .parse(text, {})
    .flatMap((block) => block.children ?? [])
    .filter((token) => token.type === 'image')
    .map(describe);
}

/** Safe HTML. Markup, a link that could run code, and any picture but these stay text. */
export function renderMarkdown(text: string, pictures: Pictures): string {
  return markdown.render(text, { pictures });
}

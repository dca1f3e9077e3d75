import { createHash } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { unzipSync } from 'fflate';

/** A path with an id for each parameter. `records` has them by the segment that comes before. */
function filled(template: string, records: Record<string, string>) {
  return template.replace('{z}/{x}/{y}', '0/0/0').replace(/(?<=([\w-]+)\/)\{.+?\}/g, (_, kind) => {
    const id =
      records[template.startsWith('/api/v1/findings') && kind === 'photos' ? 'hash' : kind];
    if (!id) throw new Error(`Make a record of the kind "${kind}" for ${template}`);
    return id;
  });
}

/**
 * Every request that the site knows: each endpoint in the OpenAPI document, once more for each choice
 * in its query, and each page of the console and the field app in both languages.
 */
export async function everyRequest(url: string, records: Record<string, string>) {
  const { paths } = await (await fetch(`${url}/api/v1/openapi.json`)).json();
  const reads = ['/api/health', '/api/auth/session'];
  const writes: { method: string; path: string }[] = [];
  for (const [template, methods] of Object.entries<object>(paths)) {
    for (const [method, { parameters }] of Object.entries(methods)) {
      const path = filled(`/api/v1${template}`, records);
      if (method !== 'get') writes.push({ method: method.toUpperCase(), path });
      else {
        const choices = parameters.flatMap(({ name, schema }) =>
          (schema.enum ?? []).map((value) => `${path}?${name}=${value}`),
        );
        reads.push(path, ...choices);
      }
    }
  }
  const pages = readdirSync('app/[locale]', { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('page.tsx') && !/\(site\)|\.\.\./.test(file))
    .map((file) => `/${file}`.replace(/\/\(.+?\)|\/page\.tsx/g, '').replace(/\[(.+?)\]/g, '{$1}'))
    .map((template) => filled(template, records));
  return { reads: [...reads, ...pages, ...pages.map((page) => `/uk${page}`)], writes };
}

/** Text as it is, a zip or workbook as all its files, and a picture as its checksum. */
function readable(bytes: Uint8Array): string {
  const text = Buffer.from(bytes).toString();
  if (text.startsWith('PK\x03\x04'))
    return Object.entries(unzipSync(bytes))
      .map(([name, content]) => `${name}\n${readable(content)}`)
      .join('\n');
  return text.slice(0, 20).includes('\0') ? createHash('sha256').update(bytes).digest('hex') : text;
}

/** The status and all that a caller can read of the answer. */
export async function answerTo(url: string, init: RequestInit) {
  const response = await fetch(url, { ...init, redirect: 'manual' });
  const headers = ['location', 'content-disposition'].map((name) => response.headers.get(name));
  const body = readable(new Uint8Array(await response.arrayBuffer()));
  return `${response.status} ${headers.join(' ')}\n${body}`;
}

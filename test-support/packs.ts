import { strFromU8, unzipSync } from 'fflate';
import { downloadPack } from '@/lib/survey/views/packs/read';

export async function zipOfPack(actor, id: string) {
  const response = await downloadPack(actor, id, new Request('http://localhost/'));
  return Buffer.from(await response.arrayBuffer());
}

/** A pack's files as text, by name. */
export async function filesOfPack(actor, id: string): Promise<Record<string, string>> {
  const entries = Object.entries(unzipSync(await zipOfPack(actor, id)));
  return Object.fromEntries(entries.map(([name, bytes]) => [name, strFromU8(bytes)]));
}

/** What a reader sees of a report. */
export function textOf(html: string) {
  return html.replace(/<style>.*?<\/style>|<[^>]*>/gs, ' ').replace(/\s+/g, ' ');
}

import { existsSync } from 'node:fs';
import { createDataDir } from '@/test-support/data-dir';
import { startMailServer } from '@/test-support/mail-server';
import { startServer } from '@/test-support/server';

/** Serves the existing production build, with a mail server and a temporary database, for `work`. */
export async function withSite<T>(work: (url: string) => Promise<T>): Promise<T> {
  if (!existsSync('.next/BUILD_ID'))
    throw new Error('There is no build. Run `npm run build` first.');
  const data = await createDataDir();
  const mail = await startMailServer();
  try {
    const server = await startServer({ env: { ...mail.env, DATA_DIR: data.folder } });
    return await work(server.url).finally(() => server.kill());
  } finally {
    await mail.stop();
    await data.remove();
  }
}

import { useTranslations } from 'next-intl';
import { useErrorText } from '@/components/console/kit/data/use-api-query';
import { ApiError, isPassing, timeLimit, type Answer, type Api } from '@/lib/api/client';
import { limits } from '@/lib/formats/limits';

/** A larger file goes in parts, and only once, however many calls are then made about it. */
const WHOLE_UP_TO_BYTES = 1_000_000;
const PART_TIMEOUT_MS = 300_000;
const RETRY_DELAYS_MS = [1000, 3000, 8000];

/** `share` is how much has been sent, where that is known. */
export type SendProgress = { step: 'packing' | 'sending' | 'reading'; share?: number };

interface SendOptions {
  signal: AbortSignal;
  onProgress(progress: SendProgress): void;
}

/** For a send that nothing breaks off, and whose progress is not shown. */
export const noProgress: SendOptions = {
  signal: new AbortController().signal,
  onProgress: () => {},
};

/** What to give a route that takes a file: `body`, and `upload` in its query. */
export interface SentFile {
  body: Blob;
  upload?: string;
}

/** The browser could not read the file, as when it is a folder or was moved. */
export class UnreadableFileError extends Error {}

async function withRetries<Result>(
  signal: AbortSignal,
  call: () => Promise<Result>,
): Promise<Result> {
  for (const delayMs of RETRY_DELAYS_MS) {
    try {
      return await call();
    } catch (error) {
      if (signal.aborted || !isPassing(error)) throw error;
      await new Promise((resolve) => setTimeout(resolve, delayMs));
    }
  }
  return call();
}

/** Sends one file to a mission, gzipped. A send that failed goes on from the part that it reached. */
export class FileSender {
  private packed?: Promise<Blob>;
  private upload?: Answer<'POST /missions/{id}/uploads'> & { sent: number };

  constructor(
    private readonly missionId: string,
    readonly file: File,
    private readonly packing = { gzip: true },
  ) {}

  /** Gets the file to the server, and makes `call` with it. */
  async send<Result>(
    api: Api,
    watch: SendOptions,
    call: (sent: SentFile) => Promise<Result>,
  ): Promise<Result> {
    const wasBegun = this.upload !== undefined;
    try {
      const sent = await this.deliver(api, watch);
      watch.onProgress({ step: 'reading' });
      return await call(sent);
    } catch (error) {
      if (!wasBegun || !(error instanceof ApiError) || error.status !== 404) throw error;
      // The server keeps parts only for some hours.
      this.upload = undefined;
      return this.send(api, watch, call);
    }
  }

  /** Frees the parts on the server. If that fails they expire by themselves. */
  release(api: Api): void {
    if (this.upload)
      api('DELETE /uploads/{id}', { params: { id: this.upload.id } }).catch(() => {});
    this.upload = undefined;
  }

  /** It is a copy, so what is confirmed is what was checked, even if the file is saved again. */
  private pack(): Promise<Blob> {
    this.packed ??= new Response(
      this.packing.gzip && 'CompressionStream' in globalThis
        ? this.file.stream().pipeThrough(new CompressionStream('gzip'))
        : this.file.stream(),
    )
      .blob()
      .catch(() => Promise.reject(new UnreadableFileError()));
    return this.packed;
  }

  private async deliver(api: Api, { signal, onProgress }: SendOptions): Promise<SentFile> {
    if (!this.packed) onProgress({ step: 'packing' });
    const whole = await this.pack();
    if (whole.size <= WHOLE_UP_TO_BYTES) return { body: whole };

    const begin = { params: { id: this.missionId }, body: { sizeBytes: whole.size }, signal };
    const upload = (this.upload ??= {
      ...(await withRetries(signal, () => api('POST /missions/{id}/uploads', begin))),
      sent: 0,
    });
    for (let done = upload.sent; done < upload.parts; upload.sent = ++done) {
      onProgress({ step: 'sending', share: done / upload.parts });
      await withRetries(signal, () =>
        api('PUT /uploads/{id}/parts/{part}', {
          params: { id: upload.id, part: String(done + 1) },
          body: whole.slice(done * upload.partBytes, (done + 1) * upload.partBytes),
          signal: timeLimit(PART_TIMEOUT_MS, signal),
        }),
      );
    }
    return { body: new Blob([]), upload: upload.id };
  }
}

/** Words why a file was not taken, and says whether sending it again is of no use. */
export function useFileFailure(): (error: unknown) => { text: string; isFinal: boolean } {
  const t = useTranslations('imports.failure');
  const explain = useErrorText();
  return (error) => {
    if (error instanceof UnreadableFileError) return { text: t('notOpened'), isFinal: true };
    if (!(error instanceof ApiError)) return { text: explain(error), isFinal: false };
    const { code, message } = error.refusal;
    const isFinal = code === 'unreadable' || code === 'too-large';
    if (error.status !== 413 || message) return { text: explain(error), isFinal };
    return { text: code ? t('tooLarge', { limit: limits.megabytes }) : t('hostLimit'), isFinal };
  };
}

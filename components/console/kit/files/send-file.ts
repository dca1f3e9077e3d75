import { useTranslations } from 'next-intl';
import { useErrorText } from '@/components/console/kit/data/use-api-query';
import { checksumOf } from '@/lib/api/checksum';
import { ApiError, isPassing, timeLimit, type Api } from '@/lib/api/client';
import { logLimits } from '@/lib/formats/limits';
import { PART_BYTES } from '@/lib/records/file-vocabulary';
import {
  discardUpload,
  findUpload,
  remember,
  rememberedUploads,
  type Upload,
} from './remembered-uploads';

/** A larger file goes in parts, and only once, however many calls are then made about it. */
const WHOLE_UP_TO_BYTES = 1_000_000;
const PART_TIMEOUT_MS = 300_000;
const RETRY_DELAYS_MS = [1000, 3000, 8000];

/** `share` is how much of the step is done, where that is known. */
export type SendProgress = { step: 'preparing' | 'sending' | 'reading'; share?: number };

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
  /** Pass it on too, to hear how far the server's job is. */
  onProgress(share: number): void;
}

/** The browser could not read the file, as when it is a folder, or was moved or changed. */
export class UnreadableFileError extends Error {}

/** Ends when the device has a network again, or with `signal`. */
function backOnline(signal: AbortSignal): Promise<unknown> {
  return new Promise((resolve) => {
    window.addEventListener('online', resolve, { once: true, signal });
    signal.addEventListener('abort', resolve, { once: true });
  });
}

/** A device that knows that it has no network waits for one, however long that takes. */
async function withRetries<Result>(
  signal: AbortSignal,
  call: () => Promise<Result>,
): Promise<Result> {
  for (let failures = 0; ;) {
    try {
      return await call();
    } catch (error) {
      const delayMs = RETRY_DELAYS_MS[failures];
      if (signal.aborted || !isPassing(error) || delayMs === undefined) throw error;
      failures = navigator.onLine ? failures + 1 : 0;
      if (failures === 0) await backOnline(signal);
      else await new Promise((resolve) => setTimeout(resolve, delayMs));
    }
  }
}

/** A copy in memory, which stays as it is even if the file is saved again. */
async function copyOf(content: Blob): Promise<Blob> {
  const bytes = await content.arrayBuffer().catch(() => Promise.reject(new UnreadableFileError()));
  return new Blob([bytes]);
}

/** A part as it travels. The server unpacks it, so what is kept is the file's own bytes. */
async function packed(part: Blob): Promise<Blob> {
  if (!('CompressionStream' in globalThis)) return part;
  const gzip = await new Response(part.stream().pipeThrough(new CompressionStream('gzip'))).blob();
  return gzip.size < part.size ? gzip : part;
}

/**
 * Sends one file to a mission. A large one goes on from the parts that have arrived, after a failure
 * or when the same bytes are chosen again after a reload.
 */
export class FileSender {
  private small?: Blob;
  /** Of each part, as the file was when it was first read. */
  private readonly checksums: string[] = [];
  private uploadId?: string;

  constructor(
    private readonly missionId: string,
    readonly file: File,
    private readonly options = { isNamedAfterReload: false },
  ) {}

  /** Gets the file to the server, and makes `call` with it. */
  async send<Result>(
    api: Api,
    watch: SendOptions,
    call: (sent: SentFile) => Promise<Result>,
  ): Promise<Result> {
    const attempt = async (): Promise<Result> => {
      const sent =
        this.file.size <= WHOLE_UP_TO_BYTES
          ? { body: (this.small ??= await copyOf(this.file)) }
          : { body: new Blob([]), upload: await this.sendParts(api, watch) };
      watch.onProgress({ step: 'reading' });
      return call({ ...sent, onProgress: (share) => watch.onProgress({ step: 'reading', share }) });
    };
    try {
      return await attempt();
    } catch (error) {
      // A restored backup has an upload's record and not its parts, so the next try begins anew.
      if (error instanceof ApiError && error.refusal.code === 'file-lost') this.release(api);
      // The parts may have expired, or been freed by another sender of the same bytes.
      const id = error instanceof ApiError && error.status === 404 && this.uploadId;
      if (!id || (await findUpload(api, id, watch.signal))) throw error;
      return attempt();
    }
  }

  release(api: Api): void {
    if (this.uploadId) discardUpload(api, this.uploadId);
    this.uploadId = undefined;
  }

  private readPart(index: number): Promise<Blob> {
    return copyOf(this.file.slice(index * PART_BYTES, (index + 1) * PART_BYTES));
  }

  private async fingerprint({ signal, onProgress }: SendOptions): Promise<string> {
    const parts = Math.ceil(this.file.size / PART_BYTES);
    for (let index = this.checksums.length; index < parts; index++) {
      signal.throwIfAborted();
      onProgress({ step: 'preparing', share: index / parts });
      this.checksums[index] = await checksumOf(await this.readPart(index));
    }
    return checksumOf(new Blob(this.checksums));
  }

  /** The upload that was begun for these very bytes, or else a new one. */
  private async openUpload(api: Api, watch: SendOptions): Promise<Upload> {
    const { missionId, file, options } = this;
    const { signal } = watch;
    const fingerprint = await this.fingerprint(watch);
    const id =
      rememberedUploads().findLast(
        (known) => known.missionId === missionId && known.fingerprint === fingerprint,
      )?.id ?? this.uploadId;
    const begun = id && (await withRetries(signal, () => findUpload(api, id, signal)));
    if (begun) return begun;

    const begin = { params: { id: missionId }, body: { sizeBytes: file.size }, signal };
    const upload = await withRetries(signal, () => api('POST /missions/{id}/uploads', begin));
    const filename = options.isNamedAfterReload ? file.name : undefined;
    remember({ id: upload.id, missionId, fingerprint, filename });
    return upload;
  }

  private async sendParts(api: Api, watch: SendOptions): Promise<string> {
    const { signal, onProgress } = watch;
    const { id, parts, arrived } = await this.openUpload(api, watch);
    this.uploadId = id;
    const stored = new Map(arrived.map(({ part, sha256 }) => [part - 1, sha256]));
    for (const [index, checksum] of this.checksums.entries()) {
      if (stored.get(index) === checksum) continue;
      onProgress({ step: 'sending', share: index / parts });
      const part = await this.readPart(index);
      // Not every browser notices that a file was saved again while it was being sent.
      if ((await checksumOf(part)) !== checksum) throw new UnreadableFileError();
      const body = await packed(part);
      await withRetries(signal, () =>
        api('PUT /uploads/{id}/parts/{part}', {
          params: { id, part: String(index + 1) },
          query: body === part ? {} : { gzip: 'true' },
          body,
          signal: timeLimit(PART_TIMEOUT_MS, signal),
        }),
      );
    }
    return id;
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
    const isFinal = code === 'unreadable' || code === 'too-large' || code === 'boxes-on-photos';
    if (error.status !== 413 || message) return { text: explain(error), isFinal };
    return { text: code ? t('tooLarge', { limit: logLimits.megabytes }) : t('hostLimit'), isFinal };
  };
}

import fs from 'node:fs';
import { PGlite, type Transaction } from '@electric-sql/pglite';
import { canSyncFolders } from '@/lib/sync-to-disk';

/** PostgreSQL's code for "crash shutdown", which counts as an outage. */
const CRASHED = '57P02';

/** PGlite's own `-F` turns syncing off, and its `fdatasync` does nothing. */
const startParams = [
  ...PGlite.defaultStartParams.filter((param) => param !== '-F'),
  ...['-c', 'fsync=on', '-c', 'wal_sync_method=fsync'],
];

/**
 * PostgreSQL logs each sequence 32 numbers ahead, and skips those unless it was shut down. But
 * `next dev` kills its server 0.1 s after Ctrl+C. So a change logs them as they really are.
 */
const SAVE_SEQUENCES = `
  select setval(seqrelid, pg_sequence_last_value(seqrelid)) from pg_sequence
  where pg_current_xact_id_if_assigned() is not null`;

/** The parts of Emscripten's file system for Node that PGlite does not type. */
interface NodeFileSystem {
  stream_ops: { fsync?: (stream: { nfd: number }) => number };
  tryFSOperation(operation: () => void): void;
}

/** That file system has no `fsync`, and reports success without one. */
function addSync(module: object): void {
  const files = (module as { NODEFS: NodeFileSystem }).NODEFS;
  files.stream_ops.fsync = ({ nfd }) => {
    files.tryFSOperation(() => {
      if (canSyncFolders || fs.fstatSync(nfd).isFile()) fs.fsyncSync(nfd);
    });
    return 0;
  };
}

/**
 * PGlite that syncs each commit to disk, and says when it has crashed. PostgreSQL aborts when it
 * cannot write its log, as on a full disk, and expects to be started again. PGlite swallows the
 * abort, and its next query never ends.
 */
export class EmbeddedEngine extends PGlite {
  private readonly life: { hasCrashed: boolean };

  constructor(folder: string) {
    const life = { hasCrashed: false };
    const onAbort = (): void => void (life.hasCrashed = true);
    super(folder, {
      startParams,
      extensions: {
        durability: {
          name: 'durability',
          setup: async (_engine, options) => ({
            emscriptenOpts: { ...options, onAbort, preRun: [...(options.preRun ?? []), addSync] },
          }),
        },
      },
    });
    this.life = life;
  }

  get hasCrashed(): boolean {
    return this.life.hasCrashed;
  }

  private requireRunning(): void {
    if (this.hasCrashed)
      throw Object.assign(new Error('The embedded database has crashed'), { code: CRASHED });
  }

  override execProtocolRawSync(message: Uint8Array): Uint8Array {
    this.requireRunning();
    try {
      return super.execProtocolRawSync(message);
    } finally {
      this.requireRunning();
    }
  }

  override transaction<Result>(work: (tx: Transaction) => Promise<Result>): Promise<Result> {
    return super.transaction(async (tx) => {
      const result = await work(tx);
      await tx.exec(SAVE_SEQUENCES);
      return result;
    });
  }

  /** The steps of `close` that shut PostgreSQL down, for a process that is exiting and cannot wait. */
  shutDownNow(): void {
    if (this.hasCrashed) return;
    this.mod?._pgl_setPGliteActive(0);
    try {
      this.mod?._pgl_run_atexit_funcs();
    } catch {
      // PostgreSQL's own exit is thrown. After any other fault, the next start recovers from the log.
    }
  }

  /** After a crash only its files are closed. The next start recovers from the log. */
  override async close(): Promise<void> {
    await (this.hasCrashed ? this.fs?.closeFs() : super.close());
  }
}

import { MessageChannel, type MessagePort } from 'node:worker_threads';
import type { PGlite, QueryOptions } from '@electric-sql/pglite';
import { drizzle } from 'drizzle-orm/pglite';
import { thread } from '@/lib/thread-state';
import { copyByBlobs, type Connection } from './connection';
import type { RelayAnswer } from './relay-server';

let lastId = 0;

function ask(port: MessagePort, request: object, transfer: MessagePort[] = []): Promise<unknown> {
  const id = ++lastId;
  return new Promise((resolve, reject) => {
    function hear(answer: RelayAnswer): void {
      if (answer.id !== id) return;
      port.off('message', hear);
      if ('value' in answer) resolve(answer.value);
      else reject(Object.assign(new Error(), answer.error));
    }
    port.on('message', hear);
    port.postMessage({ id, ...request }, transfer);
  });
}

function queryThrough(portOf: () => MessagePort): object {
  return {
    query(text: string, values?: unknown[], { parsers = {}, ...options }: QueryOptions = {}) {
      return ask(portOf(), { query: { text, values, options, unparsed: Object.keys(parsers) } });
    },
  };
}

function mainPort(): MessagePort {
  if (!thread.relay) throw new Error('This thread has no task');
  return thread.relay;
}

async function transaction<Result>(work: (tx: object) => Promise<Result>): Promise<Result> {
  const { port1: own, port2: begin } = new MessageChannel();
  const ended = ask(mainPort(), { begin }, [begin]);
  // It ends early if it could not begin, and no query is then ever answered.
  const working = work(queryThrough(() => own));
  try {
    const result = await Promise.race([working, ended.then(() => working)]);
    own.postMessage({ commit: true });
    await ended;
    return result;
  } finally {
    own.close();
  }
}

/** The embedded database, as a worker thread reaches it. Drizzle uses no more of PGlite than this. */
export function openRelay(): Connection {
  const client = { ...queryThrough(mainPort), transaction } as unknown as PGlite;
  return { db: drizzle({ client }), copy: copyByBlobs, close: async () => undefined };
}

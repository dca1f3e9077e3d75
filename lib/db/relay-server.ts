import { once } from 'node:events';
import type { MessagePort } from 'node:worker_threads';
import type { PGlite, QueryOptions } from '@electric-sql/pglite';
import { driverClient, type Database, type Transaction } from './connection';

// Only one thread can open the embedded database, so the others send it their queries: see relay.ts.

export interface RelayedQuery {
  text: string;
  values?: unknown[];
  options: Pick<QueryOptions, 'rowMode' | 'blob'>;
  /** The types whose values stay text. A parser cannot be sent. */
  unparsed: string[];
}

/** A transaction's queries come through a port of its own, and it ends with `commit`. */
export type RelayRequest = { id: number } & (
  { query: RelayedQuery } | { begin: MessagePort } | { commit: boolean }
);

export type RelayAnswer = { id: number } & (
  { value: unknown } | { error: { message: string; code?: string } }
);

type Client = Pick<PGlite, 'query'>;

function query(
  client: Client,
  { text, values, options, unparsed }: RelayedQuery,
): Promise<unknown> {
  const parsers = Object.fromEntries(unparsed.map((type) => [type, (value: string) => value]));
  return client.query(text, values, { ...options, parsers });
}

function answer(port: MessagePort, id: number, work: Promise<unknown>): void {
  work.then(
    (value) => port.postMessage({ id, value }),
    ({ message, code }) => port.postMessage({ id, error: { message, code } }),
  );
}

/** The port closes when its thread dies, which rolls the transaction back. */
function transact(engine: PGlite, port: MessagePort): Promise<void> {
  const closed = once(port, 'close').then(() => false);
  return engine.transaction(async (tx) => {
    const decided = new Promise((resolve) => {
      port.on('message', (request: RelayRequest) => {
        if ('query' in request) answer(port, request.id, query(tx, request.query));
        else resolve('commit' in request && request.commit);
      });
    });
    if (!(await Promise.race([decided, closed]))) throw new Error('Rolled back');
  });
}

/** Answers another thread's queries until the port is closed. */
export function serveRelay(db: Database, port: MessagePort): void {
  const engine = driverClient<PGlite>(db as Transaction);
  port.on('message', (request: RelayRequest) => {
    if ('query' in request) answer(port, request.id, query(engine, request.query));
    else if ('begin' in request) answer(port, request.id, transact(engine, request.begin));
  });
}

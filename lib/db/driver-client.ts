import type { Transaction } from './types';

/** The driver's own handle on a transaction, for what Drizzle has no call for. Its types hide it. */
export function driverClient<Client>(tx: Transaction): Client {
  return (tx._.session as unknown as { client: Client }).client;
}

import { once } from 'node:events';
import { connect, createServer, type AddressInfo, type Socket } from 'node:net';

/** Stands between the application and a test's PostgreSQL, to take the database away and back. */
export async function startRelay(databaseUrl: string) {
  const target = new URL(databaseUrl);
  const sockets = new Set<Socket>();
  let mode: 'up' | 'down' | 'silent' = 'up';

  const server = createServer((client) => {
    if (mode === 'down') return void client.resetAndDestroy();
    const upstream = connect(Number(target.port || 5432), target.hostname);
    for (const [from, to] of [
      [client, upstream],
      [upstream, client],
    ]) {
      sockets.add(from);
      from.on('data', (data) => mode === 'up' && to.write(data));
      from.on('error', () => to.destroy());
      from.on('close', () => sockets.delete(from) && to.destroy());
    }
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');

  const url = new URL(databaseUrl);
  url.host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  const dropAll = () => sockets.forEach((socket) => socket.destroy());
  return {
    url: url.href,
    /** `down` resets every connection. `silent` keeps them open and passes nothing on. */
    set(next: typeof mode) {
      mode = next;
      if (next !== 'silent') dropAll();
    },
    async close() {
      dropAll();
      await new Promise((resolve) => server.close(resolve));
    },
  };
}

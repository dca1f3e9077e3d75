import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { postJson } from '@/test-support/server';
import { waitFor } from '@/test-support/wait';
import { atMost, elapsedMs, percentile, withInstallation, type Figure } from './harness';

const ENQUIRIES = 2000;
const CONNECTIONS = 20;
const SLOW_MAIL_MS = 5000;
const settings = { CLIENT_IP_HEADER: 'x-real-ip' };

/** Each enquiry is from another visitor, so both rate limits do their work and refuse none. */
async function send(serverUrl: string, index: number): Promise<void> {
  const response = await postJson(
    `${serverUrl}/api/contact`,
    {
      name: `Visitor ${index}`,
      email: `visitor-${index}@example.com`,
      message: 'We have forty hectares of farmland to survey before sowing. '.repeat(10),
      source: 'contact',
    },
    { 'idempotency-key': randomUUID(), 'x-real-ip': `10.0.${index >> 8}.${index & 255}` },
  );
  const body = await response.text();
  if (!response.ok) throw new Error(`Enquiry ${index} was answered ${response.status}: ${body}`);
}

async function responseTimes(serverUrl: string): Promise<number[]> {
  const times: number[] = [];
  let sent = 0;
  const connection = async (): Promise<void> => {
    while (sent < ENQUIRIES) times.push(await elapsedMs(() => send(serverUrl, sent++)));
  };
  await Promise.all(Array.from({ length: CONNECTIONS }, connection));
  return times;
}

function all(name: string, count: number): Figure {
  return { name, value: String(count), target: `= ${ENQUIRIES}`, holds: count === ENQUIRIES };
}

export default async function benchmark(): Promise<Figure[]> {
  const fast = await withInstallation(async ({ server, mail, database, peakMemoryMb }) => {
    const start = performance.now();
    const p95 = percentile(await responseTimes(server.url), 0.95);
    const answeredS = (performance.now() - start) / 1000;
    await waitFor('all mail', () => mail.received.length >= ENQUIRIES, 600_000);
    const deliveredS = (performance.now() - start) / 1000;
    const [{ count }] = await database.query('select count(*)::int from enquiries');
    const senders = new Set(mail.received.map(({ replyTo }) => replyTo?.address));
    const figures = [
      all('stored', count),
      all('delivered', senders.size),
      atMost('delivered twice', mail.received.length - senders.size, 0, ''),
      { name: 'all answered in', value: `${answeredS.toFixed(1)} s` },
      { name: 'all delivered in', value: `${deliveredS.toFixed(1)} s` },
      atMost('peak memory', peakMemoryMb(), 400, ' MB'),
    ];
    return { p95, figures };
  }, settings);

  const slowP95 = await withInstallation(async ({ server, mail }) => {
    mail.behaviour.beforeReply = () => sleep(SLOW_MAIL_MS);
    return percentile(await responseTimes(server.url), 0.95);
  }, settings);

  return [
    ...fast.figures,
    { name: 'p95 with a fast mail server', value: `${fast.p95.toFixed(0)} ms` },
    { name: 'p95 with one that takes 5 s', value: `${slowP95.toFixed(0)} ms` },
    atMost('slow over fast', slowP95 / fast.p95, 1.5, '×'),
  ];
}

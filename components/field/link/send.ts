import { amendList, noteHandedIn } from '@/components/field/store/copies';
import {
  forgetFinding,
  isUnsentOrdnance,
  noteProgress,
  readPhotos,
  readWaiting,
  type Waiting,
} from '@/components/field/store/outbox';
import { ApiError, createApi, type Api } from '@/lib/api/client';
import type { DigList } from '@/lib/records/schemas/dig-list';
import type { Finding } from '@/lib/records/schemas/finding';
import { askReceipt } from './auth-calls';

/** The server's reason, without the names that a request's members have for programs. */
export function refusalReason({ refusal: { fields = [], message } }: ApiError): string | undefined {
  const sentences = fields.map(
    ({ reason }) => `${reason.charAt(0).toUpperCase()}${reason.slice(1).replace(/\.$/, '')}.`,
  );
  return [...new Set(sentences)].join(' ') || message;
}

const PHOTO_TIMEOUT_MS = 180_000;
/** After this many calls in a row without an answer, the signal is taken to be gone. */
const SILENCES = 3;

/** Our own server said no, and will say so again. An ended session or a busy server is no refusal. */
function isRefusal({ status, refusal }: ApiError): boolean {
  return refusal.code !== undefined && status < 500 && ![401, 408, 429].includes(status);
}

function withFinding(list: DigList, target: string | null, stored: Finding): DigList {
  const including = <Item extends { id: string }>(items: Item[]): (Item | Finding)[] => [
    ...items.filter(({ id }) => id !== stored.id),
    stored,
  ];
  if (target === null) return { ...list, unlisted: including(list.unlisted) };
  const entries = list.entries.map((entry) =>
    entry.targetId === target
      ? {
          ...entry,
          searched: entry.searched || stored.outcome !== 'inaccessible',
          findings: including(entry.findings),
        }
      : entry,
  );
  return { ...list, entries };
}

async function sendFinding(api: Api, waiting: Waiting): Promise<void> {
  const { target, finding, photoCount } = waiting;
  const stored = await (target === null
    ? api('POST /dig-lists/{id}/findings', { params: { id: finding.listId }, body: finding })
    : api('POST /targets/{id}/findings', { params: { id: target }, body: finding }));
  if (stored.id !== finding.id) throw new ApiError(0);
  // The signal may go before the list is read again, and the target must not look unanswered.
  // A finding that came late gets a receipt alone, and its list is about to be erased.
  if ('outcome' in stored)
    await amendList(finding.listId, (list) => withFinding(list, target, stored));
  else await noteHandedIn();
  if (photoCount === 0) await forgetFinding(waiting);
  else await noteProgress(finding.id, { photosSent: 0, refusal: undefined });
}

async function sendPhotos(api: Api, waiting: Waiting): Promise<void> {
  const { id } = waiting.finding;
  for (const [index, photo] of ((await readPhotos(id)) ?? []).entries()) {
    if (index < (waiting.photosSent ?? 0)) continue;
    const signal = AbortSignal.timeout(PHOTO_TIMEOUT_MS);
    await api('POST /findings/{id}/photos', { params: { id }, body: new Blob([photo]), signal });
    await noteProgress(id, { photosSent: index + 1, refusal: undefined });
  }
  await forgetFinding(waiting);
}

interface Sending {
  /** The lists for which something got through. */
  reached: Set<string>;
  /** Something is left that may get through at another try. */
  unfinished: boolean;
}

/** What the phone could not send may have reached the server in a file. */
async function checkReceipt(waiting: Waiting): Promise<void> {
  if (!waiting.savedToFile && !isUnsentOrdnance(waiting)) return;
  const { received, photos } = await askReceipt(waiting.finding);
  if (!received) return;
  if (waiting.photosSent === null) await noteHandedIn();
  if (photos >= waiting.photoCount) await forgetFinding(waiting);
  else if (waiting.photosSent === null)
    await noteProgress(waiting.finding.id, { photosSent: 0, refusal: undefined });
}

/**
 * Sends every finding on the phone, each under its owner's name, whoever is signed in. Ordnance goes
 * first and photos last. The server stores each once, however many tabs or tries send it.
 */
export async function sendWaiting(locale: string, refusedToo: boolean): Promise<Sending> {
  const sending: Sending = { reached: new Set(), unfinished: false };
  /** Those whom the server will not hear until they sign in again. */
  const shutOut = new Set<string>();

  async function deliver(waiting: Waiting, send: typeof sendFinding): Promise<void> {
    const { owner, pass, finding, refusal } = waiting;
    if (shutOut.has(owner) || (refusal && !refusedToo)) return checkReceipt(waiting);
    try {
      await send(createApi(locale, owner, pass), waiting);
      sending.reached.add(finding.listId);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (isRefusal(error)) await noteProgress(finding.id, { refusal: refusalReason(error) });
      else if (error.status === 401 && error.refusal.code) shutOut.add(owner);
      else throw error;
      await checkReceipt(waiting);
    }
  }

  let silences = 0;
  for (const send of [sendFinding, sendPhotos]) {
    const due = (await readWaiting())
      .filter(({ photosSent }) => send === (photosSent === null ? sendFinding : sendPhotos))
      .sort((a, b) => Number(isUnsentOrdnance(b)) - Number(isUnsentOrdnance(a)));
    for (const waiting of due) {
      try {
        await deliver(waiting, send);
        silences = 0;
      } catch (error) {
        if (!(error instanceof ApiError)) throw error;
        // Only a question about a receipt can still be refused here, and asking again would not help.
        sending.unfinished ||= !isRefusal(error);
        if (error.status === 0 && ++silences === SILENCES) return sending;
      }
    }
  }
  return sending;
}

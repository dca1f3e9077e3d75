import { clientAddress } from '@/lib/access/origin';
import { takeAllowances, takeAllowancesInMemory, type Allowance } from '@/lib/access/rate-limit';
import { keyedHash } from '@/lib/access/secret';
import { database, hasDatabase } from '@/lib/db';
import { enquiries } from '@/lib/db/schema/enquiries';
import { withDeadline } from '@/lib/deadline';
import { AppError, isAppError } from '@/lib/errors/app-error';
import { areaM2 } from '@/lib/geo/shape';
import { afterAnswer } from '@/lib/http/after-answer';
import { toLocale } from '@/lib/i18n/routing';
import { errorFields, log } from '@/lib/log';
import { retryMailSoon } from '@/lib/mail';
import { retryWithoutOutbox, sendMail } from '@/lib/mail/transport';
import { enqueue, recordReceipt } from '@/lib/mail/outbox';
import type { Receipt } from '@/lib/mail/smtp';
import { enquiryMail, readEnquiry, type Enquiry } from './enquiry';
import { takeFieldAllowance } from './field';
import { processWide } from '@/lib/process-wide';
import { settings } from '@/lib/settings';

/** The visitor has an answer within 15 s, of which the database may use the first part. */
const ANSWER_MS = 13_500;
const DATABASE_MS = 5000;
const ENQUIRIES_PER_WINDOW = 10;
const MOST_REMEMBERED = 5000;

/** Mail sent past the database, by reference, so that a repeat to this instance is not sent again. */
const mailedDirectly = processWide('mailed-directly', () => new Map<string, Promise<Receipt>>());

function allowancesFor({ email }: Enquiry, headers: Headers): Allowance[] {
  // Visitors whose address is unknown are limited by email alone, never as one crowd.
  return [clientAddress(headers), email.toLowerCase()]
    .filter((who) => who !== null)
    .map((who) => ({ key: `enquiry:${keyedHash(who)}`, limit: ENQUIRIES_PER_WINDOW }));
}

/** The enquiry, its mail and its use of the allowances are committed together, or not at all. */
async function store(enquiry: Enquiry, allowances: Allowance[], mailed?: Receipt): Promise<void> {
  const { suspect, ...fields } = enquiry;
  const db = await database();
  await db.transaction(async (tx) => {
    const [stored] = await tx
      .insert(enquiries)
      .values({ ...fields, state: suspect ? 'spam' : 'new' })
      .onConflictDoNothing({ target: enquiries.reference })
      .returning({ id: enquiries.id });
    if (stored) await takeAllowances(tx, allowances);
    if (stored && (mailed || !suspect)) {
      await enqueue(tx, {
        id: enquiry.reference,
        enquiryId: stored.id,
        message: enquiryMail(enquiry),
      });
    }
    // Also if it was there already: the database may only have been slow to answer.
    if (mailed) await recordReceipt(tx, { id: enquiry.reference, attempts: 0 }, mailed);
  });
}

/** Whether the database took it. Only a refusal by the rate limit is thrown. */
async function tryToStore(enquiry: Enquiry, allowances: Allowance[]): Promise<boolean> {
  try {
    await withDeadline(DATABASE_MS, store(enquiry, allowances));
    return true;
  } catch (error) {
    if (isAppError(error) && error.code === 'rate-limited') throw error;
    log('error', 'enquiry.not-stored', { reference: enquiry.reference, ...errorFields(error) });
    return false;
  }
}

function mailDirectly(
  enquiry: Enquiry,
  allowances: Allowance[],
  timeoutMs: number,
): Promise<Receipt> {
  const { reference, suspect } = enquiry;
  const returnAllowances = takeAllowancesInMemory(allowances);
  // There is no spam folder to restore it from, so a suspect one is marked and sent all the same.
  const sending = sendMail(reference, enquiryMail(enquiry, { suspect }), timeoutMs).catch(
    (cause: unknown) => {
      mailedDirectly.delete(reference);
      returnAllowances();
      log('error', 'enquiry.not-delivered', { reference, ...errorFields(cause) });
      throw new AppError('not-delivered', { cause });
    },
  );
  mailedDirectly.set(reference, sending);
  const [oldest] = mailedDirectly.keys();
  if (oldest && mailedDirectly.size > MOST_REMEMBERED) mailedDirectly.delete(oldest);
  return sending;
}

/** The console gets its copy if the database can take one by now, and the outbox any retries. */
async function followUp(enquiry: Enquiry, receipt: Receipt): Promise<void> {
  const { reference, suspect } = enquiry;
  try {
    if (hasDatabase()) return await store(enquiry, [], receipt);
  } catch (error) {
    log('error', 'enquiry.copy.failed', errorFields(error));
  }
  await retryWithoutOutbox(reference, enquiryMail(enquiry, { suspect }), receipt);
}

/** Resolves only once the enquiry is committed to the database or accepted by the mail server. */
export async function submitEnquiry(
  input: unknown,
  { headers, idempotencyKey }: { headers: Headers; idempotencyKey?: string | null },
): Promise<{ reference: string; areaM2?: number }> {
  const answerBy = Date.now() + ANSWER_MS;
  if (Object(input).field) takeFieldAllowance(headers);
  const enquiry = await readEnquiry(
    input,
    idempotencyKey,
    toLocale(headers.get('accept-language')),
  );
  const { reference, source, suspect } = enquiry;
  const allowances = allowancesFor(enquiry, headers);

  // A disk that the host may wipe cannot vouch for an enquiry, so there the mail server must.
  const useOutbox = hasDatabase() && !settings().temporaryDisk && !mailedDirectly.has(reference);
  const stored = useOutbox && (await tryToStore(enquiry, allowances));
  if (!stored) {
    const earlier = mailedDirectly.get(reference);
    const receipt = await (earlier ??
      mailDirectly(enquiry, allowances, Math.max(answerBy - Date.now(), 1)));
    // The first request sees to any refused recipients, so a repeat must not mail them again.
    if (!earlier || !receipt.failure) afterAnswer('enquiry.copy', () => followUp(enquiry, receipt));
  }
  log('info', 'enquiry.accepted', { reference, source, suspect, by: stored ? 'database' : 'mail' });
  if (stored) retryMailSoon();
  return { reference, ...(enquiry.field && { areaM2: areaM2(enquiry.field) }) };
}

// This file runs in the browser, so it imports only types and constants.
import { PASS_HEADER, SENDER_HEADER } from '@/lib/access/sign-in-terms';
import type { Worded } from '@/lib/errors/phrase';
import type { ParamNames } from './endpoint';
import type { Job } from '@/lib/records/schemas/job';
import type { Contract } from './registry';

/** An endpoint's method and path, such as `GET /zones/{id}`. */
export type Route = Contract['route'];
type ContractOf<R extends Route> = Extract<Contract, { route: R }>;

type Member<Name extends string, Value> = [Value] extends [never]
  ? { [Key in Name]?: never }
  : { [Key in Name]: Value };

export type Input<R extends Route> = Member<
  'params',
  [ParamNames<R>] extends [never] ? never : Record<ParamNames<R>, string>
> &
  Member<'body', ContractOf<R>['body']> & {
    query?: ContractOf<R>['query'];
    signal?: AbortSignal;
    idempotencyKey?: string;
    /** Hears how far the work is, if it becomes a job. */
    onProgress?: (share: number) => void;
  };
export type Answer<R extends Route> = Worded<ContractOf<R>['result']>;

/** The input can be left out where nothing in it is required. */
export type Arguments<R extends Route> =
  object extends Input<R> ? [input?: Input<R>] : [input: Input<R>];
export type Api = <R extends Route>(route: R, ...input: Arguments<R>) => Promise<Answer<R>>;

export interface AnyInput {
  params?: Record<string, string>;
  query?: object;
  body?: unknown;
  signal?: AbortSignal;
  idempotencyKey?: string;
  sender?: string;
  pass?: string;
  onProgress?: (share: number) => void;
}

/** The body of a refusal. Some codes add members of their own. */
interface Refusal extends Record<string, unknown> {
  code?: string;
  message?: string;
  fields?: { path: string; reason: string }[];
}

/** A call that failed. `status` is 0 if no answer came, and `refusal` is empty if it was not ours. */
export class ApiError extends Error {
  constructor(
    readonly status: number,
    readonly refusal: Refusal = {},
    readonly retryAfterS: number | null = null,
  ) {
    super(refusal.message ?? `HTTP ${status}`);
  }
}

/** Whether the fault is the network's or the server's, so that the same call may work later. */
export function isPassing(error: unknown): boolean {
  return error instanceof ApiError && (error.status === 0 || error.status >= 500);
}

function address(route: string, { params = {}, query = {} }: AnyInput): string {
  const path = route
    .slice(route.indexOf(' ') + 1)
    .replace(/\{(\w+)\}/g, (_match, name: string) => encodeURIComponent(params[name] ?? ''));
  const given = Object.entries(query).filter(([, value]) => (value ?? '') !== '');
  const search = new URLSearchParams(
    given.map(([name, value]) => [name, String(value)]),
  ).toString();
  return `/api/v1${path}${search && `?${search}`}`;
}

/** An endpoint's address, for a download link or an upload that reports its progress. */
export function apiAddress<R extends Route>(route: R, input: Omit<Input<R>, 'body'>): string {
  return address(route, input as AnyInput);
}

/** The error for an answer that is no success, given its JSON body if it has one. */
function refusalOf(response: Response, body: Refusal | null): ApiError {
  const retryAfterS = Number(response.headers.get('retry-after')) || null;
  return new ApiError(response.status, body?.code ? body : {}, retryAfterS);
}

/** A `fetch` that throws an `ApiError` when no answer comes, or one that is no success. */
export async function fetchOk(address: string, init: RequestInit): Promise<Response> {
  // `fetch` fails alike for a bad header and a lost signal, and only one is the network's fault.
  const headers = new Headers(init.headers);
  const response = await fetch(address, { ...init, headers }).catch(() => null);
  if (!response) throw new ApiError(0);
  if (!response.ok) throw refusalOf(response, await response.json().catch(() => null));
  return response;
}

/** An answer that was cut short says nothing of what happened, like one that never came. */
export async function jsonOf<Body>(response: Response): Promise<Body> {
  const answer = await response.json().catch(() => null);
  if (answer === null) throw new ApiError(0);
  return answer;
}

/** Ends after this long, or with `signal`. `AbortSignal.any` is too new for iOS 16. */
export function timeLimit(ms: number, signal?: AbortSignal): AbortSignal {
  const limit = new AbortController();
  const timeout = AbortSignal.timeout(ms);
  timeout.addEventListener('abort', () => limit.abort());
  signal?.addEventListener('abort', () => limit.abort(), { signal: limit.signal });
  if (signal?.aborted) limit.abort();
  return limit.signal;
}

/** A file may take long to send. Any other call that takes this long is given up. */
const TIMEOUT_MS = 60_000;

const POLL_MS = 700;

/** Gives the result of the job that a 202 names, or throws its error. It outlasts a lost network. */
export async function followJob<Result>(
  locale: string,
  response: Response,
  { signal, onProgress }: Pick<AnyInput, 'signal' | 'onProgress'> = {},
): Promise<Result> {
  let job = await jsonOf<Job>(response);
  const params = { id: job.id };
  while (job.state === 'QUEUED' || job.state === 'RUNNING') {
    // It needs a worker. The list of jobs goes on showing it.
    if (job.error) throw new ApiError(job.error.status, job.error);
    onProgress?.(job.progress);
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    signal?.throwIfAborted();
    try {
      job = (await send(locale, 'GET /jobs/{id}', { params, signal })) as Job;
    } catch (error) {
      if (!isPassing(error)) throw error;
    }
  }
  // The outcome is on screen now, so the list need not keep it. A file still has to be fetched.
  if (job.kind !== 'export' || job.error)
    await send(locale, 'DELETE /jobs/{id}', { params }).catch(() => undefined);
  if (job.error) throw new ApiError(job.error.status, job.error);
  return job.result as Result;
}

export async function send(locale: string, route: string, input: AnyInput = {}): Promise<unknown> {
  const { body, signal, idempotencyKey, sender, pass } = input;
  const isFile = body instanceof Blob;
  const response = await fetchOk(address(route, input), {
    method: route.slice(0, route.indexOf(' ')),
    headers: {
      'accept-language': locale,
      // Long work then shows its progress.
      prefer: 'wait=3',
      'content-type': isFile ? 'application/octet-stream' : 'application/json',
      ...(idempotencyKey && { 'idempotency-key': idempotencyKey }),
      ...(sender && { [SENDER_HEADER]: sender }),
      ...(pass && { [PASS_HEADER]: pass }),
    },
    body: isFile ? body : JSON.stringify(body),
    signal: isFile ? signal : timeLimit(TIMEOUT_MS, signal),
  });
  if (response.status === 202) return followJob(locale, response, input);
  return response.status === 204 ? undefined : jsonOf(response);
}

/**
 * The browser's one way to call `/api/v1`. Messages come back in the given language. With a
 * `sender`'s address, calls are refused if anyone else is signed in, unless that sender's `pass`
 * lets them hand in a finding.
 */
export function createApi(locale: string, sender?: string, pass?: string): Api {
  return ((route: string, input?: AnyInput) =>
    send(locale, route, { ...input, sender, pass })) as Api;
}

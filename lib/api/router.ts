import { actorName, type Actor } from '@/lib/access/actor';
import { handInActorOf } from '@/lib/access/hand-in';
import { requireSameOrigin } from '@/lib/access/origin';
import { actorForKey, KEY_PREFIX } from '@/lib/access/sensor-keys';
import { personFromHeaders } from '@/lib/access/session';
import { SENDER_HEADER } from '@/lib/access/sign-in-terms';
import { database, hasDatabase, withOutageNamed } from '@/lib/db';
import { requireKnownSchema } from '@/lib/db/migrate';

import { AppError, isAppError } from '@/lib/errors/app-error';
import { afterAnswer } from '@/lib/http/after-answer';
import { readJson } from '@/lib/http/body';
import { errorResponse, jsonResponse } from '@/lib/http/respond';
import { processWide } from '@/lib/process-wide';
import { settings } from '@/lib/settings';
import { siteContent } from '@/lib/site/content';
import { warnOfUpgrade } from '@/lib/survey/derived/pack-warnings';
import { addUpRegionsIfIdle } from '@/lib/survey/views/results/region-totals';
import { answerCall } from './answer';
import type { AnyCall, Endpoint } from './endpoint';
import { handOff } from './hand-off';
import { idempotencyOf } from './idempotency';
import { openApiDocument } from './openapi';
import { endpoints } from './registry';
import { undeclaredInput } from './undeclared';

const DEFAULT_LIMIT_BYTES = 1024 * 1024;

/**
 * QGIS can give a vector layer no header but Basic, so for reading, its password may be a key. Any
 * other password is left alone: a proxy's may sit in front of a signed-in browser.
 */
function keyOf({ headers, method }: Request): string | undefined {
  const [, scheme, sent = ''] =
    /^(Bearer|Basic)\s*(.*)$/i.exec(headers.get('authorization') ?? '') ?? [];
  if (scheme?.toLowerCase() === 'bearer') return sent;
  const [, password] = Buffer.from(sent, 'base64').toString().split(':');
  return ['GET', 'HEAD'].includes(method) && password?.startsWith(KEY_PREFIX)
    ? password
    : undefined;
}

async function authenticate(request: Request): Promise<Actor> {
  const key = keyOf(request);
  const actor =
    key === undefined
      ? await personFromHeaders(request.headers)
      : hasDatabase()
        ? await actorForKey(key)
        : null;
  if (!actor) throw new AppError('unauthenticated', { headers: { 'www-authenticate': 'Bearer' } });
  // A phone's stored finding must not go out under the name of whoever signed in there since.
  const sender = request.headers.get(SENDER_HEADER);
  if (sender !== null && sender !== actorName(actor)) throw new AppError('other-sender');
  if (actor.kind === 'person' && request.method !== 'GET' && request.method !== 'HEAD')
    requireSameOrigin(request);
  return actor;
}

/** Ids never need escaping, so a segment that does is no record's. */
function paramsOf({ path: template }: Endpoint, path: string): Record<string, string> | null {
  const match = new RegExp(
    `^${template.replaceAll('.', '\\.').replace(/\{(\w+)\}/g, '(?<$1>[\\w-]+)')}$`,
  ).exec(path);
  return match && { ...match.groups };
}

function route(
  method: string,
  path: string,
): { endpoint: Endpoint; params: Record<string, string> } {
  const atPath = endpoints.flatMap((endpoint) => {
    const params = paramsOf(endpoint, path);
    return params ? [{ endpoint, params }] : [];
  });
  if (atPath.length === 0) throw new AppError('not-found');
  // `/enquiries/export` wins over `/enquiries/{id}`.
  const [found] = atPath
    .filter(({ endpoint }) => endpoint.method === method)
    .sort((a, b) => Object.keys(a.params).length - Object.keys(b.params).length);
  if (!found)
    throw new AppError('method-not-allowed', {
      headers: { allow: atPath.map(({ endpoint }) => endpoint.method).join(', ') },
    });
  return found;
}

/** Where nobody, or somebody else, is signed in, the sender of a finding may still hand it in. */
async function authenticateAt(method: string, path: string, request: Request): Promise<Actor> {
  try {
    return await authenticate(request);
  } catch (refusal) {
    const mayHandIn =
      isAppError(refusal) &&
      refusal.status === 401 &&
      endpoints.some((each) => each.takesHandIn && each.method === method && paramsOf(each, path));
    const actor = mayHandIn && (await handInActorOf(request.headers));
    if (!actor) throw refusal;
    requireSameOrigin(request);
    return actor;
  }
}

/** No schema accepts it, so a use case that is given it stops after checking the actor. */
const UNUSABLE_INPUT = Symbol('unusable input');

/** Throws the 403 or 404 that the call would get, and changes nothing. */
async function checkActorOnly(endpoint: Endpoint, call: AnyCall): Promise<void> {
  const parsesInput = endpoint.query || (endpoint.body && endpoint.body !== 'file');
  try {
    if (parsesInput || endpoint.method === 'GET')
      await endpoint.handle({ ...call, query: UNUSABLE_INPUT, body: UNUSABLE_INPUT });
    else await endpoint.checkActor?.(call);
  } catch (error) {
    if (!isAppError(error) || error.status === 403 || error.status === 404) throw error;
  }
}

const instance = processWide('api', () => ({ hasWarned: false }));

/** A serverless host has no timers, and its cron may come only once an hour. */
function warnOnceIfServerless(): void {
  if (instance.hasWarned || !settings().serverless) return;
  instance.hasWarned = true;
  afterAnswer('upgrade', warnOfUpgrade);
}

/** Answers any request under `/api/v1`. */
export async function serve(request: Request): Promise<Response> {
  try {
    const url = new URL(request.url);
    const path = url.pathname.slice('/api/v1'.length);
    const method = request.method === 'HEAD' ? 'GET' : request.method;
    if (method === 'GET' && path === '/openapi.json') {
      const fields = undeclaredInput({}, url.searchParams);
      if (fields.length > 0) throw new AppError('invalid', { fields });
      await siteContent();
      return jsonResponse(request, openApiDocument());
    }

    const actor = await authenticateAt(method, path, request);
    // Before the route and its input are judged: both may be a newer version's.
    if (method !== 'GET') await requireKnownSchema(await database());
    const { endpoint, params } = route(method, path);
    warnOnceIfServerless();
    // It has no timer for this either. An open console asks for its revision after every change, a job's included.
    if (settings().serverless && (method !== 'GET' || path === '/revision'))
      afterAnswer('region-totals', addUpRegionsIfIdle);
    const body =
      endpoint.body === 'file'
        ? undefined
        : await readJson(request, endpoint.limitBytes ?? DEFAULT_LIMIT_BYTES);
    const query = Object.fromEntries([...url.searchParams].filter(([, value]) => value !== ''));
    const call = { actor, params, query, body, request };

    const fields = undeclaredInput(endpoint, url.searchParams, body);
    if (fields.length > 0) {
      await checkActorOnly(endpoint, call);
      throw new AppError('invalid', { fields });
    }
    const idempotency = endpoint.idempotent && idempotencyOf(request, body);
    const work = await endpoint.longWork?.(call);
    const whole = { ...call, idempotency };
    return await (work ? handOff(endpoint, whole, work) : answerCall(endpoint, whole));
  } catch (error) {
    return errorResponse(request, withOutageNamed(error));
  }
}

import type { z } from 'zod';
import type { Actor } from '@/lib/access/actor';
import type { NewJob } from '@/lib/jobs/queue';
import type { SizeLimit } from '@/lib/survey/features/uploads/sent-file';
import type { Idempotency } from '@/lib/survey/store/idempotency';

export type ParamNames<Path> = Path extends `${string}{${infer Name}}${infer Rest}`
  ? Name | ParamNames<Rest>
  : never;

interface Call<Path> {
  actor: Actor;
  params: Record<ParamNames<Path>, string>;
  /** The query and body are unchecked: the function called checks the actor first, then these. */
  query: unknown;
  body: unknown;
  request: Request;
  /** Set when the endpoint is `idempotent` and the request has a key. */
  idempotency?: Idempotency;
}

export interface LongWork {
  /** Without it, the request waits for a thread and nothing is queued. */
  job?: Pick<NewJob, 'kind' | 'missionId' | 'subject' | 'holds' | 'zoneId'>;
  /** For a body that is a file. */
  limit?: SizeLimit;
  /** A large file says so by itself. */
  isLarge?: boolean;
}

type Method = 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
type BodySchema = z.ZodType | 'file';

interface Definition<
  Path extends string,
  Result,
  Verb = Method,
  Query = z.ZodObject,
  Body = BodySchema,
> {
  method: Verb;
  /** Below `/api/v1`, with parameters in braces. */
  path: Path;
  summary: string;
  /** The use case's own `query`, with which it parses once it has checked the actor. */
  query?: Query;
  /** Likewise its `body`, or `file` when the handler reads the request's bytes itself. */
  body?: Body;
  /** The largest JSON body, where 1 MB is not enough. */
  limitBytes?: number;
  /** The JSON answer's schema, or `file` when the handler returns a `Response`. None means 204. */
  response?: z.ZodType<Result> | 'file';
  status?: 200 | 201;
  /** It answers 200 in place of 201 when the same record is sent again. */
  repeatable?: true;
  /** It takes an `Idempotency-Key`. The handler passes `idempotency` on to `changeMission`. */
  idempotent?: true;
  /** For findings alone: a sign-in that has ended reaches it too, as a `HandInActor`. */
  takesHandIn?: true;
  /** For findings alone: an option or member that is not declared is kept aside, not refused. */
  ignoresUnknown?: true;
  /**
   * For a change that has neither `query` nor a JSON `body`: the check of the actor that `handle`
   * begins with. A request with undeclared input gets this in place of `handle`, before its 422.
   */
  checkActor?(call: Call<Path>): unknown;
  /**
   * For work that may take long. It checks the actor, and says how `handle` is run off the main thread.
   * Null says that this call is quick after all.
   */
  longWork?(call: Call<Path>): Promise<LongWork | null>;
  /** Its long work never becomes a job, so it never answers 202. */
  neverQueued?: true;
  handle(call: Call<Path>): Promise<NoInfer<Result> | Response>;
}

export type AnyCall = Omit<Call<string>, 'params'> & { params: Record<string, string> };

export interface Endpoint extends Omit<
  Definition<string, unknown>,
  'checkActor' | 'longWork' | 'handle'
> {
  longWork?(call: AnyCall): Promise<LongWork | null>;
  checkActor?(call: AnyCall): unknown;
  handle(call: AnyCall): Promise<unknown>;
}

/** An endpoint that remembers its types for the client. `contract` never exists at run time. */
export interface TypedEndpoint<Route, Query, Body, Result> extends Endpoint {
  contract?: { route: Route; query: Query; body: Body; result: Result };
}

/**
 * One operation of `/api/v1`. The router serves it, the OpenAPI document describes it, and the
 * browser's client takes its types from it. Leave a list of endpoints without a type annotation:
 * `Endpoint[]` would hide those types.
 */
export function endpoint<
  Verb extends Method,
  Path extends string,
  Result = void,
  Query extends z.ZodObject = never,
  Body extends BodySchema = never,
>(
  definition: Definition<Path, Result, Verb, Query, Body>,
): NoInfer<
  TypedEndpoint<
    `${Verb} ${Path}`,
    z.input<Query>,
    Body extends 'file' ? Blob : z.input<Body>,
    Result
  >
> {
  return definition;
}

import type { z } from 'zod';
import type { Actor } from '@/lib/access/actor';

type ParamNames<Path> = Path extends `${string}{${infer Name}}${infer Rest}`
  ? Name | ParamNames<Rest>
  : never;

interface Call<Path> {
  actor: Actor;
  params: Record<ParamNames<Path>, string>;
  /** The query and body are unchecked: the function called checks the actor first, then these. */
  query: Record<string, string>;
  body: unknown;
  request: Request;
}

interface Definition<Path extends string, Result> {
  method: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  /** Below `/api/v1`, with parameters in braces. */
  path: Path;
  summary: string;
  query?: z.ZodObject;
  /** The JSON body's schema, or `file` when the handler reads the request's bytes itself. */
  body?: z.ZodType | 'file';
  /** The largest JSON body, where 1 MB is not enough. */
  limitBytes?: number;
  /** The JSON answer's schema, or `file` when the handler returns a `Response`. None means 204. */
  response?: z.ZodType<Result> | 'file';
  status?: 200 | 201;
  handle(call: Call<Path>): Promise<NoInfer<Result> | Response>;
}

export interface Endpoint extends Omit<Definition<string, unknown>, 'handle'> {
  handle(call: Omit<Call<string>, 'params'> & { params: Record<string, string> }): Promise<unknown>;
}

/** One operation of `/api/v1`. The router serves it and the OpenAPI document describes it. */
export function endpoint<Path extends string, Result = void>(
  definition: Definition<Path, Result>,
): Endpoint {
  return definition;
}

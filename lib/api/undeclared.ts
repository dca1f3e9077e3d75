import { z } from 'zod';
import { phrase, type Phrase } from '@/lib/errors/phrase';
import type { Endpoint } from './endpoint';

type JsonSchema = z.core.JSONSchema.JSONSchema;

interface Fault {
  path: string;
  reason: Phrase;
}

const MAX_FAULTS = 100;
const MAX_PATH_LENGTH = 200;

const noMembers = z.object({});
const requestSchemas = new WeakMap<z.core.$ZodType, JsonSchema>();

/**
 * What a request may hold: each object takes its declared members alone, unless it is a
 * `looseObject` or a record. The OpenAPI document shows this schema, and the router holds to it.
 */
export function requestSchema(schema: z.core.$ZodType): JsonSchema {
  const made =
    requestSchemas.get(schema) ??
    z.toJSONSchema(schema, {
      io: 'input',
      unrepresentable: 'any',
      override: ({ jsonSchema }) => {
        if (jsonSchema.properties) jsonSchema.additionalProperties ??= false;
      },
    });
  requestSchemas.set(schema, made);
  return made;
}

function unknownName(path: string[], known: object): Fault {
  const names = Object.keys(known).join(', ');
  return {
    path: path.join('.').slice(0, MAX_PATH_LENGTH),
    reason: names ? phrase('field.notAmong', { names }) : phrase('field.noneTaken'),
  };
}

/** A value of the wrong type is passed over: parsing it will say so. */
function unknownMembers(schema: unknown, value: unknown, path: string[]): Fault[] {
  if (typeof value !== 'object' || value === null || typeof schema !== 'object') return [];
  const { anyOf, oneOf, type, items, properties = {}, additionalProperties } = schema as JsonSchema;

  const choices = anyOf ?? oneOf;
  if (choices) {
    const kind = Array.isArray(value) ? 'array' : 'object';
    const [nearest = []] = choices
      .filter((choice) => (choice.type ?? kind) === kind)
      .map((choice) => unknownMembers(choice, value, path))
      .sort((a, b) => a.length - b.length);
    return nearest;
  }
  if (Array.isArray(value))
    return value.flatMap((item, index) => unknownMembers(items, item, [...path, String(index)]));
  if (type !== 'object') return [];

  return Object.entries(value).flatMap(([name, member]) => {
    const declared = Object.hasOwn(properties, name) ? properties[name] : additionalProperties;
    return declared === false
      ? [unknownName([...path, name], properties)]
      : unknownMembers(declared, member, [...path, name]);
  });
}

/** An option such as `layers` is text that is piped into the schema of the JSON that it holds. */
function unknownInside(option: unknown, text: string, name: string): Fault[] {
  if (option instanceof z.ZodOptional || option instanceof z.ZodDefault)
    return unknownInside(option.unwrap(), text, name);
  if (!(option instanceof z.ZodPipe)) return [];
  return unknownMembers(requestSchema(option.out), z.safeParse(option.in, text).data, [name]);
}

function optionFaults({ shape }: z.ZodObject, search: URLSearchParams): Fault[] {
  return [...new Set(search.keys())].flatMap((name) => {
    if (!Object.hasOwn(shape, name)) return [unknownName([name], shape)];
    const [value = '', ...more] = search.getAll(name);
    if (more.length > 0) return [{ path: name, reason: phrase('field.repeated') }];
    // An empty option counts as left out, but a bare `?dryRun` is more likely meant as true.
    const isBareSwitch = value === '' && z.safeParse(shape[name], 'true').data === true;
    return isBareSwitch
      ? [{ path: name, reason: phrase('field.oneOf', { values: 'true, false' }) }]
      : unknownInside(shape[name], value, name);
  });
}

function bodyFaults(schema: Endpoint['body'], body: unknown): Fault[] {
  if (schema === 'file') return [];
  if (schema) return unknownMembers(requestSchema(schema), body, []);
  if (body === undefined) return [];
  return typeof body === 'object'
    ? Object.keys(body ?? {}).map((name) => unknownName([name], {}))
    : [unknownName(['body'], {})];
}

/** The options and members of a request that its endpoint would have to ignore or guess at. */
export function undeclaredInput(
  endpoint: Pick<Endpoint, 'query' | 'body' | 'ignoresUnknown'>,
  search: URLSearchParams,
  body?: unknown,
): Fault[] {
  if (endpoint.ignoresUnknown) return [];
  return [
    ...optionFaults(endpoint.query ?? noMembers, search),
    ...bodyFaults(endpoint.body, body),
  ].slice(0, MAX_FAULTS);
}

import { z } from 'zod';
import { errorCatalogue } from '@/lib/errors/app-error';
import { findingReceived, newFinding } from '@/lib/records/schemas/finding';
import { job } from '@/lib/records/schemas/job';
import { company } from '@/lib/site/company';
import type { Endpoint } from './endpoint';
import { WAIT_S } from './hand-off';
import { idempotencyHeader } from './idempotency';
import { endpointGroups } from './registry';
import { requestSchema } from './undeclared';

const errorBody = z.looseObject({
  code: z.enum(Object.keys(errorCatalogue)),
  message: z.string().describe('In English, or in Ukrainian if Accept-Language asks for it.'),
  fields: z.array(z.looseObject({ path: z.string(), reason: z.string() })).optional(),
});

function jsonSchema(schema: z.ZodType): z.core.JSONSchema.JSONSchema {
  // As input, objects stay open, so a later release can add members without breaking a client.
  return { ...z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' }), $schema: undefined };
}

function closedSchema(schema: z.ZodType): z.core.JSONSchema.JSONSchema {
  return { ...requestSchema(schema), $schema: undefined };
}

function content(schema: z.ZodType | 'file', describe = jsonSchema): object {
  return schema === 'file'
    ? { 'application/octet-stream': {} }
    : { 'application/json': { schema: describe(schema) } };
}

function membersAsParameters(members: z.ZodObject, place: 'query' | 'header'): object[] {
  const { properties = {}, required = [] } = jsonSchema(members);
  return Object.entries(properties).map(([name, schema]) => ({
    name,
    in: place,
    required: required.includes(name),
    schema,
  }));
}

function parameters({ path, query, idempotent }: Omit<Endpoint, 'handle'>): object[] {
  const inPath = [...path.matchAll(/\{(\w+)\}/g)].map(([, name]) => ({
    name,
    in: 'path',
    required: true,
    schema: { type: 'string' },
  }));
  return [
    ...inPath,
    ...(query ? membersAsParameters(query, 'query') : []),
    ...(idempotent ? membersAsParameters(idempotencyHeader, 'header') : []),
  ];
}

function operation(endpoint: Omit<Endpoint, 'handle'>, group: string): object {
  const { method, path, summary, body, response, status = 200 } = endpoint;
  return {
    operationId: `${method.toLowerCase()}${path.replace(/\W+(\w?)/g, (_, letter: string) => letter.toUpperCase())}`,
    summary,
    description:
      endpoint.ignoresUnknown &&
      'An unknown option or member is not refused. A finding that is stored with an unknown option waits for an operator.',
    tags: [group],
    parameters: parameters(endpoint),
    requestBody: body && {
      required: body === 'file' || !body.safeParse(undefined).success,
      content: content(body, endpoint.ignoresUnknown ? jsonSchema : closedSchema),
    },
    responses: {
      ...(response
        ? { [status]: { description: 'Success', content: content(response) } }
        : { 204: { description: 'Done' } }),
      ...(endpoint.repeatable &&
        response && { 200: { description: 'It was stored already', content: content(response) } }),
      ...(endpoint.longWork &&
        !endpoint.neverQueued && { 202: { $ref: '#/components/responses/Queued' } }),
      default: { $ref: '#/components/responses/Error' },
    },
  };
}

/** It takes no sign-in, so it is served beside `/api/v1` and not under it. */
function receiptsPath(): object {
  const post = operation(
    {
      method: 'POST',
      path: '/receipts',
      summary: 'Ask whether this very finding has arrived. It stores nothing.',
      body: newFinding,
      response: findingReceived,
      ignoresUnknown: true,
    },
    'Findings',
  );
  return { post: { ...post, servers: [{ url: '/api' }], security: [] } };
}

/** The API's description, made from the schemas that validate it. */
export function openApiDocument(): object {
  const paths: Record<string, object> = {};
  for (const [group, endpoints] of Object.entries(endpointGroups)) {
    for (const endpoint of endpoints) {
      paths[endpoint.path] = {
        ...paths[endpoint.path],
        [endpoint.method.toLowerCase()]: operation(endpoint, group),
      };
    }
  }
  return {
    openapi: '3.1.0',
    info: {
      title: `${company.name} API`,
      version: '1',
      description:
        "Takes a sensor key, or the console's session cookie. An unknown or repeated query option, or an unknown member of a body, is refused with 422 and named in `fields`, unless the operation or its schema says otherwise.",
    },
    servers: [{ url: '/api/v1' }],
    security: [{ key: [] }, { session: [] }],
    paths: { ...paths, '/receipts': receiptsPath() },
    components: {
      securitySchemes: {
        key: { type: 'http', scheme: 'bearer' },
        session: { type: 'apiKey', in: 'header', name: 'Cookie' },
      },
      responses: {
        Queued: {
          description: `The work is a job that did not end within ${WAIT_S} s, or within the time in a \`Prefer: wait=…\` header. Ask at Location until it has.`,
          headers: { Location: { schema: { type: 'string' } } },
          content: content(job),
        },
        Error: {
          description: 'A refusal or failure. Nothing was stored.',
          content: content(errorBody),
        },
      },
    },
  };
}

import { requireAdmin } from '@/lib/access/actor';
import { endpoint } from '@/lib/api/endpoint';
import { post, postPage } from '@/lib/records/schemas/post';
import { riskMap } from '@/lib/records/schemas/risk-map';
import { changePost, createPost, deletePost, listPosts, readPost } from '@/lib/site/content/posts';
import { readRiskMap, saveRiskMap } from '@/lib/site/content/zones';

export const postEndpoints = [
  endpoint({
    method: 'GET',
    path: '/site/posts',
    summary: 'List posts and drafts without their bodies, the last saved first',
    query: listPosts.query,
    response: postPage,
    handle: ({ actor, query }) => listPosts(actor, query),
  }),
  endpoint({
    method: 'POST',
    path: '/site/posts',
    summary: 'Write a news post or a case study',
    body: createPost.body,
    response: post,
    status: 201,
    handle: ({ actor, body }) => createPost(actor, body),
  }),
  endpoint({
    method: 'GET',
    path: '/site/posts/{slug}',
    summary: 'Read a post',
    response: post,
    handle: ({ actor, params }) => readPost(actor, params.slug),
  }),
  endpoint({
    method: 'PATCH',
    path: '/site/posts/{slug}',
    summary:
      'Change, publish or withdraw a post. A language is replaced whole, and null removes it',
    body: changePost.body,
    response: post,
    handle: ({ actor, params, body }) => changePost(actor, params.slug, body),
  }),
  endpoint({
    method: 'DELETE',
    path: '/site/posts/{slug}',
    summary: 'Delete a post. Its history, under the key post:{slug}, can restore it',
    checkActor: ({ actor }) => requireAdmin(actor),
    handle: ({ actor, params }) => deletePost(actor, params.slug),
  }),
];

export const riskMapEndpoints = [
  endpoint({
    method: 'GET',
    path: '/site/zones',
    summary: 'Read the zones of the public risk map',
    response: riskMap,
    handle: ({ actor }) => readRiskMap(actor),
  }),
  endpoint({
    method: 'PUT',
    path: '/site/zones',
    summary: 'Replace the zones of the public risk map',
    body: saveRiskMap.body,
    response: riskMap,
    handle: ({ actor, body }) => saveRiskMap(actor, body),
  }),
];

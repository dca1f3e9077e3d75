import { randomUUID } from 'node:crypto';

/** A private bucket in which tests may write, as S3_URL gives one. `.ci/run` starts its server. */
export const testS3Url = process.env.TEST_S3_URL;

/** A value for S3_URL with a prefix that nothing else uses. */
export function freshS3Url() {
  if (!testS3Url) throw new Error('Set TEST_S3_URL to a bucket for tests.');
  const url = new URL(testS3Url);
  url.pathname += `/${randomUUID()}`;
  return url.href;
}
